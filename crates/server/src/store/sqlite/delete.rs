//! Deleting from SQLite, whose one writer at a time may be a busy server in another process.

use std::time::Duration;

use sqlx::SqliteConnection;
use tokio::time::sleep;

use super::busy::{BUSY_TIMEOUT, set_busy_timeout};
use crate::store::dialect::{Deletion, MARK};

const PIECE_ENTRIES: i64 = 256;
/// SQLite's own waiting tries ever more rarely, and so misses the short gaps between a busy server's commits.
const RETRY: Duration = Duration::from_millis(1);
const SQLITE_BUSY: &str = "5";

/// Deletes a table's newest entries, or the whole table if few are left. From the first piece on, the `seq` of its head
/// is -1: it can't be read or written any more.
pub(in crate::store) async fn delete_piece(
    connection: &mut SqliteConnection,
    code: &str,
    unused_since: i64,
) -> sqlx::Result<Deletion> {
    set_busy_timeout(connection, Duration::ZERO).await?;
    while let Err(error) = sqlx::query("BEGIN IMMEDIATE").execute(&mut *connection).await {
        if error.as_database_error().and_then(|error| error.code()).is_none_or(|code| code != SQLITE_BUSY) {
            return Err(error);
        }
        sleep(RETRY).await;
    }
    set_busy_timeout(connection, BUSY_TIMEOUT).await?;
    let is_marked =
        sqlx::query(MARK).bind(code).bind(unused_since).execute(&mut *connection).await?.rows_affected() > 0;
    let progress = if is_marked { delete_newest(connection, code).await? } else { Deletion::Spared };
    sqlx::query("COMMIT").execute(connection).await.map(|_| progress)
}

async fn delete_newest(connection: &mut SqliteConnection, code: &str) -> sqlx::Result<Deletion> {
    let newest = "WITH RECURSIVE chain (id) AS (
                      SELECT entry FROM heads WHERE code = $1
                      UNION SELECT previous FROM chain JOIN entries USING (id) WHERE code = $1 LIMIT $2
                  )
                  SELECT id FROM chain WHERE id NOT NULL";
    let mut ids: Vec<i64> =
        sqlx::query_scalar(newest).bind(code).bind(PIECE_ENTRIES).fetch_all(&mut *connection).await?;
    if ids.len() < PIECE_ENTRIES as usize {
        sqlx::query("DELETE FROM tables WHERE code = $1").bind(code).execute(connection).await?;
        return Ok(Deletion::Deleted);
    }
    let move_head = sqlx::query("UPDATE heads SET seq = -1, entry = $2 WHERE code = $1");
    move_head.bind(code).bind(ids.pop()).execute(&mut *connection).await?;
    let delete = sqlx::query("DELETE FROM entries WHERE id IN (SELECT value FROM json_each($1))");
    delete.bind(serde_json::json!(ids).to_string()).execute(connection).await.map(|_| Deletion::Partly)
}

/// Folds the write-ahead log into the file and empties it, since both still hold pages from before a deletion.
/// Says whether it could: a long read, such as a backup, prevents it. Those pages are then overwritten as the server goes
/// on writing.
pub(in crate::store) async fn empty_log(connection: &mut SqliteConnection) -> sqlx::Result<bool> {
    set_busy_timeout(connection, Duration::ZERO).await?;
    let is_busy: bool = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *connection).await?;
    set_busy_timeout(connection, BUSY_TIMEOUT).await.map(|()| !is_busy)
}
