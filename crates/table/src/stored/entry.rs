//! One entry of a table's history.

use pegs_engine::{Card, Outcome, Peg, Place, Relocation, Relocations, Seat};
use pegs_protocol::{ChatInfo, ChatLine, MemberId, NoticeKind};
use serde::{Deserialize, Serialize};

use super::{AsStored, Checkpoint, StoredGame, VERSION, edit::Edit, is_default};
use crate::{Millis, chat::Line, room::Room};

/// One change to a table, ready to be stored and applied.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub(super) v: u32,
    pub(crate) at: Millis,
    /// The member who did it; none for what the table does by itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) by: Option<AsStored<MemberId>>,
    /// They did it on a provisional device, so it may have been someone else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) provisional: bool,
    /// Applied before `change`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) edits: Vec<Edit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) change: Option<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) notice: Option<Notice>,
    /// The turn's time now counts from here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clock: Option<Millis>,
    /// The whole table as it was before this entry.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) checkpoint: Option<Box<Checkpoint>>,
}

/// A change to the game or the chat.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Change {
    Deal(Box<Deal>),
    Cut {
        at: u16,
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
    },
    Turn {
        card: AsStored<Card>,
        moves: Vec<StoredMove>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reshuffle: Option<AsStored<Vec<Card>>>,
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
    },
    /// The game is again as it was at the start of that turn.
    TakeBack {
        turn_id: u64,
    },
    Chat(Said),
    /// The game ended by a vote.
    End,
    Lobby,
    /// The operator takes this member's name and lines out of the view.
    HideChat {
        member: AsStored<MemberId>,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deal {
    pub(crate) number: u32,
    pub(crate) turn_id: u64,
    pub(crate) game: StoredGame,
    /// The chat so far, which a deal of version 1 repeats.
    #[serde(skip)]
    pub(crate) chat: Option<Vec<(u64, Line)>>,
}

/// A peg, where it stood, where it went, and the holes it walked unless it was hit.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct StoredMove(AsStored<Peg>, AsStored<Place>, AsStored<Place>, Option<i8>);

/// A line of chat, without its speaker's name, which may be long.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Said {
    pub(crate) seat: AsStored<Seat>,
    pub(crate) text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) key: Option<String>,
    /// The name, which version 1 stored.
    #[serde(skip)]
    pub(crate) name: Option<String>,
}

/// What the table is told, about which seat and which member.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Notice {
    pub(super) kind: AsStored<NoticeKind>,
    pub(super) seat: AsStored<Seat>,
    pub(super) member: Option<AsStored<MemberId>>,
    /// The name, which version 1 stored.
    #[serde(skip)]
    pub(super) name: Option<String>,
}

impl Entry {
    /// An entry that changes nothing yet.
    pub(crate) fn new(at: Millis, by: Option<MemberId>) -> Self {
        Self {
            v: VERSION,
            at,
            by: by.map(AsStored),
            provisional: false,
            edits: Vec::new(),
            change: None,
            notice: None,
            clock: None,
            checkpoint: None,
        }
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("an entry has only string keys")
    }

    /// Whether a table can be [opened](crate::Table::open) from here.
    pub const fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Whether opening the table from a later entry may need this one.
    pub fn has_chat(&self) -> bool {
        matches!(self.change, Some(Change::Chat(_))) || self.checkpoint.as_ref().is_some_and(|it| it.has_chat())
    }

    /// The number of the game that it deals.
    pub fn dealt_game(&self) -> Option<u32> {
        if let Some(Change::Deal(deal)) = &self.change { Some(deal.number) } else { None }
    }

    /// Whether it is a cut or a turn.
    pub const fn is_move(&self) -> bool {
        matches!(self.change, Some(Change::Cut { .. } | Change::Turn { .. }))
    }
}

impl Change {
    pub(crate) fn from_outcome(outcome: Outcome, bot: bool) -> Self {
        match outcome {
            Outcome::Cut { at } => Self::Cut { at, bot },
            Outcome::Turn { card, moves, reshuffle } => {
                let moves = moves.iter().map(StoredMove::from).collect();
                Self::Turn { card: AsStored(card), moves, reshuffle: reshuffle.map(AsStored), bot }
            }
        }
    }

    /// The engine's part in a cut or a turn.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Cut { at, .. } => Some(Outcome::Cut { at: *at }),
            Self::Turn { card, moves: stored, reshuffle, .. } => {
                let mut moves = Relocations::new();
                stored.iter().try_for_each(|moved| moves.try_push(moved.into())).ok()?;
                Some(Outcome::Turn { card: card.0, moves, reshuffle: reshuffle.clone().map(|cards| cards.0) })
            }
            _ => None,
        }
    }
}

impl From<&Relocation> for StoredMove {
    fn from(moved: &Relocation) -> Self {
        Self(AsStored(moved.peg), AsStored(moved.from), AsStored(moved.to), moved.by)
    }
}

impl From<&StoredMove> for Relocation {
    fn from(&StoredMove(peg, from, to, by): &StoredMove) -> Self {
        Self { peg: peg.0, from: from.0, to: to.0, by, hit: by.is_none() }
    }
}

impl Said {
    pub(crate) fn read(self, name: String, member: Option<MemberId>) -> Line {
        Line { shown: ChatInfo { line: ChatLine { seat: self.seat.0, name, text: self.text }, member }, key: self.key }
    }
}

impl Notice {
    pub(crate) const fn new(kind: NoticeKind, seat: Seat, member: MemberId) -> Self {
        Self { kind: AsStored(kind), seat: AsStored(seat), member: Some(AsStored(member)), name: None }
    }

    /// With the member's name in the first of these rooms that has them.
    pub(crate) fn read(self, rooms: [&Room; 2]) -> pegs_protocol::Notice {
        let name = || rooms.into_iter().find_map(|room| Some(room.members.get(&self.member?.0)?.name.clone()));
        pegs_protocol::Notice {
            kind: self.kind.0,
            seat: self.seat.0,
            name: self.name.or_else(name).unwrap_or_default(),
        }
    }
}
