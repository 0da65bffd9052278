//! Reading and writing a circle's row, and noting who has its page open.

use pegs_protocol::circle::CircleCode;

use crate::{
    clock::Millis,
    store::{CircleRow, Store, StoreError, on_either, rows::write_circle},
};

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

/// All of a circle's row but the circle itself.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Head {
    pub(crate) revision: u64,
    pub(crate) games: u64,
}

impl Store {
    /// A circle, after giving any new results their numbers.
    pub async fn circle(&self, code: CircleCode) -> Result<Option<StoredCircle>, StoreError> {
        let Some(Head { games, .. }) = self.circle_head(code).await? else { return Ok(None) };
        Ok(self.circle_body(code).await?.map(|(revision, body)| StoredCircle { revision, body, games }))
    }

    /// As [`circle`](Self::circle) without the body, for a caller who may have this revision in memory.
    pub(crate) async fn circle_head(&self, code: CircleCode) -> Result<Option<Head>, StoreError> {
        let sql = "SELECT revision, coalesce((SELECT max(number) FROM results WHERE circle = $1), 0),
                          EXISTS (SELECT 1 FROM results WHERE circle = $1 AND number IS NULL)
                   FROM circles WHERE code = $1";
        loop {
            let row: Option<(i64, i64, bool)> = on_either!(self, |connection| sqlx::query_as(sql)
                .bind(code.as_str())
                .fetch_optional(connection)
                .await)?;
            let Some((revision, games, has_new_results)) = row else { return Ok(None) };
            // While nothing can be written, the circle is shown without its new results.
            if !has_new_results || self.number_results(code).await.is_err() {
                return Ok(Some(Head { revision: revision as u64, games: games as u64 }));
            }
        }
    }

    /// A circle's latest revision, and its text.
    pub(crate) async fn circle_body(&self, code: CircleCode) -> Result<Option<(u64, String)>, StoreError> {
        let sql = "SELECT revision, body FROM circles WHERE code = $1";
        let row: Option<(i64, String)> =
            on_either!(self, |connection| sqlx::query_as(sql).bind(code.as_str()).fetch_optional(connection).await)?;
        Ok(row.map(|(revision, body)| (revision as u64, body)))
    }

    /// Stores a circle's next `revision`, where 1 creates it. Says whether it did: someone else may have been first.
    /// The next sweep sees whether it has anything to purge.
    pub async fn write_circle(
        &self,
        code: CircleCode,
        revision: u64,
        body: &str,
        sweep_at: Millis,
    ) -> Result<bool, StoreError> {
        self.write_circle_row(&CircleRow { code, revision, body: body.to_owned(), sweep_at, purge_at: Some(0) }).await
    }

    pub(crate) async fn write_circle_row(&self, row: &CircleRow) -> Result<bool, StoreError> {
        on_either!(in self.maintaining().await.pool(), |connection| {
            Ok(write_circle!(row).execute(connection).await?.rows_affected() > 0)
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
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(sql).bind(code.as_str()).bind(device as i64).bind(at as i64).execute(connection).await.map(drop)
        })
    }
}
