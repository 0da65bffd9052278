//! When people go, come back or take another's place: stand-ins, new links, newcomers and the host's office.

use pegs_engine::{Game, Seat};
use pegs_protocol::{Error, Level, NoticeKind, Reason, SeatRequest, Status, clean_name};

use super::{
    Decided, Decision, Table,
    entry::Note,
    room::{Occupant, Player, Request, Room, StandIn},
};
use crate::{
    clock::{MINUTE, Millis},
    token::{Token, TokenHash},
};

const MAX_REQUESTS: usize = 8;
/// How long a host who is connected, but does nothing, can hold up the table.
const HOST_PATIENCE: Millis = 5 * MINUTE;

impl Table {
    pub(super) fn leave(&self, me: Seat) -> Decided {
        self.vacate(me, NoticeKind::Left)
    }

    pub(super) fn remove(&self, seat: Seat) -> Decided {
        self.vacate(seat, NoticeKind::Removed)
    }

    fn vacate(&self, seat: Seat, why: NoticeKind) -> Decided {
        self.edit_room(|room| {
            let colour = room.occupant_mut(seat)?.colour;
            let note = room.person(seat).map(|_| room.note(why, seat));
            *room.slot(seat)? = match self.status() {
                Status::Lobby => None,
                _ if note.is_none() => return Err(Reason::NotAPerson.into()),
                _ => Some(room.new_bot(colour, Level::Normal)),
            };
            Ok(note)
        })
    }

    pub(super) fn stand_in(&self, me: Seat, seat: Seat, on: bool) -> Decided {
        if seat != me {
            self.host_only(me)?;
        }
        if !on {
            return self.set_stand_in(seat, None, NoticeKind::Returned);
        }
        self.only_when(Status::Playing)?;
        let why = if seat == me { StandIn::Chosen } else { StandIn::Imposed };
        self.set_stand_in(seat, Some(why), NoticeKind::StandIn)
    }

    /// Gives their seat back to someone who was found gone and has now connected.
    pub(crate) fn welcome_back(&self, token: &TokenHash) -> Decided {
        match self.room.people().find(|(_, person)| person.token == *token) {
            Some((seat, person)) if person.stand_in == Some(StandIn::Imposed) => {
                self.set_stand_in(seat, None, NoticeKind::Returned)
            }
            _ => Ok(Decision::default()),
        }
    }

    pub(super) fn set_stand_in(&self, seat: Seat, stand_in: Option<StandIn>, told: NoticeKind) -> Decided {
        self.edit_room(|room| {
            room.person_mut(seat)?.stand_in = stand_in;
            Ok(Some(room.note(told, seat)))
        })
    }

    pub(super) fn reissue(&self, seat: Seat, token: Token) -> Decided {
        let decision = self.edit_room(|room| {
            room.person_mut(seat)?.token = token.hash();
            Ok(Some(room.note(NoticeKind::Reissued, seat)))
        })?;
        Ok(Decision { token: Some(token), ..decision })
    }

    /// A newcomer asks for a filled seat. The request is known by the `seq` that stores it.
    pub(crate) fn ask_for_seat(&self, asked: &SeatRequest, token: Token) -> Decided {
        let decision = self.edit_room(|room| {
            let (id, seat) = (self.seq + 1, asked.seat);
            let request = Request { id, name: clean_name(&asked.name)?, seat, token: token.hash() };
            room.occupant_mut(seat)?;
            if room.host().is_none() {
                // Only bots are left, so there is nobody to ask.
                return room.hand_over(request).map(Some);
            }
            if room.requests.len() >= MAX_REQUESTS {
                return Err(Reason::TooManyRequests.into());
            }
            let note = request.note(NoticeKind::Asked);
            room.requests.push(request);
            Ok(Some(note))
        })?;
        Ok(Decision { token: Some(token), ..decision })
    }

    pub(super) fn answer_request(&self, id: u64, accept: bool) -> Decided {
        self.edit_room(|room| {
            let index = room.requests.iter().position(|request| request.id == id).ok_or(Reason::NoSuchRequest)?;
            let request = room.requests.remove(index);
            Ok(Some(if accept { room.hand_over(request)? } else { request.note(NoticeKind::Declined) }))
        })
    }

    pub(super) fn make_host(&self, me: Seat, seat: Seat, now: Millis) -> Decided {
        let waits_for_host = match self.status() {
            Status::Lobby => false,
            Status::Playing => self.running_game().map(Game::turn) == self.room.host(),
            Status::Finished => true,
        };
        if !(seat == me && waits_for_host && now.saturating_sub(self.turn_since) >= HOST_PATIENCE) {
            self.host_only(me)?;
        }
        self.appoint_host(seat)
    }

    pub(super) fn appoint_host(&self, seat: Seat) -> Decided {
        self.edit_room(|room| {
            room.people_mut().for_each(|person| person.host = false);
            room.person_mut(seat)?.host = true;
            Ok(Some(room.note(NoticeKind::Host, seat)))
        })
    }
}

impl Room {
    fn hand_over(&mut self, Request { name, seat, token, .. }: Request) -> Result<Note, Error> {
        let colour = self.occupant(seat).map_or_else(|| self.free_colour(seat), |occupant| occupant.colour);
        *self.slot(seat)? = Some(Occupant { name, colour, player: Player::person(token) });
        Ok(self.note(NoticeKind::Replaced, seat))
    }
}

impl Request {
    fn note(&self, kind: NoticeKind) -> Note {
        Note { kind, seat: self.seat, name: self.name.clone() }
    }
}
