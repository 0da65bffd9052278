//! The bodies of HTTP requests and answers.
#![expect(missing_docs, reason = "docs/protocol.md explains the fields")]

use std::collections::BTreeMap;

use pegs_engine::{Rules, Seat, TableSize};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Colour, Error, Status, TableCode, TableView};

/// The body of `POST /api/tables`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NewTable {
    pub seats: TableSize,
    pub name: String,
    #[serde(default)]
    #[schemars(with = "Option<Rules>")]
    pub rules: Value,
    #[serde(default)]
    pub public: bool,
    pub colour: Option<Colour>,
}

/// The answer to `POST /api/tables`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableCreated {
    pub code: TableCode,
    pub token: String,
    pub seat: Seat,
}

/// The body of `POST /api/tables/{code}/join`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct JoinTable {
    pub name: String,
    pub seat: Option<Seat>,
    pub colour: Option<Colour>,
}

/// The answer to `POST /api/tables/{code}/join`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatGiven {
    pub token: String,
    pub seat: Seat,
}

/// A newcomer's wish for a filled seat, and the body of `POST /api/tables/{code}/requests`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatRequest {
    pub name: String,
    pub seat: Seat,
}

/// The answer to `POST /api/tables/{code}/requests`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatAsked {
    pub token: String,
    pub request: u64,
}

/// The answer to `GET /api/tables/{code}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TablePreview {
    pub table: TableView,
}

/// The answer to `GET /api/tables`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableList {
    pub tables: Vec<TableSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

/// A table on the public list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableSummary {
    pub code: TableCode,
    pub status: Status,
    pub size: TableSize,
    pub free: usize,
    pub host: String,
    pub rules: Rules,
}

/// The answer to `GET /api/config`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
    pub presets: BTreeMap<String, Rules>,
    pub rule_values: BTreeMap<String, Vec<Value>>,
    pub name_length: usize,
    pub chat_length: usize,
}

/// The body of `POST /api/qr`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct QrRequest {
    pub text: String,
}

/// The answer to `POST /api/qr`: a `1` for each dark module.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct QrCode {
    pub rows: Vec<String>,
}

/// The body of every failure.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ErrorBody {
    pub error: Error,
}
