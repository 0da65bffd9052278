//! A room's parts, open to change. [`Room`](super::Room) checks them before they count.

use std::collections::{BTreeMap, VecDeque};

use pegs_engine::Seat;
use pegs_protocol::{Error, MemberId, Pace, Reason, Sheet, TableKind, circle::CircleCode};

use super::{Departure, Device, Ended, Holder, Member, Proposal, Request, Seating, Topic, score::Score};
use crate::{Millis, TokenHash, kind::Policy};

const REVOKED_KEPT: usize = 32;

/// A checkpoint stores how a room differs from the default, which therefore must never change.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct RoomState {
    pub(crate) seating: Seating,
    pub(crate) members: BTreeMap<MemberId, Member>,
    pub(crate) host: Option<MemberId>,
    /// Acts as host until the host is back.
    pub(crate) deputy: Option<MemberId>,
    pub(crate) setup: Setup,
    /// The name of the sheet that `seating` has the rules of.
    pub(crate) sheet_name: Option<String>,
    /// The sheet that the table's circle has locked. The next lobby or deal takes it.
    pub(crate) locked_sheet: Option<Box<Sheet>>,
    pub(crate) call_link: Option<String>,
    pub(crate) circle: Option<CircleCode>,
    pub(crate) paused: bool,
    pub(crate) proposals: BTreeMap<Topic, Proposal>,
    pub(crate) score: Score,
    /// The latest tokens that no longer count, so that repeating the request which made one can't bring it back.
    pub(crate) revoked: VecDeque<TokenHash>,
    /// Only a table among strangers keeps them.
    pub(crate) departures: Vec<Departure>,
    /// Those whom the operator has put out, whose names are shown nowhere.
    pub(crate) removed: Vec<MemberId>,
    pub(crate) ended: Option<Ended>,
    /// Time was called on the game of a round.
    pub(crate) time_is_up: bool,
}

/// The settings. The host can change most of them at any time.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Setup {
    pub(crate) public: bool,
    pub(crate) hints: bool,
    pub(crate) turn_seconds: u16,
    pub(crate) pace: Pace,
    pub(crate) take_backs: bool,
    pub(crate) closed: bool,
    pub(crate) two_colours: bool,
    pub(crate) show_chances: bool,
    pub(crate) kind: TableKind,
}

impl Default for Setup {
    fn default() -> Self {
        let pace = Pace::Normal;
        Self {
            public: false,
            hints: true,
            turn_seconds: 0,
            pace,
            take_backs: true,
            closed: false,
            two_colours: false,
            show_chances: false,
            kind: TableKind::Friends,
        }
    }
}

impl Setup {
    /// What a table of this kind is made with.
    pub(crate) fn of_kind(kind: TableKind) -> Self {
        let Policy { turn_seconds, take_backs, .. } = Policy::of(kind);
        Self { kind, turn_seconds, take_backs, ..Self::default() }
    }
}

impl RoomState {
    pub(crate) fn sheet(&self) -> Sheet {
        Sheet::new(self.sheet_name.clone(), self.seating.rules)
    }

    /// The sheet of the next game: the locked one, if there is any, with the table's own teams.
    pub(crate) fn next_sheet(&self) -> Sheet {
        let with_own_teams =
            |locked: &Sheet| Sheet::new(locked.name.clone(), locked.rules.with_teams(self.seating.rules.teams()));
        self.locked_sheet.as_deref().map_or_else(|| self.sheet(), with_own_teams)
    }

    pub(crate) fn adopt_next_sheet(&mut self) {
        self.set_sheet(self.next_sheet());
    }

    pub(crate) fn set_sheet(&mut self, sheet: Sheet) {
        (self.sheet_name, self.seating.rules) = (sheet.name, sheet.rules);
    }

    pub(crate) const fn policy(&self) -> Policy {
        Policy::of(self.setup.kind)
    }

    pub(crate) fn member_with(&self, token: &TokenHash) -> Option<MemberId> {
        self.device_with(token).map(|(id, _)| id)
    }

