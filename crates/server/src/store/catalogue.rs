//! Across tables: listing, deleting, sweeping, and the roll of nodes.

use std::{fmt, str::FromStr};

use pegs_protocol::{Error, Status, TableCode, TableList, TableSummary};
use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{Store, StoreError, on_either, postgres, sqlite};
use crate::clock::{HOUR, Millis};

const PAGE: usize = 50;
/// Few enough that deleting them holds up no move for long.
const SWEEP_BATCH: i64 = 20;
/// A node that hasn't written for this long is taken to be dead.
const NODE_LIFE: Millis = 3000;

/// Where the next page of a list begins.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cursor {
    created_at: i64,
    code: String,
}

impl Default for Cursor {
    /// The first page.
    fn default() -> Self {
        Self { created_at: i64::MAX, code: String::new() }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.created_at, self.code)
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(created_at, code): (&str, &str)| {
            Some(Self { created_at: created_at.parse().ok()?, code: code.parse::<TableCode>().ok()?.into() })
        };
        text.split_once('.').and_then(read).ok_or(Error::bad_request("after must be the next of an earlier page"))
    }
}

/// A table as its host's list shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredTable {
    /// Its code.
    pub code: String,
    /// None if that is damaged.
    pub summary: Option<TableSummary>,
    /// Whether it is on the public list.
    pub listed: bool,
    /// When it was last used, to within an hour.
    pub used_at: Millis,
}

pub(super) const fn listing(status: Status) -> &'static str {
    match status {
        Status::Lobby => "lobby",
        Status::Playing => "playing",
        Status::Finished => "finished",
    }
}

impl Store {
    /// A page of the public list, newest first.
    pub async fn public_tables(&self, status: Option<Status>, after: &Cursor) -> Result<TableList, StoreError> {
        macro_rules! page_where {
            ($listing:literal) => {
                concat!(
                    "SELECT created_at, code, summary FROM tables WHERE listing IS NOT NULL AND ",
                    $listing,
                    " AND (created_at, code) < ($2, $3) ORDER BY created_at DESC, code DESC LIMIT $4"
                )
            };
        }
        let sql = if status.is_some() { page_where!("listing = $1") } else { page_where!("listing <> $1") };
        let mut rows: Vec<(i64, String, String)> = on_either!(self, |connection| {
            let query = sqlx::query_as(sql).bind(status.map_or("", listing)).bind(after.created_at).bind(&after.code);
            query.bind(PAGE as i64 + 1).fetch_all(connection).await
        })?;
        let more = rows.len() > PAGE;
        rows.truncate(PAGE);
        let tables = rows.iter().filter_map(|(.., summary)| serde_json::from_str(summary).ok()).collect();
        let next = rows.pop().filter(|_| more).map(|(created_at, code, _)| Cursor { created_at, code }.to_string());
        Ok(TableList { tables, next })
    }

    /// Up to 1,000 tables, public or not, whose codes follow `after`.
    pub async fn all_tables(&self, after: &str) -> Result<Vec<StoredTable>, StoreError> {
        let sql = "SELECT code, summary, listing, used_at FROM tables WHERE code > $1 ORDER BY code LIMIT 1000";
        let rows: Vec<(String, String, Option<String>, i64)> =
            on_either!(self, |connection| sqlx::query_as(sql).bind(after).fetch_all(connection).await)?;
        let table = |(code, summary, listing, used_at): (String, String, Option<String>, i64)| StoredTable {
            code,
            summary: serde_json::from_str(&summary).ok(),
            listed: listing.is_some(),
            used_at: used_at as Millis,
        };
        Ok(rows.into_iter().map(table).collect())
    }

    /// Deletes a table with its games and chat, and says whether there was one.
    pub async fn delete(&self, code: TableCode) -> Result<bool, StoreError> {
        on_either!(self, |connection| {
            let done =
                sqlx::query("DELETE FROM tables WHERE code = $1").bind(code.as_str()).execute(connection).await?;
            Ok(done.rows_affected() > 0)
        })
    }

    /// Deletes the tables, started or never started, that have surely not been used since a time. Returns how many.
    pub async fn delete_unused(&self, started: bool, since: Millis) -> Result<u64, StoreError> {
        let sql = "DELETE FROM tables WHERE started = $1 AND used_at < $2
                   AND code IN (SELECT code FROM tables WHERE started = $1 AND used_at < $2 LIMIT $3)";
        let mut deleted = 0;
        loop {
            let batch = on_either!(self, |connection| {
                let query = sqlx::query(sql).bind(started).bind(since.saturating_sub(HOUR) as i64).bind(SWEEP_BATCH);
                Ok(query.execute(connection).await?.rows_affected())
            })?;
            if batch == 0 {
                return Ok(deleted);
            }
            deleted += batch;
            // SQLite has one writer at a time: let the moves in.
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        }
    }

    /// Takes tables that have not been used since a time off the public list. Their next change puts them back.
    pub async fn unlist_unused(&self, since: Millis) -> Result<(), StoreError> {
        let sql = "UPDATE tables SET listing = NULL WHERE listing IS NOT NULL AND used_at < $1";
        on_either!(self, |connection| sqlx::query(sql).bind(since as i64).execute(connection).await.map(drop))
    }

    /// Writes that a node is alive, which also proves that the store can be written. Returns the other living nodes.
    pub async fn roll_call(&self, node: Uuid) -> Result<Vec<Uuid>, StoreError> {
        // The database's clock, which every node shares.
        let now = if self.is_shared() { postgres::NOW } else { sqlite::NOW };
        let present = format!("INSERT INTO nodes VALUES ($1, {now}) ON CONFLICT (id) DO UPDATE SET seen_at = {now}");
        let living = format!("SELECT id FROM nodes WHERE id <> $1 AND seen_at > {now} - {NODE_LIFE} ORDER BY id");
        let id = node.to_string();
        let others: Vec<String> = on_either!(self, |connection| {
            sqlx::query(AssertSqlSafe(present)).bind(&id).execute(&mut *connection).await?;
            sqlx::query_scalar(AssertSqlSafe(living)).bind(&id).fetch_all(connection).await
        })?;
        Ok(others.iter().filter_map(|id| id.parse().ok()).collect())
    }

    /// Strikes a node off the roll, and with it those that died before a time.
    pub async fn strike_off(&self, node: Uuid, dead_since: Millis) -> Result<(), StoreError> {
        on_either!(self, |connection| {
            let query = sqlx::query("DELETE FROM nodes WHERE id = $1 OR seen_at < $2");
            query.bind(node.to_string()).bind(dead_since as i64).execute(connection).await.map(drop)
        })
    }
}
