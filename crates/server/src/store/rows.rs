//! The rows that can be written in the same transaction as an entry: a table's, a circle's and a result's.

use pegs_circle::GameResult;
use pegs_engine::RuleSet;
use pegs_protocol::{Status, TableCode, TableSummary, circle::CircleCode};
use pegs_table::Overview;
use serde::{Deserialize, Serialize};

use crate::clock::Millis;

/// What is known of a table without replaying it.
#[derive(Debug, Clone)]
pub struct TableRow {
    /// What a list shows.
    pub summary: TableSummary,
    /// Whether the table is on the public list.
    pub listed: bool,
    /// Whether a game was ever dealt.
    pub started: bool,
    /// When the table last changed.
    pub at: Millis,
}

impl TableRow {
    pub(super) fn listing(&self) -> Option<&'static str> {
        self.listed.then(|| listing(self.summary.status))
    }
}

/// The `listing` column of a table that is on the public list.
pub(super) const fn listing(status: Status) -> &'static str {
    match status {
        Status::Lobby => "lobby",
        Status::Playing => "playing",
        Status::Finished => "finished",
    }
}

/// The `summary` column of a table's row.
#[derive(Serialize, Deserialize)]
pub(super) struct Summaries {
    #[serde(flatten)]
    pub(super) summary: TableSummary,
    /// All the rules, if they are more than the summary's house rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sheet: Option<RuleSet>,
    /// Only a circle's table has one. A row that was written under format version 2 lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) overview: Option<Overview>,
}

/// What is written for a circle.
#[derive(Debug, Clone)]
pub(crate) struct CircleRow {
    pub(crate) code: CircleCode,
    /// 1 creates the circle.
    pub(crate) revision: u64,
    pub(crate) body: String,
    pub(crate) sweep_at: Millis,
    pub(crate) purge_at: Option<Millis>,
}

/// The statement that stores a [`CircleRow`], unless another writer has stored that revision first.
macro_rules! write_circle {
    ($row:expr) => {{
        let $crate::store::CircleRow { code, revision, body, sweep_at, purge_at } = $row;
        let sql = match revision {
            1 => {
                "INSERT INTO circles (code, revision, body, sweep_at, purge_at) VALUES ($1, $2, $3, $4, $5)
                  ON CONFLICT DO NOTHING"
            }
            _ => {
                "UPDATE circles SET revision = $2, body = $3, sweep_at = $4, purge_at = $5
                  WHERE code = $1 AND revision = $2 - 1"
            }
        };
        let query = sqlx::query(sql).bind(code.as_str()).bind(*revision as i64).bind(body);
        query.bind(*sweep_at as i64).bind(purge_at.map(|at| at as i64))
    }};
}
pub(super) use write_circle;

/// Does nothing if the game has its result, or the circle is gone.
pub(super) const INSERT_RESULT: &str = "INSERT INTO results (circle, table_code, game, ended_at, body)
     SELECT code, $2, $3, $4, $5 FROM circles WHERE code = $1 ON CONFLICT DO NOTHING";

/// A finished game, to be counted in a circle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NewResult {
    /// The circle.
    pub circle: CircleCode,
    /// Where it was played.
    pub table: TableCode,
    /// Its number there.
    pub game: u32,
    /// When it ended.
    pub at: Millis,
    /// The result.
    pub body: String,
}

impl NewResult {
    pub(crate) fn of(circle: CircleCode, table: TableCode, game: u32, result: &GameResult) -> Self {
        Self { circle, table, game, at: result.at, body: result.encode() }
    }
}

/// [`INSERT_RESULT`] with its values.
macro_rules! insert_result {
    ($result:expr) => {{
        let $crate::store::NewResult { circle, table, game, at, body } = $result;
        let query = sqlx::query($crate::store::rows::INSERT_RESULT).bind(circle.as_str()).bind(table.as_str());
        query.bind(i64::from(*game)).bind(*at as i64).bind(body)
    }};
}
pub(super) use insert_result;