    pub(crate) fn device_with(&self, token: &TokenHash) -> Option<(MemberId, &Device)> {
        self.devices().find(|(_, device)| device.token == *token)
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = TokenHash> {
        self.devices().map(|(_, device)| device.token)
    }

    pub(crate) fn devices(&self) -> impl Iterator<Item = (MemberId, &Device)> {
        self.members.iter().flat_map(|(&id, member)| member.devices.iter().map(move |device| (id, device)))
    }

    pub(crate) fn member_mut(&mut self, id: MemberId) -> Result<&mut Member, Error> {
        self.members.get_mut(&id).ok_or_else(|| Reason::NotAPerson.into())
    }

    pub(crate) fn is_newcomer(&self, id: MemberId) -> bool {
        self.members.get(&id).is_some_and(|member| member.newcomer)
    }

    /// The host keeps their rights while a deputy has them too.
    pub(crate) fn is_host_or_deputy(&self, id: MemberId) -> bool {
        [self.host, self.deputy].contains(&Some(id))
    }

    pub(crate) fn person_at(&self, seat: Seat) -> Option<&Member> {
        self.members.get(&self.seating.member_at(seat)?)
    }

    pub(crate) fn name_at(&self, seat: Seat) -> &str {
        match self.seating.occupant(seat).map(|occupant| &occupant.holder) {
            Some(Holder::Bot { name, .. }) => name,
            _ => self.person_at(seat).map_or("", |person| &person.name),
        }
    }

    pub(crate) fn acting_host(&self) -> Option<MemberId> {
        self.deputy.or(self.host)
    }

    /// The first of the eligible players, preferring those who play for themselves.
    pub(crate) fn fittest_host(&self, is_eligible: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        let has_stand_in = |id: &MemberId| self.members.get(id).is_some_and(|member| member.stand_in.is_some());
        self.seating.people().filter(|&id| is_eligible(id)).min_by_key(has_stand_in)
    }

    pub(crate) fn requests(&self) -> impl Iterator<Item = (MemberId, Request)> {
        self.members.iter().filter_map(|(&id, member)| Some((id, member.request?)))
    }

    /// The seat that granting a request would concern now; none if it wants a bot's and there is none.
    pub(crate) fn seat_for(&self, request: &Request) -> Option<Seat> {
        let (seating, target) = (&self.seating, request.wish.target());
        match target {
            _ if seating.size.has(request.seat) && seating.member_at(request.seat) == target => Some(request.seat),
            Some(person) => seating.seat_of(person),
            None => seating.bots_seats().chain(seating.free_seats()).next(),
        }
    }

    /// The seat that a view names for a request, which always has one.
    pub(crate) fn seat_shown_for(&self, request: &Request) -> Seat {
        let named = if self.seating.size.has(request.seat) { request.seat } else { Seat::FIRST };
        self.seat_for(request).unwrap_or(named)
    }

    /// Gives a waiting member the seat that they asked for.
    pub(crate) fn seat_asker(&mut self, id: MemberId) -> Result<(), Error> {
        let request = self.member_mut(id)?.request.ok_or(Reason::NoSuchRequest)?;
        let seat = self.seat_for(&request).ok_or(Reason::NoBotSeat)?;
        self.seating.place(seat, Holder::Person(id))?;
        let member = self.member_mut(id)?;
        (member.request, member.word, member.address) = (None, None, None);
        Ok(())
    }

    pub(crate) fn add_device(&mut self, person: MemberId, device: Device, now: Millis) -> Result<(), Error> {
        pegs_access::add_device(&mut self.member_mut(person)?.devices, device, now).map(drop)
    }

    /// Its person keeps their seat, but a request goes with its only device.
    pub(crate) fn sign_out(&mut self, token: &TokenHash) {
        self.members.values_mut().for_each(|member| member.devices.retain(|device| device.token != *token));
        self.members.retain(|_, member| member.request.is_none() || !member.devices.is_empty());
    }

    pub(crate) fn revoke(&mut self, token: TokenHash) {
        if self.revoked.len() >= REVOKED_KEPT {
            self.revoked.pop_front();
        }
        self.revoked.push_back(token);
    }

    /// Forgets what lasts for one game only.
    pub(crate) fn end_game(&mut self) {
        self.paused = false;
        self.proposals.clear();
    }
}
