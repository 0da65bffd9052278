//! A table's logic, free of I/O: time and randomness are arguments.
//!
//! *Deciding* turns a table and a command into a [`Change`] or a refusal ([`decide`], [`lobby`], [`seats`], [`play`]).
//! *Applying* turns a table and a stored [`Entry`] into the next table ([`apply`]). The rest is what others are shown.

mod apply;
mod decide;
mod duty;
mod entry;
mod lobby;
mod patch;
mod play;
mod record;
mod room;
mod seats;
#[cfg(test)]
mod tests;
mod view;
mod write;

use std::collections::VecDeque;

use pegs_engine::{Game, Phase, Seat};
use pegs_protocol::{Event, Status, TableCode};

pub(crate) use self::{
    apply::Damage,
    decide::{Decided, Decision},
    duty::Duty,
    entry::{Change, Entry},
    patch::{Patch, PlainTurn},
    record::game_record,
    view::Presence,
};
use self::{entry::Said, room::Room};
use crate::{clock::Millis, token::TokenHash};

/// A table as of its `seq`-th entry.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table {
    code: TableCode,
    seq: u64,
    /// When the latest entry was made.
    changed_at: Millis,
    room: Room,
    /// The game being played, or just finished; none in the lobby.
    game: Option<Game>,
    games_dealt: u32,
    last_dealer: Option<Seat>,
    turn_id: u64,
    turn_since: Millis,
    log: VecDeque<(u64, Event)>,
    chat: VecDeque<(u64, Said)>,
    /// The lines stored since the latest deal.
    chat_stored: usize,
}

impl Table {
    pub(crate) const fn seq(&self) -> u64 {
        self.seq
    }

    pub(crate) fn status(&self) -> Status {
        match self.game.as_ref().map(Game::phase) {
            None => Status::Lobby,
            Some(Phase::Cut | Phase::Play) => Status::Playing,
            Some(Phase::Over(_)) => Status::Finished,
        }
    }

    /// The seat that a token proves.
    pub(crate) fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        self.room.people().find(|(_, person)| person.token == *token).map(|(seat, _)| seat)
    }

    /// Whether a token holds a seat, or is waiting for one.
    pub(crate) fn knows(&self, token: &TokenHash) -> bool {
        self.seat_of(token).is_some() || self.room.requests.iter().any(|request| request.token == *token)
    }

    /// The game, unless it is over or paused.
    fn running_game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|_| self.status() == Status::Playing && !self.room.paused)
    }
}
