//! What a circle does at its tables. The caller has checked who its members are; the table only keeps their ids.

use pegs_engine::{MAX_SEATS, Seat};
use pegs_protocol::{
    CreateTable, Error, ErrorCode, JoinTable, MemberId, NoticeKind, Reason, SeatRequest, Sheet, Status,
    circle::{CircleCode, HostCommand},
};
use rand::{CryptoRng, Rng};

use super::{
    Context, Decided, Draft, GivenPerson, GivenTable, arrivals, given, new_member_id,
    people::{self, Going},
    round,
};
use crate::{
    Table, TokenHash,
    room::{Device, RoomState, Seating, fit_people_to_teams, shuffle},
    stored::Notice,
};

/// Eight people pair up in 105 ways, so this many shuffles miss the best less than once in 10,000 times.
const SHUFFLES: usize = 1000;

/// What a circle can ask of a table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum CircleInput {
    /// A member makes the table, with the circle's call link.
    Open(CircleCode, Arrival, Box<CreateTable>, Option<String>),
    /// A member takes a free seat, as a guest would.
    Join(Arrival, JoinTable),
    /// A member asks for a filled seat, as a guest would.
    AskForSeat(Arrival, SeatRequest),
    /// A member takes whatever seat [can be had](Table::has_room), and a lobby's teams are made anew.
    Sit {
        /// Who.
        arrival: Arrival,
        /// Their name.
        name: String,
        /// Whether a full lobby makes room, by gaining seats or giving up second colours.
        may_grow: bool,
        /// Who should be partners.
        teams: TeamWish,
    },
    /// The member with one of these ids, who must act as host, has the teams made anew.
    MakeTeams(Vec<MemberId>, TeamWish),
    /// The table becomes a circle's.
    Adopt {
        /// The circle.
        circle: CircleCode,
        /// The deleted circle that it belonged to, if any.
        instead_of: Option<CircleCode>,
        /// How many games the circle knows to have ended here. After another, the answer is `stale_turn`.
        finished: u32,
        /// Each person's id here, and in the circle.
        members: Vec<(MemberId, MemberId)>,
    },
    /// This token stops counting. Its holder keeps their seat.
    SignOut(TokenHash),
    /// The circle has confirmed the device with this token, which is therefore full here too.
    Confirm(TokenHash),
    /// The circle makes the table, with its people in their seats.
    OpenGiven(Box<GivenTable>),
    /// A seat goes to this member, or with none to a bot.
    GiveSeat(Seat, Option<GivenPerson>),
    /// Between games, members come from other tables and go to others. The table is then in its lobby.
    Regroup {
        /// Who comes.
        joining: Vec<GivenPerson>,
        /// The circle's ids of those who go.
        leaving: Vec<MemberId>,
        /// Who should be partners.
        teams: TeamWish,
    },
    /// The member with one of these ids has sat down elsewhere, and gives up their seat unless its game is under way.
    Release(Vec<MemberId>),
    /// An organiser acts as host at a table of a round.
    AsHost(HostCommand),
    /// The round goes on without this table, whose game ends with no winner.
    Abandon,
    /// The circle has locked this sheet, or with none has unlocked its sheet.
    LockRules(Option<Box<Sheet>>),
}

/// A circle's member who comes to a table. If they sit there already, the token becomes one more of theirs.
#[derive(Debug, Clone, PartialEq)]
pub struct Arrival {
    /// Their id in the circle, and then those of the twins that were merged into them.
    pub ids: Vec<MemberId>,
    /// The token that they will hold.
    pub token: TokenHash,
}

/// Who should be partners.
#[derive(Debug, Clone, PartialEq)]
pub enum TeamWish {
    /// Anyone.
    Random,
    /// What it is worth that two of the circle's members are on one team. The seating that is worth most is taken.
    Prefer(Vec<([MemberId; 2], i64)>),
}

pub(super) fn decide(cx: Context<'_>, input: &CircleInput, rng: &mut impl CryptoRng) -> Decided {
    use CircleInput::*;
    if let Join(arrival, _) | AskForSeat(arrival, _) | Sit { arrival, .. } = input
        && let Some(member) = cx.table.player_from_circle(&arrival.ids)
    {
        return add_device(cx, member, arrival.token);
    }
    match input {
        Open(circle, arrival, asked, call_link) => arrivals::create(cx, asked, arrival.token)?.and_edit(cx, |room| {
            (room.circle, room.call_link) = (Some(*circle), call_link.clone());
            link(cx, room, arrival)
        }),
        Join(arrival, asked) => arrivals::join(cx, asked, arrival.token)?.and_edit(cx, |room| link(cx, room, arrival)),
        AskForSeat(arrival, asked) => {
            arrivals::ask_for_seat(cx, asked, arrival.token)?.and_edit(cx, |room| link(cx, room, arrival))
        }
        Sit { arrival, name, may_grow, teams } => sit(cx, arrival, name, *may_grow, |room| arrange(room, teams, rng)),
        MakeTeams(ids, teams) => {
            let me = cx.table.player_from_circle(ids).ok_or(Reason::PlayersOnly)?;
            if !cx.room().is_host_or_deputy(me) {
                return Err(Reason::HostOnly.into());
            }
            cx.players_own()?.during(Status::Lobby)?.edit(|room| arrange(room, teams, rng))
        }
        Adopt { circle, .. } if cx.room().circle == Some(*circle) => Ok(Draft::default()),
        Adopt { instead_of, .. } if cx.room().circle != *instead_of => Err(Reason::InCircle.into()),
        Adopt { finished, .. } if cx.table.games_finished() != *finished => {
            Err(Error::new(ErrorCode::StaleTurn, "another game has ended meanwhile"))
        }
        Adopt { circle, members, .. } => cx.players_own()?.edit(|room| {
            (room.circle, room.locked_sheet) = (Some(*circle), None);
            for (id, member) in &mut room.members {
                member.circle_member = members.iter().find(|(here, _)| here == id).map(|&(_, there)| there);
            }
            Ok(())
        }),
        SignOut(token) => cx.edit(|room| {
            room.sign_out(token);
            Ok(())
        }),
        Confirm(token) => cx.edit(|room| {
            let devices = room.members.values_mut().flat_map(|member| &mut member.devices);
            devices.filter(|device| device.token == *token).for_each(|device| device.provisional_until = None);
            Ok(())
        }),
        LockRules(sheet) => super::settings::lock_rules(cx, sheet.as_deref()),
        OpenGiven(table) => given::create(cx, table),
        GiveSeat(seat, person) => given::give_seat(cx, *seat, person.as_ref()),
        Regroup { joining, leaving, teams } => given::regroup(cx, joining, leaving, |room| arrange(room, teams, rng)),
        Release(ids) => match cx.table.player_from_circle(ids).filter(|_| cx.table.status() != Status::Playing) {
            Some(person) => people::unseat(cx, person, Going::Left),
            None => Ok(Draft::default()),
        },
        AsHost(command) => round::as_host(cx, *command, rng),
        Abandon => round::stop(cx, false),
    }
}

