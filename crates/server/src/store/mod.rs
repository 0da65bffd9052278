//! Where tables are kept: SQLite or PostgreSQL behind one seam.
//!
//! The store knows entries only as text. The SQL is shared, but for the few statements in [`sqlite`] and [`postgres`].

mod catalogue;
mod history;
mod open;
mod postgres;
mod queue;
mod sqlite;
mod writer;

use std::{sync::Arc, time::Duration};

use pegs_protocol::{TableCode, TableSummary};
use sqlx::{PgPool, SqlitePool};

pub use self::{
    catalogue::{Cursor, StoredTable},
    history::{Opening, Page},
    open::{Access, DatabaseUrl},
    writer::{Stored, Writer},
};
use crate::clock::Millis;

/// How long the database has to answer before it counts as away.
const STORE_TIMEOUT: Duration = Duration::from_secs(3);

/// A database with the current schema. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Store {
    pool: Pool,
    /// For commits alone, so that they never queue behind reads, and SQLite keeps its page cache from one to the next.
    committing: Pool,
    reads: Arc<queue::Queue>,
    /// Keeps a second server off a SQLite file for as long as it is held.
    _lock: Option<Arc<std::fs::File>>,
}

#[derive(Debug, Clone)]
enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// A table's next entry, and what else changes with it.
#[derive(Debug, Clone)]
pub struct Write {
    /// The table.
    pub code: TableCode,
    /// The entry's number; 1 creates the table.
    pub seq: u64,
    /// The entry.
    pub body: String,
    /// The number of the game that it deals.
    pub game: Option<u32>,
    /// The table's new row. The first entry must have one.
    pub heading: Option<TableRow>,
}

/// What is known of a table without replaying it.
#[derive(Debug, Clone)]
pub struct TableRow {
    /// What a list shows.
    pub summary: TableSummary,
    /// Whether the public list does.
    pub listed: bool,
    /// Whether a game was ever dealt.
    pub started: bool,
    /// When this was so.
    pub at: Millis,
}

/// The earlier name of [`TableRow`].
pub type Heading = TableRow;

/// A [`Write`] with the flags by which [`Store::opening`] finds its entry. Make one with `Append::from(write)`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Append {
    /// What is stored.
    pub write: Write,
    /// The table can be loaded from this entry on.
    pub checkpoint: bool,
    /// The entry is a line of chat.
    pub chat: bool,
}

impl From<Write> for Append {
    fn from(write: Write) -> Self {
        Self { write, checkpoint: false, chat: false }
    }
}

/// The database failed or didn't answer. A write may or may not have been stored.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// It said why.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// It said nothing.
    #[error("the database gave no answer in time")]
    TimedOut,
}

/// Runs the same code, which gives a `Result<_, sqlx::Error>`, on a connection to either database.
macro_rules! on_either {
    ($store:expr, |$connection:ident| $work:expr) => {
        match &$store.pool {
            $crate::store::Pool::Sqlite(pool) => $crate::store::on_either!(@ pool, $connection, $work),
            $crate::store::Pool::Postgres(pool) => $crate::store::on_either!(@ pool, $connection, $work),
        }
    };
    (@ $pool:ident, $connection:ident, $work:expr) => {
        async {
            let mut pooled = $pool.acquire().await?;
            let $connection = &mut *pooled;
            let answer = $crate::store::in_time(async { $work }).await;
            if answer.is_err() {
                // It may be dead, or halfway through a transaction.
                drop(pooled.detach());
            }
            answer
        }
        .await
    };
}
use on_either;

async fn in_time<T>(work: impl Future<Output = Result<T, sqlx::Error>>) -> Result<T, StoreError> {
    Ok(tokio::time::timeout(STORE_TIMEOUT, work).await.map_err(|_| StoreError::TimedOut)??)
}

impl Store {
    /// Whether other servers may be writing to the same tables.
    pub const fn is_shared(&self) -> bool {
        matches!(self.pool, Pool::Postgres(_))
    }

    /// Closes every connection, which folds SQLite's write-ahead log back into its file.
    pub async fn close(&self) {
        for pool in [&self.committing, &self.pool] {
            match pool {
                Pool::Sqlite(pool) => pool.close().await,
                Pool::Postgres(pool) => pool.close().await,
            }
        }
    }
}

impl Pool {
    /// A pool of one connection of its own to the same database.
    fn single(&self) -> Self {
        fn single<Db: sqlx::Database>(pool: &sqlx::Pool<Db>) -> sqlx::Pool<Db> {
            pool.options().clone().max_connections(1).connect_lazy_with((*pool.connect_options()).clone())
        }
        match self {
            Self::Sqlite(pool) => Self::Sqlite(single(pool)),
            Self::Postgres(pool) => Self::Postgres(single(pool)),
        }
    }
}
