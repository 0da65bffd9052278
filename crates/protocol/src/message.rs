//! What a server says on a socket.

use pegs_engine::Action;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{CommandId, Error, Event, View};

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
        view: Box<View>,
        now: u64,
        build: String,
    },
    Diff {
        seq: u64,
        patch: Map<String, Value>,
        events: Vec<Event>,
    },
    Ok {
        id: CommandId,
        seq: u64,
        #[serde(flatten)]
        answer: Answer,
    },
    Error {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<CommandId>,
        #[serde(flatten)]
        error: Error,
    },
    Ping,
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

fn view_from_value<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Box<View>, D::Error> {
    serde_json::from_value(Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}
