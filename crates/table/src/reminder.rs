//! Whom a table is waiting for while their page is closed.

use arrayvec::ArrayVec;
use pegs_engine::Seat;
use pegs_protocol::{Error, ErrorCode, MemberId, Reason};

use crate::{
    Attendance, Millis, Presence, Table, TokenHash,
    attendance::Players,
    room::{StandIn, Topic},
};

/// Someone is told once they have been offline for this part of the table's wait, which outlasts a reload.
const PART_OF_WAIT: Millis = 12;

/// A player who should be told that the table waits for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reminder {
    /// Who.
    pub member: MemberId,
    /// Their seat.
    pub seat: Seat,
    /// What they are needed for.
    pub need: Need,
}

/// What a table needs of a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// To take the turn with this id.
    Turn(u64),
    /// To take it, and another player has asked them to.
    Nudge {
        /// The turn.
        turn_id: u64,
        /// Who asked.
        by: MemberId,
    },
    /// To answer the latest request for a seat.
    Answer {
        /// Who asks.
        newcomer: MemberId,
        /// Since when.
        at: Millis,
    },
}

/// The reminders for players who are known to be offline, each with when it is due.
pub fn reminders(table: &Table, attendance: &Attendance) -> ArrayVec<(Reminder, Millis), 2> {
    if attendance.offline.is_empty() {
        return ArrayVec::new();
    }
    let room = &table.room;
    let turn = table.seat_on_turn().filter(|_| !room.proposals.contains_key(&Topic::TakeBack)).and_then(|seat| {
        let is_awaited = match room.person_at(seat)?.stand_in {
            None => true,
            Some(StandIn::Imposed | StandIn::Expected) => !matches!(attendance.players, Players::HereSince(_)),
            Some(StandIn::Chosen | StandIn::LeftOver) => false,
        };
        let member = room.seating.member_at(seat).filter(|_| is_awaited)?;
        Some(Reminder { member, seat, need: Need::Turn(table.games.turn_id) })
    });
    let request = room.requests().max_by_key(|(_, request)| request.id).and_then(|(newcomer, request)| {
        let member = room.acting_host()?;
        Some(Reminder { member, seat: room.seating.seat_of(member)?, need: Need::Answer { newcomer, at: request.at } })
    });
    let due = |it: Reminder| Some((it, attendance.offline_since(it.member)? + attendance.waits.offline / PART_OF_WAIT));
    turn.into_iter().chain(request).filter_map(due).collect()
}

impl Table {
    /// A player's nudge for whoever is on turn and absent.
    pub fn nudge(&self, by: &TokenHash, presence: &Presence) -> Result<Reminder, Error> {
        let by = self.player_with(by).ok_or(Reason::PlayersOnly)?;
        let absent = self.seat_on_turn().filter(|seat| presence.seats[seat.index()].absent).and_then(|seat| {
            self.room.person_at(seat).filter(|person| person.stand_in.is_none())?;
            Some((self.room.seating.member_at(seat).filter(|&member| member != by)?, seat))
        });
        let (member, seat) = absent.ok_or_else(|| Error::new(ErrorCode::NotAllowed, "nobody absent is on turn"))?;
        Ok(Reminder { member, seat, need: Need::Nudge { turn_id: self.games.turn_id, by } })
    }

    /// The name of a member, seated or waiting.
    pub fn name_of(&self, member: MemberId) -> Option<&str> {
        self.room.members.get(&member).map(|member| member.name.as_str())
    }

    /// The tokens that count here.
    pub fn tokens(&self) -> impl Iterator<Item = TokenHash> {
        self.room.members.keys().flat_map(|&member| self.tokens_of(member))
    }
}
