//! What is stored: the outcomes that make up a table's history, not the requests that led to them.
//!
//! Every later release must read what an earlier one wrote. Add variants and defaulted fields; rename nothing.

use std::collections::VecDeque;

use pegs_engine::{Card, Outcome, Peg, Place, Relocation, Seat, Seed};
use pegs_protocol::NoticeKind;
use serde::{Deserialize, Serialize};

use super::{Damage, room::Room};
use crate::{clock::Millis, token::TokenHash};

const VERSION: u32 = 1;

/// One line of a table's history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    #[serde(rename = "v")]
    version: u32,
    pub(super) at: Millis,
    pub(super) change: Change,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    /// The room is now this. A table's first entry is one.
    Room(Box<Room>, Option<Note>),
    /// A game began. Loading starts from the latest of these.
    Deal(Box<Deal>),
    Cut {
        at: u16,
        bot: bool,
    },
    Turn {
        card: Card,
        moves: Vec<Moved>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reshuffle: Option<Vec<Card>>,
        bot: bool,
    },
    Chat(Said),
    /// The game ended by agreement.
    End(Note),
    /// The table went back to the lobby.
    Lobby(Note),
}

/// A new game, with all else that a table needs to go on from here.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deal {
    pub(super) game: u32,
    pub(super) dealer: Seat,
    pub(super) seed: Seed,
    pub(super) deck: Vec<Card>,
    pub(super) turn_id: u64,
    pub(super) room: Room,
    pub(super) chat: VecDeque<(u64, Said)>,
}

/// A peg, where it stood, where it went, and the holes it walked unless it was hit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moved(Peg, Place, Place, Option<i8>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Said {
    pub(super) seat: Seat,
    pub(super) name: String,
    pub(super) text: String,
    /// The sender and their key, by which a resent line is known.
    pub(super) key: Option<(TokenHash, String)>,
}

/// What the table is told about a change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    pub(super) kind: NoticeKind,
    pub(super) seat: Seat,
    pub(super) name: String,
}

impl Entry {
    pub(crate) const fn new(at: Millis, change: Change) -> Self {
        Self { version: VERSION, at, change }
    }

    pub(crate) fn encode(&self) -> String {
        serde_json::to_string(self).expect("an entry has only string keys")
    }

    pub(crate) fn decode(seq: u64, body: &str) -> Result<Self, Damage> {
        // serde's own message may quote a card, and this one goes to the log.
        let entry: Self = serde_json::from_str(body)
            .map_err(|error| Damage::new(seq, format!("it can't be read at column {}", error.column())))?;
        match entry.version {
            VERSION => Ok(entry),
            other => Err(Damage::new(seq, format!("its format version {other} is unknown"))),
        }
    }

    pub(crate) const fn is_move(&self) -> bool {
        matches!(self.change, Change::Cut { .. } | Change::Turn { .. })
    }
}

impl Change {
    pub(super) fn from_outcome(outcome: Outcome, bot: bool) -> Self {
        match outcome {
            Outcome::Cut { at } => Self::Cut { at, bot },
            Outcome::Turn { card, moves, reshuffle } => {
                let moves = moves.iter().map(|moved| Moved(moved.peg, moved.from, moved.to, moved.by)).collect();
                Self::Turn { card, moves, reshuffle, bot }
            }
        }
    }

    /// The engine's part in a cut or a turn.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Cut { at, .. } => Some(Outcome::Cut { at: *at }),
            Self::Turn { card, moves: stored, reshuffle, .. } => {
                let mut moves = pegs_engine::Relocations::new();
                for &Moved(peg, from, to, by) in stored {
                    moves.try_push(Relocation { peg, from, to, by, hit: by.is_none() }).ok()?;
                }
                Some(Outcome::Turn { card: *card, moves, reshuffle: reshuffle.clone() })
            }
            _ => None,
        }
    }
}

impl Moved {
    pub(super) const fn enters_home(&self) -> bool {
        matches!(self, Self(_, Place::Track(_), Place::Home(_), _))
    }
}

impl Room {
    /// A note about whoever has this seat.
    pub(super) fn note(&self, kind: NoticeKind, seat: Seat) -> Note {
        Note { kind, seat, name: self.name(seat).to_owned() }
    }
}