fn link(cx: Context<'_>, room: &mut RoomState, arrival: &Arrival) -> Result<(), Error> {
    let member = room.member_mut(room.member_with(&arrival.token).ok_or_else(Error::bad_token)?)?;
    (member.circle_member, member.newcomer) = (arrival.ids.first().copied(), cx.origin.unknown_in_circle);
    member.devices.iter_mut().for_each(|device| device.provisional_until = cx.origin.provisional_until);
    Ok(())
}

/// A device that is provisional in the circle is so here. Coming again brings the table up to date with the circle.
fn add_device(cx: Context<'_>, id: MemberId, token: TokenHash) -> Decided {
    let (provisional_until, is_new) = (cx.origin.provisional_until, cx.table.player_with(&token).is_none());
    cx.edit(|room| {
        if is_new {
            room.sign_out(&token);
            room.add_device(id, Device { provisional_until, ..arrivals::new_device(cx, token)? }, cx.now)?;
        }
        let member = room.member_mut(id)?;
        member.newcomer &= cx.origin.unknown_in_circle;
        let own = member.devices.iter_mut().filter(|device| device.token == token);
        own.for_each(|device| device.provisional_until = device.provisional_until.and(provisional_until));
        Ok(())
    })
}

fn sit(
    cx: Context<'_>,
    arrival: &Arrival,
    name: &str,
    may_grow: bool,
    arrange: impl FnOnce(&mut RoomState) -> Result<(), Error>,
) -> Decided {
    let member = arrivals::new_member(cx, name, arrival.token)?;
    arrivals::refuse_if_closed(cx)?;
    let full = || Error::new(ErrorCode::TableFull, "every seat is taken");
    if !cx.table.has_room(may_grow) {
        return Err(full());
    }
    let in_lobby = cx.table.status() == Status::Lobby;
    let draft = cx.edit(|room| {
        if room.seating.seats_at_hand().next().is_none() {
            given::fit_to_people(room, 1)?;
        }
        room.sign_out(&arrival.token);
        let seat = room.seating.seats_at_hand().next().ok_or_else(full)?;
        arrivals::seat_person(room, member, seat, None)?;
        fit_people_to_teams(&mut room.seating);
        link(cx, room, arrival)?;
        if in_lobby { arrange(room) } else { Ok(()) }
    })?;
    let id = new_member_id(cx.table);
    let seat = draft.room.as_ref().and_then(|room| room.seating.seat_of(id)).ok_or_else(full)?;
    Ok(Draft { clock: in_lobby.then_some(cx.now), ..draft }.telling(Notice::new(NoticeKind::Joined, seat, id)))
}

/// Nobody moves unless that makes better teams.
fn arrange(room: &mut RoomState, wish: &TeamWish, rng: &mut impl Rng) -> Result<(), Error> {
    let TeamWish::Prefer(pairs) = wish else {
        shuffle(&mut room.seating, rng);
        return Ok(());
    };
    let here = |there| room.seating.people().find(|id| room.circle_member(*id) == Some(there));
    let pairs = pairs.iter().filter(|&&(_, worth)| worth != 0);
    let pairs: Vec<_> = pairs.filter_map(|&([a, b], worth)| Some((here(a)?, here(b)?, worth))).collect();
    let worth = |seating: &Seating| -> i64 {
        pairs.iter().filter(|&&(a, b, _)| seating.team_of(a) == seating.team_of(b)).map(|&(.., worth)| worth).sum()
    };
    let (mut best, mut tried) = (worth(&room.seating), room.seating.clone());
    // Shuffles are dear with second colours, which also leave few line-ups to choose from.
    let second_colours = tried.people().map(|id| tried.seats_of(id).count() - 1).sum::<usize>();
    for _ in 0..if pairs.is_empty() { 0 } else { SHUFFLES >> (2 * second_colours.min(3)) } {
        shuffle(&mut tried, rng);
        if worth(&tried) > best {
            (best, room.seating) = (worth(&tried), tried.clone());
        }
    }
    Ok(())
}

impl Table {
    /// Whether a circle's member could [sit down](CircleInput::Sit) here.
    pub fn has_room(&self, may_grow: bool) -> bool {
        let (seating, status) = (&self.room.seating, self.status());
        let grows = may_grow && status == Status::Lobby && seating.people().count() < MAX_SEATS;
        status != Status::Playing && !self.room.setup.closed && (grows || seating.seats_at_hand().next().is_some())
    }
}
