//! Playing among strangers, and watching.
#![expect(missing_docs, reason = "docs/public-play.md explains the fields")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ClientView, MemberId, Percentages, Reaction, TableCode};

/// The body of `POST /api/play`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PlayNow {
    pub name: String,
    #[serde(default)]
    pub quick: bool,
    /// Tables at which the visitor doesn't want to be seated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<TableCode>,
}

/// The answer to `GET /api/tv`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct FeaturedGame {
    pub exhibition: bool,
    pub view: ClientView,
    /// The exhibition's chances of winning, before the first turn and after each. A live game's come over its socket.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<Percentages>,
}

/// The body of `POST /api/tables/{code}/reports`, which has one of the two.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewReport {
    pub member: Option<MemberId>,
    pub line: Option<u64>,
}

/// How many spectators have just reacted in one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ReactionCount {
    pub reaction: Reaction,
    pub count: u32,
}
