//! What happened, for animation and the log.

use pegs_engine::{Card, Relocation, Seat, Team};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// Something that everyone at the table may know of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md explains the events")]
#[non_exhaustive]
pub enum Event {
    Dealt {
        game: u32,
        dealer: Seat,
    },
    Cut {
        seat: Seat,
        at: u16,
    },
    Play {
        seat: Seat,
        card: Card,
        moves: Vec<Relocation>,
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        reshuffled: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        winner: Option<Team>,
    },
    Discard {
        seat: Seat,
        card: Card,
        #[serde(default, skip_serializing_if = "is_default")]
        bot: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        reshuffled: bool,
    },
    Chat(ChatLine),
    Notice(Notice),
}

/// A line of chat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ChatLine {
    /// Where the speaker sat.
    pub seat: Seat,
    /// What they were called.
    pub name: String,
    /// What they said.
    pub text: String,
}

/// News about a person or the table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Notice {
    /// What happened.
    pub kind: NoticeKind,
    /// The seat it concerns.
    pub seat: Seat,
    /// The person it concerns.
    pub name: String,
}

/// What a notice tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md lists them")]
#[non_exhaustive]
pub enum NoticeKind {
    Joined,
    Left,
    Removed,
    Replaced,
    Asked,
    Declined,
    Reissued,
    Host,
    StandIn,
    TimedOut,
    Returned,
    Paused,
    Resumed,
    EndProposed,
    EndDeclined,
    Ended,
    Lobby,
}
