//! Circles. The store knows a circle, a result and standings only as text, and the SQL is the same for both databases.

mod catalogue;
mod results;

use pegs_protocol::{Status, TableCode, TableSummary, circle::CircleCode};
use sqlx::AssertSqlSafe;

pub(super) use self::results::{INSERT_RESULT, insert_result};
pub use self::{
    catalogue::ListedCircle,
    results::{NewResult, StoredResult},
};
use super::{Store, StoreError, on_either};
use crate::clock::{HOUR, Millis};

/// A circle's row, and how long its history is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredCircle {
    /// Rises with each change.
    pub revision: u64,
    /// The circle.
    pub body: String,
    /// The number of its latest result.
    pub games: u64,
}

impl Store {
    /// A circle, after giving any new results their numbers.
    pub async fn circle(&self, code: CircleCode) -> Result<Option<StoredCircle>, StoreError> {
        let sql = "SELECT revision, body, coalesce((SELECT max(number) FROM results WHERE circle = $1), 0),
                          EXISTS (SELECT 1 FROM results WHERE circle = $1 AND number IS NULL)
                   FROM circles WHERE code = $1";
        loop {
            let row: Option<(i64, String, i64, bool)> = on_either!(self, |connection| sqlx::query_as(sql)
                .bind(code.as_str())
                .fetch_optional(connection)
                .await)?;
            let Some((revision, body, games, has_new_results)) = row else { return Ok(None) };
            // While nothing can be written, the circle is shown without them.
            if !has_new_results || self.number_results(code).await.is_err() {
                return Ok(Some(StoredCircle { revision: revision as u64, body, games: games as u64 }));
            }
        }
    }

    /// Stores a circle's next `revision`, where 1 creates it. Says whether it did: someone else may have been first.
    pub async fn write_circle(
        &self,
        code: CircleCode,
        revision: u64,
        body: &str,
        sweep_at: Millis,
    ) -> Result<bool, StoreError> {
        let sql = match revision {
            1 => "INSERT INTO circles (code, revision, body, sweep_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            _ => "UPDATE circles SET revision = $2, body = $3, sweep_at = $4 WHERE code = $1 AND revision = $2 - 1",
        };
        on_either!(in self.maintaining(), |connection| {
            let query = sqlx::query(sql).bind(code.as_str()).bind(revision as i64).bind(body).bind(sweep_at as i64);
            Ok(query.execute(connection).await?.rows_affected() > 0)
        })
    }

    /// Each device that has had a circle's page open, and when it last did.
    pub async fn visits(&self, code: CircleCode) -> Result<Vec<(u64, Millis)>, StoreError> {
        let sql = "SELECT device, seen_at FROM visits WHERE circle = $1";
        let rows: Vec<(i64, i64)> =
            on_either!(self, |connection| sqlx::query_as(sql).bind(code.as_str()).fetch_all(connection).await)?;
        Ok(rows.into_iter().map(|(device, at)| (device as u64, at as Millis)).collect())
    }

    /// Notes that a device has a circle's page open.
    pub async fn note_visit(&self, code: CircleCode, device: u64, at: Millis) -> Result<(), StoreError> {
        let sql = "INSERT INTO visits SELECT code, $2, $3 FROM circles WHERE code = $1
                   ON CONFLICT (circle, device) DO UPDATE SET seen_at = $3";
        on_either!(in self.maintaining(), |connection| {
            sqlx::query(sql).bind(code.as_str()).bind(device as i64).bind(at as i64).execute(connection).await.map(drop)
        })
    }

    /// Those of these tables that exist, each with its status and a time after which it has surely not changed.
    pub async fn table_states(&self, codes: &[TableCode]) -> Result<Vec<(TableCode, Status, Millis)>, StoreError> {
        if codes.is_empty() {
            return Ok(Vec::new());
        }
        let places: Vec<String> = (1..=codes.len()).map(|place| format!("${place}")).collect();
        let sql = format!("SELECT summary, used_at FROM tables WHERE code IN ({})", places.join(", "));
        let rows: Vec<(String, i64)> = on_either!(self, |connection| {
            let query = codes.iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |query, code| query.bind(code.as_str()));
            query.fetch_all(connection).await
        })?;
        let state = |(summary, used_at): (String, i64)| {
            let summary: TableSummary = serde_json::from_str(&summary).ok()?;
            Some((summary.code, summary.status, used_at as Millis + HOUR))
        };
        Ok(rows.into_iter().filter_map(state).collect())
    }
}
