//! What is peculiar to SQLite.

mod busy;
mod commit;
mod delete;
mod files;
mod history;

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::bail;
use sqlx::{
    ConnectOptions, Connection, SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use self::{busy::BUSY_TIMEOUT, files::lock};
pub(super) use self::{
    commit::commit,
    delete::{delete_piece, empty_log},
    files::{Files, create_private},
    history::{HISTORY, heads},
};
use super::{
    Access, STORE_TIMEOUT, migrations,
    schema::{SCHEMA_VERSION, Unusable, refuse_newer},
};

pub(super) const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

pub(super) async fn open(path: &Path, access: Access) -> anyhow::Result<(SqlitePool, Option<Arc<Files>>)> {
    if access == Access::Serve && !path.exists() {
        create_private(path)?;
    } else if !path.exists() {
        bail!(Unusable::Missing);
    }
    let options = SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT).disable_statement_logging();
    let mut connection = options.connect().await?;
    let version = sqlx::query_scalar(SCHEMA_VERSION).fetch_one(&mut connection).await.unwrap_or(None);
    connection.close().await?;
    let migrations = migrations::sqlite();
    refuse_newer(version, &migrations)?;

    let lock = if access == Access::Maintain { None } else { Some(lock(path)?) };
    let durable = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    // Without this, deleted chat would stay readable in the file.
    let durable = durable.pragma("secure_delete", "on");
    let pool = SqlitePoolOptions::new().max_connections(4).acquire_timeout(STORE_TIMEOUT).test_before_acquire(false);
    // A long queue is usual after a restart, and no cause for a warning about each table.
    let pool = pool.acquire_slow_threshold(Duration::MAX).connect_with(durable).await?;
    // Without the lock an earlier release may be serving the file, and a backup must leave it as it is.
    if lock.is_some() {
        migrations.run(&pool).await?;
    }
    if access == Access::Serve {
        // A read-only file opens without complaint, so this write finds that out at the start.
        sqlx::query("DELETE FROM nodes").execute(&pool).await?;
        if let Err(error) = erase_unused_space(&pool).await {
            tracing::warn!(%error, "the database could not be compacted; what was deleted earlier may be readable in it");
        }
    }
    let Some(lock) = lock else { return Ok((pool, None)) };
    let files = Files::watch(path, lock, &pool).await?;
    Ok((pool, Some(Arc::new(files))))
}

/// A pool of one connection, for commits.
pub(super) fn committing(pool: &SqlitePool) -> SqlitePool {
    pool.options().clone().max_connections(1).connect_lazy_with((*pool.connect_options()).clone())
}

/// Release 0.1.0 wrote without `secure_delete`, so a file's unused space may hold copies of anything. `user_version` is set
/// only once that is erased, so that the next start finishes an erasure that was cut short.
async fn erase_unused_space(pool: &SqlitePool) -> sqlx::Result<()> {
    let mut connection = pool.acquire().await?;
    if sqlx::query_scalar::<_, i64>("PRAGMA user_version").fetch_one(&mut *connection).await? == 0 {
        sqlx::raw_sql("VACUUM").execute(&mut *connection).await?;
        if empty_log(&mut connection).await? {
            sqlx::raw_sql("PRAGMA user_version = 1").execute(&mut *connection).await?;
        }
    }
    Ok(())
}
