//! What is peculiar to SQLite.

mod commit;
mod delete;
mod files;
mod history;

use std::{path::Path, sync::Arc, time::Duration};

use anyhow::{Context, bail};
use sqlx::{
    ConnectOptions, Connection, SqlitePool,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use self::files::{create_private, lock};
pub(super) use self::{
    commit::commit,
    delete::{delete_piece, empty_log},
    files::Files,
    history::{HISTORY, heads},
};
use super::{
    Access, Pool, STORE_TIMEOUT, Store,
    open::{SCHEMA_VERSION, Unusable, refuse_newer},
};

static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations/sqlite");

pub(super) const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

/// How long a statement waits for another process's lock.
const BUSY_TIMEOUT: Duration = Duration::from_millis(1500);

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
    refuse_newer(version, &MIGRATIONS)?;

    let lock = if access == Access::Maintain { None } else { Some(lock(path)?) };
    let durable = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    // Or deleted chat would stay readable in the file.
    let durable = durable.pragma("secure_delete", "on");
    let pool = SqlitePoolOptions::new().max_connections(4).acquire_timeout(STORE_TIMEOUT).test_before_acquire(false);
    // A long queue is usual after a restart, and no cause for a warning about each table.
    let pool = pool.acquire_slow_threshold(Duration::MAX).connect_with(durable).await?;
    // Without the lock an earlier release may be serving the file, and a backup must leave it as it is.
    if lock.is_some() {
        MIGRATIONS.run(&pool).await?;
    }
    if access == Access::Serve {
        // A read-only file opens without complaint.
        sqlx::query("DELETE FROM nodes").execute(&pool).await?;
        if let Err(error) = erase_unused_space(&pool).await {
            tracing::warn!(%error, "the database could not be compacted; what was deleted earlier may be readable in it");
        }
    }
    let Some(lock) = lock else { return Ok((pool, None)) };
    let files = Files::watch(path, lock, &pool).await?;
    Ok((pool, Some(Arc::new(files))))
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

impl Store {
    /// Copies a SQLite database, as of one moment, into a new file. A server may be using it meanwhile.
    pub async fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let Pool::Sqlite(pool) = &self.pool else { bail!("back up PostgreSQL with its own pg_dump") };
        if to.exists() {
            bail!("{} exists already; name a new file", to.display());
        }
        // Written under another name first, so that a backup cut short is never taken for a whole one.
        let partial = to.with_added_extension("partial");
        let copy = async {
            let file = create_private(&partial)?;
            file.set_len(0)?;
            sqlx::query("VACUUM INTO $1").bind(partial.to_str().context("its name isn't UTF-8")?).execute(pool).await?;
            file.sync_all()?;
            anyhow::Ok(std::fs::rename(&partial, to)?)
        };
        copy.await.map_err(|error| {
            std::fs::remove_file(&partial).ok();
            anyhow::anyhow!("can't write {}: {error}", to.display())
        })
    }
}
