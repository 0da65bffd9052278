//! The bodies of HTTP requests and answers.
#![expect(missing_docs, reason = "docs/protocol.md explains the fields")]

use std::collections::BTreeMap;

use pegs_engine::{CardPowers, RuleSet, Rules, Seat, TableSize, Teams, Walks};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Colour, Error, MemberId, RankPowers, Sheet, Spare, Status, TableCode, TableInfo, TableView};

/// The body of `POST /api/tables`. It needs `seats` or `people`, which then decides the size and the teams.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "NewTable")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct CreateTable {
    pub seats: Option<TableSize>,
    pub name: String,
    #[serde(default)]
    #[schemars(with = "Option<Sheet>")]
    pub rules: Value,
    #[serde(default)]
    pub public: bool,
    pub colour: Option<Colour>,
    pub people: Option<u8>,
    pub spare: Option<Spare>,
}

/// A [`CreateTable`] with the first release's fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NewTable {
    pub seats: TableSize,
    pub name: String,
    #[serde(default)]
    #[schemars(with = "Option<Sheet>")]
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

/// The body of `POST /api/tables/{code}/claims`, by which someone on a new device says who they are.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    pub member: MemberId,
}

/// The answer to `GET /api/tables/{code}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TablePreview")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PreviewInfo {
    pub table: TableInfo,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<Membership>,
    /// When the table last changed, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_at: Option<u64>,
    /// By team, the percentage of the way home; absent in the lobby.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Vec<u8>>,
}

/// Who a token's holder is at a table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Membership {
    pub member: MemberId,
    pub name: String,
    pub seats: Vec<Seat>,
    pub on_turn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub circle: Option<crate::circle::CircleCode>,
}

/// A [`PreviewInfo`] with the first release's fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TablePreview {
    pub table: TableView,
}

/// The answer to `GET /api/tables`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TableList")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct PublicTables {
    pub tables: Vec<ListedTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

/// A table on the public list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "TableSummary")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ListedTable {
    /// Its `rules` are only the house rules, so that a program which knows no others can still read the list.
    #[serde(flatten)]
    pub summary: TableSummary,
    /// All the rules, if there is more to them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sheet: Option<RuleSet>,
}

/// A [`PublicTables`] with the first release's fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableList {
    pub tables: Vec<TableSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

/// A [`ListedTable`] with the first release's fields.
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
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Config")]
#[non_exhaustive]
pub struct ConfigInfo {
    #[serde(flatten)]
    pub config: Config,
    pub team_choices: BTreeMap<usize, Vec<Teams>>,
    pub powers: BTreeMap<String, RankPowers>,
    pub public_play: bool,
    /// The sheets to start from, in order.
    pub sheets: Vec<(&'static str, RuleSet)>,
    /// Every key of a sheet but `teams` and `cards`, and every power of a card, with its values.
    pub sheet_values: BTreeMap<&'static str, Vec<Value>>,
    pub title_length: usize,
}

impl From<Config> for ConfigInfo {
    fn from(config: Config) -> Self {
        let team_choices = TableSize::ALL.map(|size| (size.count(), Teams::choices(size).collect())).into();
        let longest = Walks::LONGEST as i8;
        let counts = (1..=longest).chain((1..=longest).map(|holes| -holes)).map(Value::from).collect();
        let keys = RuleSet::choices(TableSize::Four).into_iter().filter(|(key, _)| *key != "teams");
        Self {
            config,
            team_choices,
            powers: RankPowers::under(&RuleSet::default()),
            public_play: true,
            sheets: RuleSet::named(),
            sheet_values: keys.chain(CardPowers::choices()).chain([("walk", counts)]).collect(),
            title_length: crate::MAX_TITLE_LENGTH,
        }
    }
}

/// A [`ConfigInfo`] with the first release's fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
    pub presets: BTreeMap<String, Rules>,
    pub rule_values: BTreeMap<String, Vec<Value>>,
    pub name_length: usize,
    pub chat_length: usize,
}

/// The body of `POST /api/device`: the seats to add to the device's cookie, latest first, and the tokens to drop.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DeviceUpdate {
    pub keep: Vec<DeviceSeat>,
    pub forget: Vec<String>,
}

/// The answer to `POST /api/device`: all that the cookie holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DeviceSeats {
    pub seats: Vec<DeviceSeat>,
}

/// A token that a device holds, and its table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DeviceSeat {
    pub code: String,
    pub token: String,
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
