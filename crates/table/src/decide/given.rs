//! Seats that a circle gives out. Their holders get a token when they [sit](super::CircleInput::Sit).

use pegs_engine::{Seat, TableSize};
use pegs_protocol::{Error, Level, MemberId, NoticeKind, Reason, Sheet, Status, TableKind, circle::CircleCode};

use super::{Context, Decided, Draft};
use crate::{
    room::{FIRST_GIVEN_ID, Holder, Member, RoomState, Seating, Setup, fit_people_to_teams},
    stored::{Change, Notice},
};

/// A member of the circle who is to have a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GivenPerson {
    ids: Vec<MemberId>,
    name: String,
    is_known: bool,
}

impl GivenPerson {
    /// `ids` are as for an [`Arrival`](super::Arrival). Someone whom the circle doesn't know is a newcomer at the table.
    pub const fn new(ids: Vec<MemberId>, name: String, is_known: bool) -> Self {
        Self { ids, name, is_known }
    }
}

/// A table that is made with its people in their seats.
#[derive(Debug, Clone, PartialEq)]
pub struct GivenTable {
    circle: CircleCode,
    kind: TableKind,
    sheet: Sheet,
    call_link: Option<String>,
    seats: Vec<Option<GivenPerson>>,
}

impl GivenTable {
    /// It is the smallest table with so many `seats`. In a round, bots take those that nobody is given.
    pub const fn new(
        circle: CircleCode,
        kind: TableKind,
        sheet: Sheet,
        call_link: Option<String>,
        seats: Vec<Option<GivenPerson>>,
    ) -> Self {
        Self { circle, kind, sheet, call_link, seats }
    }
}

pub(super) fn create(cx: Context<'_>, given: &GivenTable) -> Decided {
    let size = size_for(given.seats.len())?;
    cx.blank()?.edit(|room| {
        (room.seating, room.sheet_name) =
            (Seating::new(size, given.sheet.rules.fitted_to(size)), given.sheet.name.clone());
        (room.circle, room.call_link) = (Some(given.circle), given.call_link.clone());
        room.setup = Setup::of_kind(given.kind);
        for (seat, person) in size.seats().zip(&given.seats) {
            person.iter().try_for_each(|person| seat_person(cx, room, seat, person))?;
        }
        room.setup.closed = !room.policy().is_players_own;
        if room.setup.closed { room.seating.fill_with_bots(Level::Normal) } else { Ok(()) }
    })
}

/// Gives a seat to a person, or with none to a bot. In the lobby, someone who sits here already trades seats.
pub(super) fn give_seat(cx: Context<'_>, seat: Seat, person: Option<&GivenPerson>) -> Decided {
    let seating = &cx.room().seating;
    let Some(person) = person else { return cx.edit(|room| room.seating.place_bot(seat, Level::Normal)) };
    match cx.table.player_from_circle(&person.ids).and_then(|id| seating.seat_of(id)) {
        Some(own) if own == seat => Ok(Draft::default()),
        // During a game they would have seen both hands.
        Some(own) => cx.during(Status::Lobby)?.edit(|room| {
            room.seating.slot(seat)?;
            room.seating.seats.swap(own.index(), seat.index());
            Ok(())
        }),
        None => {
            let draft = cx.edit(|room| {
                room.setup.closed |= !room.policy().is_players_own;
                seat_person(cx, room, seat, person)
            })?;
            Ok(draft.telling(Notice::new(NoticeKind::Replaced, seat, given_id(cx, seat))))
        }
    }
}

/// Takes the table to its lobby, with these people and without those, and gives it the size that they need.
pub(super) fn regroup(
    cx: Context<'_>,
    joining: &[GivenPerson],
    leaving: &[MemberId],
    arrange: impl FnOnce(&mut RoomState) -> Result<(), Error>,
) -> Decided {
    if cx.players_own()?.table.status() == Status::Playing {
        return Err(Reason::LobbyOnly.into());
    }
    let joining: Vec<_> = joining.iter().filter(|it| cx.table.player_from_circle(&it.ids).is_none()).collect();
    let draft = cx.edit(|room| {
        let goes = |&seat: &Seat| cx.room().sitter(seat).circle_member.is_some_and(|id| leaving.contains(&id));
        let freed: Vec<_> = room.seating.size.seats().filter(goes).collect();
        freed.iter().for_each(|seat| room.seating.seats[seat.index()] = None);
        let at_hand = room.seating.seats_at_hand().count();
        if !freed.is_empty() || at_hand < joining.len() {
            fit_to_people(room, joining.len())?;
        }
        for person in &joining {
            let seat = room.seating.seats_at_hand().next();
            seat_person(cx, room, seat.ok_or(Reason::TooManyPlayers)?, person)?;
        }
        room.adopt_next_sheet();
        if joining.is_empty() && freed.is_empty() { Ok(()) } else { arrange(room) }
    })?;
    if joining.is_empty() && leaving.is_empty() {
        return Ok(Draft::default());
    }
    let change = (cx.table.status() == Status::Finished).then_some(Change::Lobby);
    Ok(Draft { change, clock: Some(cx.now), ..draft })
}

/// Makes it the smallest table for its people and so many `more`. Second colours are given up.
pub(super) fn fit_to_people(room: &mut RoomState, more: usize) -> Result<(), Error> {
    for seat in room.seating.extra_seats().collect::<Vec<_>>() {
        room.seating.seats[seat.index()] = None;
    }
    room.setup.two_colours = false;
    room.seating.resize(size_for(room.seating.people().count() + more)?)?;
    fit_people_to_teams(&mut room.seating);
    Ok(())
}

fn size_for(people: usize) -> Result<TableSize, Error> {
    Ok(TableSize::ALL.into_iter().find(|size| size.count() >= people).ok_or(Reason::TooManyPlayers)?)
}

/// One entry may bring several people, so its number alone can't be their id.
fn given_id(cx: Context<'_>, seat: Seat) -> MemberId {
    MemberId(FIRST_GIVEN_ID + 8 * cx.table.seq + seat.index() as u64)
}

fn seat_person(cx: Context<'_>, room: &mut RoomState, seat: Seat, person: &GivenPerson) -> Result<(), Error> {
    let (id, circle_member) = (given_id(cx, seat), person.ids.first().copied());
    let member = Member { name: person.name.clone(), circle_member, newcomer: !person.is_known, ..Member::default() };
    room.members.insert(id, member);
    room.seating.place(seat, Holder::Person(id))
}
