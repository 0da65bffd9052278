//! What a server says on a socket.

use pegs_engine::Action;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Advice, Caller, CallerId, ClientView, CommandId, Error, Event, EventInfo, Explanation, IceServer, Offer,
    Percentages, ReactionCount, View,
};

/// A message from the server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md explains the messages")]
#[non_exhaustive]
pub enum ServerMessage {
    Snapshot {
        seq: u64,
        // Read through `Value`: serde's buffer for tagged enums can't take numbers as keys.
        #[serde(deserialize_with = "view_from_value")]
        #[schemars(with = "ClientView")]
        view: Box<View>,
        now: u64,
        build: String,
    },
    Diff {
        seq: u64,
        patch: Map<String, Value>,
        #[schemars(with = "Vec<EventInfo>")]
        events: Vec<Event>,
    },
    Ok {
        id: CommandId,
        seq: u64,
        #[serde(flatten)]
        #[schemars(with = "AnswerInfo")]
        answer: Answer,
    },
    Error {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<CommandId>,
        #[serde(flatten)]
        error: Error,
    },
    Ping,
    Chances {
        game: u32,
        from: usize,
        points: Vec<Percentages>,
    },
    Reactions {
        counts: Vec<ReactionCount>,
    },
    Call {
        you: CallerId,
        callers: Vec<Caller>,
        ice_servers: Vec<IceServer>,
    },
    CallEnded,
    Signal {
        from: CallerId,
        data: String,
    },
}

/// The `snapshot` message with today's whole view, of which [`ServerMessage::Snapshot`] holds the first release's part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "snapshot")]
#[expect(missing_docs, reason = "docs/protocol.md explains the messages")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Snapshot {
    pub seq: u64,
    pub view: ClientView,
    pub now: u64,
    pub build: String,
}

/// What an `ok` brings back, besides its `seq`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    /// For `hint`, what `strong` would play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    /// For `reissue`, the seat's new token.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

/// Today's whole answer, of which [`Answer`] holds the first release's part.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AnswerInfo {
    /// The first release's part.
    #[serde(flatten)]
    pub answer: Answer,
    /// For `hint`, why. Absent for a cut, and when the server is too busy to search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Explanation>,
    /// For `hint`, what the action does, and with which pegs. Absent for a cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advice>,
    /// For `hint`, the action as `you.legal` would list it. For `list_plays`, the plays that were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legal: Option<Vec<Offer>>,
}

/// The `ok` message with today's whole answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename = "ok")]
#[expect(missing_docs, reason = "docs/protocol.md explains the messages")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Accepted {
    pub id: CommandId,
    pub seq: u64,
    #[serde(flatten)]
    pub answer: AnswerInfo,
}

fn view_from_value<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Box<View>, D::Error> {
    serde_json::from_value(Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}
