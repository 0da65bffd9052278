//! Deleting tables, a piece at a time, so that a large one holds up no other.

use std::time::Duration;

use pegs_protocol::TableCode;
use tokio::time::{Instant, sleep};

use super::{Pool, Store, StoreError, dialect::Deletion, on_either, postgres, sqlite};
use crate::clock::{HOUR, Millis};

/// How long, and how often, emptying SQLite's log is tried while someone reads it.
const EMPTY_LOG_FOR: Duration = Duration::from_millis(1500);
const EMPTY_LOG_EVERY: Duration = Duration::from_millis(20);

impl Store {
    /// Deletes a table with its games and chat, and says whether there was one.
    pub async fn delete(&self, code: TableCode) -> Result<bool, StoreError> {
        let deleted = self.delete_in_pieces(code.as_str(), i64::MAX).await?;
        if deleted {
            self.finish_deleting().await?;
        }
        Ok(deleted)
    }

    /// Deletes the tables, started or never started, that have surely not been used since a time. Returns how many.
    pub async fn delete_unused(&self, started: bool, since: Millis) -> Result<u64, StoreError> {
        let sql = "SELECT code FROM tables WHERE started = $1 AND used_at < $2 LIMIT 100";
        let (since, mut deleted) = (since.saturating_sub(HOUR) as i64, 0);
        loop {
            let codes: Vec<String> = on_either!(self, |connection| sqlx::query_scalar(sql)
                .bind(started)
                .bind(since)
                .fetch_all(connection)
                .await)?;
            if codes.is_empty() {
                break;
            }
            for code in codes {
                deleted += u64::from(self.delete_in_pieces(&code, since).await?);
            }
        }
        if deleted > 0 {
            self.finish_deleting().await?;
        }
        Ok(deleted)
    }

    /// A number that rises after tables are deleted, so that nodes need not ask after each of theirs. PostgreSQL only.
    pub(crate) async fn deletions(&self) -> Result<i64, StoreError> {
        let sql = "SELECT last_value + is_called::int FROM deletions";
        on_either!(self, |connection| sqlx::query_scalar(sql).fetch_one(connection).await)
    }

    async fn delete_in_pieces(&self, code: &str, mut unused_since: i64) -> Result<bool, StoreError> {
        loop {
            let began = Instant::now();
            let progress = match self.maintaining().await.pool() {
                Pool::Sqlite(pool) => {
                    on_either!(@ pool, connection, sqlite::delete_piece(connection, code, unused_since).await)
                }
                Pool::Postgres(pool) => {
                    on_either!(@ pool, connection, postgres::delete_piece(connection, code, unused_since).await)
                }
            }?;
            // Leaves the database to the moves for at least half of the time.
            sleep(began.elapsed()).await;
            match progress {
                Deletion::Spared => return Ok(false),
                Deletion::Deleted => return Ok(true),
                Deletion::Partly => unused_since = i64::MAX,
            }
        }
    }

    /// Empties SQLite's log, or tells PostgreSQL's other nodes that tables were deleted. A backup can keep the log from
    /// being emptied, so this tries repeatedly and lets moves be stored in between.
    pub(super) async fn finish_deleting(&self) -> Result<(), StoreError> {
        let began = Instant::now();
        loop {
            let is_done = match self.maintaining().await.pool() {
                Pool::Sqlite(pool) => on_either!(@ pool, connection, sqlite::empty_log(connection).await),
                Pool::Postgres(pool) => {
                    on_either!(@ pool, connection, sqlx::query("SELECT nextval('deletions')").execute(connection).await.map(|_| true))
                }
            }?;
            if is_done || began.elapsed() > EMPTY_LOG_FOR {
                return Ok(());
            }
            sleep(EMPTY_LOG_EVERY).await;
        }
    }
}
