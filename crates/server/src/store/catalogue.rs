//! The lists of tables.

use std::{fmt, str::FromStr};

use pegs_protocol::{Error, PublicTables, Status, TableCode, TableList, TableSummary};
use sqlx::AssertSqlSafe;

use super::{Store, StoreError, on_either, rows::listing};
use crate::clock::Millis;

const PAGE: usize = 50;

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

impl Store {
    /// A page of the public list, newest first.
    pub async fn public_tables(&self, status: Option<Status>, after: &Cursor) -> Result<TableList, StoreError> {
        let PublicTables { tables, next } = self.listed_tables(status, after).await?;
        Ok(TableList { tables: tables.into_iter().map(|table| table.summary).collect(), next })
    }

    /// As [`public_tables`](Self::public_tables), with their sheets.
    pub(crate) async fn listed_tables(
        &self,
        status: Option<Status>,
        after: &Cursor,
    ) -> Result<PublicTables, StoreError> {
        self.list(status, after, "").await
    }

    /// As [`listed_tables`](Self::listed_tables), of these tables only.
    pub(crate) async fn public_tables_among(
        &self,
        codes: impl Iterator<Item = TableCode>,
        status: Option<Status>,
        after: &Cursor,
    ) -> Result<PublicTables, StoreError> {
        // A code is letters and digits. The two databases have no common way to bind a list.
        let quoted: String = codes.map(|code| format!(",'{code}'")).collect();
        self.list(status, after, &format!("AND code IN (''{quoted})")).await
    }

    async fn list(&self, status: Option<Status>, after: &Cursor, only: &str) -> Result<PublicTables, StoreError> {
        let is = if status.is_some() { "=" } else { "<>" };
        let sql = format!(
            "SELECT created_at, code, summary FROM tables WHERE listing IS NOT NULL AND listing {is} $1 {only}
             AND (created_at, code) < ($2, $3) ORDER BY created_at DESC, code DESC LIMIT $4"
        );
        let mut rows: Vec<(i64, String, String)> = on_either!(self, |connection| {
            let query = sqlx::query_as(AssertSqlSafe(sql)).persistent(only.is_empty());
            let query = query.bind(status.map_or("", listing)).bind(after.created_at).bind(&after.code);
            query.bind(PAGE as i64 + 1).fetch_all(connection).await
        })?;
        let more = rows.len() > PAGE;
        rows.truncate(PAGE);
        let tables = rows.iter().filter_map(|(.., summary)| serde_json::from_str(summary).ok()).collect();
        let next = rows.pop().filter(|_| more).map(|(created_at, code, _)| Cursor { created_at, code }.to_string());
        Ok(PublicTables { tables, next })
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

    /// Takes tables that have not been used since a time off the public list. Their next change puts them back.
    pub async fn unlist_unused(&self, since: Millis) -> Result<(), StoreError> {
        let sql = "UPDATE tables SET listing = NULL WHERE listing IS NOT NULL AND used_at < $1";
        on_either!(in self.maintaining().await.pool(), |connection| sqlx::query(sql).bind(since as i64).execute(connection).await.map(drop))
    }
}
