//! A room's parts, open to change. [`Room`](super::Room) checks them before they count.

use std::collections::{BTreeMap, VecDeque};

use pegs_engine::Seat;
use pegs_protocol::{Error, MemberId, Pace, Reason, circle::CircleCode};

use super::{Device, Holder, Member, Proposal, Request, Seating, Topic, Wish, score::Score};
use crate::TokenHash;

/// A further device signs the oldest out.
const MAX_DEVICES: usize = 8;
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
    pub(crate) call_link: Option<String>,
    pub(crate) circle: Option<CircleCode>,
    pub(crate) paused: bool,
    pub(crate) proposals: BTreeMap<Topic, Proposal>,
    pub(crate) score: Score,
    /// The latest tokens that no longer count, so that repeating the request which made one can't bring it back.
    pub(crate) revoked: VecDeque<TokenHash>,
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
    /// The game was not dealt here. It lasts until the next deal.
    pub(crate) practice: bool,
    /// Play now made the table. Its host has no powers, and is not shown.
    pub(crate) among_strangers: bool,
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
            practice: false,
            among_strangers: false,
        }
    }
}

impl RoomState {
    pub(crate) fn member_with(&self, token: &TokenHash) -> Option<MemberId> {
        self.device_with(token).map(|(id, _)| id)
    }

    pub(crate) fn device_with(&self, token: &TokenHash) -> Option<(MemberId, &Device)> {
        self.devices().find(|(_, device)| device.token == *token)
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = TokenHash> {
        self.devices().map(|(_, device)| device.token)
    }

    fn devices(&self) -> impl Iterator<Item = (MemberId, &Device)> {
        self.members.iter().flat_map(|(&id, member)| member.devices.iter().map(move |device| (id, device)))
    }

    pub(crate) fn member_mut(&mut self, id: MemberId) -> Result<&mut Member, Error> {
        self.members.get_mut(&id).ok_or_else(|| Reason::NotAPerson.into())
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

    /// Gives a waiting member what they asked for, and returns the seat concerned.
    pub(crate) fn grant(&mut self, id: MemberId) -> Result<Seat, Error> {
        let request = self.member_mut(id)?.request.ok_or(Reason::NoSuchRequest)?;
        let seat = self.seat_for(&request).ok_or(Reason::NoBotSeat)?;
        if let Wish::DeviceOf(person) = request.wish {
            let newcomer = self.members.remove(&id).unwrap_or_default();
            self.add_devices(person, newcomer.devices)?;
        } else {
            self.seating.place(seat, Holder::Person(id))?;
            self.member_mut(id)?.request = None;
        }
        Ok(seat)
    }

    pub(crate) fn add_devices(&mut self, person: MemberId, new: Vec<Device>) -> Result<(), Error> {
        let devices = &mut self.member_mut(person)?.devices;
        devices.extend(new);
        devices.drain(..devices.len().saturating_sub(MAX_DEVICES));
        Ok(())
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
