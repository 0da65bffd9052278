//! Refusals, as codes that a page can translate.

use std::borrow::Cow;

use pegs_engine::{Refusal, RulesError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Reason;

/// Why a request or command changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[schemars(rename = "Failure")]
pub struct Error {
    /// The kind.
    pub code: ErrorCode,
    /// The exact cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cause>,
    /// The cause in an English sentence.
    pub message: Cow<'static, str>,
}

/// The kind of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md lists them")]
#[non_exhaustive]
pub enum ErrorCode {
    BadRequest,
    BadToken,
    NotFound,
    NotAllowed,
    TableFull,
    SeatTaken,
    ColourTaken,
    GameNotOver,
    StaleTurn,
    NotYourTurn,
    IllegalMove,
    RateLimited,
    Unavailable,
    NameTaken,
}

/// The exact cause of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Cause {
    /// A rule of the game.
    Rule(Refusal),
    /// Anything else.
    Other(Reason),
}

impl Error {
    /// An error that its code explains.
    pub fn new(code: ErrorCode, message: impl Into<Cow<'static, str>>) -> Self {
        Self { code, reason: None, message: message.into() }
    }

    /// Input that can't be understood.
    pub fn bad_request(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ErrorCode::BadRequest, message)
    }

    /// A token that proves no seat.
    pub fn bad_token() -> Self {
        Self::new(ErrorCode::BadToken, "this token holds no seat at this table")
    }

    /// A code that no table has.
    pub fn no_such_table() -> Self {
        Self::new(ErrorCode::NotFound, "no table has this code")
    }

    /// The store didn't answer.
    pub fn unavailable() -> Self {
        Self::new(ErrorCode::Unavailable, "the server can't use its database just now; try again in a moment")
    }

    /// Whether this is the cause.
    pub fn is(&self, reason: Reason) -> bool {
        self.reason == Some(Cause::Other(reason))
    }
}

impl From<Reason> for Error {
    fn from(reason: Reason) -> Self {
        Self { code: reason.code(), reason: Some(Cause::Other(reason)), message: reason.to_string().into() }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let message = refusal.to_string().into();
        match refusal {
            Refusal::NotYourTurn => Self { code: ErrorCode::NotYourTurn, reason: None, message },
            _ => Self { code: ErrorCode::IllegalMove, reason: Some(Cause::Rule(refusal)), message },
        }
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        Self { message: error.to_string().into(), ..Reason::BadRules.into() }
    }
}
