//! Where tables are kept: SQLite or PostgreSQL behind one seam.
//!
//! The store knows entries only as text. The SQL is shared, but for what is in `sqlite` and `postgres`.

mod catalogue;
mod circles;
mod committer;
mod delete;
mod history;
mod maintenance;
mod nodes;
mod open;
mod pacing;
mod play;
mod postgres;
mod push;
mod queue;
mod reports;
mod reviews;
mod sqlite;
mod write;
mod writer;

use std::{sync::Arc, time::Duration};

use sqlx::{PgPool, SqlitePool};

pub use self::{
    catalogue::{Cursor, StoredTable},
    circles::{ListedCircle, NewResult, StoredCircle, StoredResult},
    history::{Opening, Page},
    open::{Access, DatabaseUrl},
    write::{Append, Heading, TableRow, Write},
    writer::{Stored, Writer},
};
pub(crate) use self::{
    circles::{CircleRow, Founding, Head},
    play::{PlayTable, Stage},
    push::{Place, StoredSubscription},
    reports::Report,
};

/// How long the database has to answer before it counts as away.
const STORE_TIMEOUT: Duration = Duration::from_secs(3);

/// A database with the current schema. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Store {
    pool: Pool,
    /// For commits alone, so that they never queue behind reads, and SQLite keeps its page cache from one to the next.
    committing: Pool,
    reads: Arc<queue::Queue>,
    turns: Arc<maintenance::Turns>,
    /// SQLite's, if this process has the database to itself.
    files: Option<Arc<sqlite::Files>>,
}

#[derive(Debug, Clone)]
enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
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
        $crate::store::on_either!(in &$store.pool, |$connection| $work)
    };
    (in $pool:expr, |$connection:ident| $work:expr) => {
        match $pool {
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
        if let Some(files) = &self.files {
            files.close().await;
        }
    }

    fn check_files(&self) -> anyhow::Result<()> {
        self.files.as_ref().map_or(Ok(()), |files| files.check())
    }
}

impl Pool {
    /// A pool of one connection of its own to the same database.
    fn committing(&self) -> Self {
        match self {
            Self::Sqlite(pool) => Self::Sqlite(
                pool.options().clone().max_connections(1).connect_lazy_with((*pool.connect_options()).clone()),
            ),
            Self::Postgres(pool) => Self::Postgres(postgres::committing(pool)),
        }
    }
}

impl From<StoreError> for pegs_protocol::Error {
    /// The writer and the poll report an outage once, so each request need not.
    fn from(error: StoreError) -> Self {
        tracing::debug!(%error, "a request found the database away");
        Self::unavailable()
    }
}
