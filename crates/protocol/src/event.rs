//! What happened, for animation and the log.

use pegs_engine::{Card, Effect, Relocation, Seat, Team};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{MemberId, is_default};

/// An event as it is sent, in a diff and in the log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Event")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct EventInfo {
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
    /// For a play, one for each of its `moves`. Absent if all are walks onto empty holes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// For a line of chat, who said it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
}

impl From<Event> for EventInfo {
    fn from(event: Event) -> Self {
        Self { event, effects: Vec::new(), member: None }
    }
}

/// A line of chat as a view holds it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ChatLine")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ChatInfo {
    /// The line.
    #[serde(flatten)]
    pub line: ChatLine,
    /// Who said it, wherever they sit now. Some lines stored by the first release don't say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
}

/// Something that everyone at the table may know of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md explains the events")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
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
#[schemars(inline)]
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
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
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
    Deputy,
    HostReturned,
    DeviceAdded,
    Withdrawn,
    TakeBackAsked,
    TakeBackDeclined,
    TakeBackLapsed,
    TakenBack,
    EndLapsed,
    RequestLapsed,
    TakeBackWithdrawn,
    TakeBackOvertaken,
    TakeBackUnheard,
    TakeBacksOff,
}
