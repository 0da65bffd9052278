//! What is peculiar to SQLite.

use std::{
    fs::{File, TryLockError},
    path::Path,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, bail};
use sqlx::{
    ConnectOptions, Connection, SqliteConnection, SqlitePool,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{
    Access, Append, Pool, STORE_TIMEOUT, Store,
    history::History,
    open::{SCHEMA_VERSION, Unusable, refuse_newer},
};

static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations/sqlite");

pub(super) const NOW: &str = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

/// Selects table `$1`'s entries by going back from the id `$last`, or else from its head, to the `seq` `$first`.
macro_rules! chain {
    ($last:literal, $first:literal) => {
        concat!(
            "WITH RECURSIVE chain AS (
                 SELECT * FROM entries WHERE id = coalesce(",
            $last,
            ", (SELECT entry FROM heads WHERE code = $1))
                 UNION ALL
                 SELECT entries.* FROM chain JOIN entries ON entries.id = chain.previous
                 WHERE entries.code = $1 AND entries.seq < chain.seq AND chain.seq > ",
            $first,
            "
             )
             SELECT seq, body FROM chain WHERE id IS NOT ",
            $last,
            " AND seq >= ",
            $first,
            " ORDER BY seq"
        )
    };
}

/// Defines `page` as the ids of table `$1`'s first `$2` entries from the `seq` `$first` on, which is `start.first`.
/// It goes back from the nearest indexed entry after them, or else from the head, and reads no bodies on the way.
macro_rules! with_page {
    ($first:literal, $select:literal) => {
        concat!(
            "WITH RECURSIVE start (first) AS MATERIALIZED (SELECT ",
            $first,
            "), chain AS (
                 SELECT id, previous, seq, first FROM start CROSS JOIN entries WHERE id = coalesce(
                     (SELECT id FROM entries WHERE code = $1 AND seq % 128 = 0 AND seq >= first + $2 - 1
                      ORDER BY seq LIMIT 1),
                     (SELECT entry FROM heads WHERE code = $1)
                 )
                 UNION ALL
                 SELECT entries.id, entries.previous, entries.seq, first
                 FROM chain JOIN entries ON entries.id = chain.previous
                 WHERE entries.code = $1 AND entries.seq < chain.seq AND chain.seq > first
             ), page AS (SELECT id, first FROM chain WHERE seq >= first ORDER BY seq LIMIT $2) ",
            $select
        )
    };
}

pub(super) const HISTORY: History = History {
    opening: with_page!(
        "max(coalesce((SELECT max(seq) FROM entries WHERE code = $1 AND checkpoint), 1),
             coalesce((SELECT seq FROM games WHERE code = $1 ORDER BY number DESC LIMIT 1), 1))",
        "SELECT first, seq, body FROM page CROSS JOIN entries USING (id)
         UNION ALL
         SELECT first, seq, body FROM start CROSS JOIN entries WHERE id IN (
             SELECT id FROM entries WHERE code = $1 AND chat AND seq < first ORDER BY seq DESC LIMIT $3
         )"
    ),
    page: with_page!("$3", "SELECT seq, body FROM page CROSS JOIN entries USING (id)"),
    latest: chain!("NULL", "coalesce((SELECT seq FROM games WHERE code = $1 ORDER BY number DESC LIMIT 1), $2)"),
    from: chain!("NULL", "$2"),
    game: chain!(
        "(SELECT entry FROM games WHERE code = $1 AND number = $2 + 1)",
        "(SELECT seq FROM games WHERE code = $1 AND number = $2)"
    ),
};

pub(super) async fn open(path: &Path, access: Access) -> anyhow::Result<(SqlitePool, Option<Arc<File>>)> {
    if access == Access::Serve && !path.exists() {
        create_private(path)?;
    } else if !path.exists() {
        bail!(Unusable::Missing);
    }
    let options =
        SqliteConnectOptions::new().filename(path).busy_timeout(STORE_TIMEOUT / 2).disable_statement_logging();
    let mut connection = options.connect().await?;
    let version = sqlx::query_scalar(SCHEMA_VERSION).fetch_one(&mut connection).await.unwrap_or(None);
    connection.close().await?;
    refuse_newer(version, &MIGRATIONS)?;

    let lock = if access == Access::Maintain { None } else { Some(Arc::new(lock(path)?)) };
    let durable = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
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
    }
    Ok((pool, lock))
}

/// The file holds every hand, so only its owner may read it.
fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Locks a file beside the database, since locks on the database itself would meddle with SQLite's own.
fn lock(path: &Path) -> anyhow::Result<File> {
    let file = create_private(&path.canonicalize()?.with_added_extension("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(Unusable::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Inserts a batch in one statement, and returns the codes of the tables whose entries went in.
pub(super) async fn insert_entries(connection: &mut SqliteConnection, batch: &[Append]) -> sqlx::Result<Vec<String>> {
    let rows: Vec<_> = batch
        .iter()
        .map(|Append { write, checkpoint, chat }| (write.code.as_str(), write.seq, &write.body, checkpoint, chat))
        .collect();
    sqlx::query_scalar(
        "INSERT INTO entries (previous, code, seq, body, checkpoint, chat)
         SELECT entry, code, seq + 1, value ->> 2, value ->> 3, value ->> 4 FROM json_each($1) CROSS JOIN heads
         WHERE code = value ->> 0 AND seq + 1 = value ->> 1 RETURNING code",
    )
    .bind(serde_json::json!(rows).to_string())
    .fetch_all(connection)
    .await
}

pub(super) async fn heads(connection: &mut SqliteConnection, codes: &[&str]) -> sqlx::Result<Vec<(String, i64)>> {
    sqlx::query_as("SELECT value, coalesce((SELECT seq FROM heads WHERE code = value), 0) FROM json_each($1)")
        .bind(serde_json::json!(codes).to_string())
        .fetch_all(connection)
        .await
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
