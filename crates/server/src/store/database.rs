//! An open database, and which connection each kind of query gets.

use std::sync::Arc;

use tokio::{
    sync::{Notify, Semaphore, SemaphorePermit, futures::Notified},
    time::timeout,
};

use super::{Pool, STORE_TIMEOUT, postgres, queue::ReadQueue, sqlite};

/// A database with the current schema. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Store {
    pool: Pool,
    /// One connection for commits, so that they never queue behind reads, and SQLite keeps its page cache between them.
    committing: Pool,
    reads: Arc<ReadQueue>,
    borrowers: Arc<Borrowers>,
    /// SQLite's files, if this process has the database to itself.
    files: Option<Arc<sqlite::Files>>,
}

/// The writes other than commits. On SQLite they borrow the commits' connection, because a second connection would
/// starve while commits hold the lock.
#[derive(Debug)]
struct Borrowers {
    /// Only one asks for the connection at a time, so a move waits for one of them at most.
    asking: Semaphore,
    /// Tells the committer to give the connection back now.
    wanted: Notify,
}

/// The pool to write through, for as long as this is held.
pub(super) struct Maintaining<'a> {
    pool: &'a Pool,
    _turn: Option<SemaphorePermit<'a>>,
}

impl Maintaining<'_> {
    pub(super) const fn pool(&self) -> &Pool {
        self.pool
    }
}

impl Store {
    pub(super) fn new(pool: Pool, files: Option<Arc<sqlite::Files>>) -> Self {
        let committing = match &pool {
            Pool::Sqlite(pool) => Pool::Sqlite(sqlite::committing(pool)),
            Pool::Postgres(pool) => Pool::Postgres(postgres::committing(pool)),
        };
        let borrowers = Arc::new(Borrowers { asking: Semaphore::new(1), wanted: Notify::new() });
        Self { pool, committing, reads: Arc::default(), borrowers, files }
    }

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

    /// The pool for reads.
    pub(super) const fn pool(&self) -> &Pool {
        &self.pool
    }

    pub(super) fn reads(&self) -> &ReadQueue {
        &self.reads
    }

    /// The pool for commits.
    pub(super) const fn committing(&self) -> &Pool {
        &self.committing
    }

    /// The pool for any write other than a commit.
    pub(super) async fn maintaining(&self) -> Maintaining<'_> {
        if self.is_shared() {
            return Maintaining { pool: &self.pool, _turn: None };
        }
        // The wait for a turn is bounded, so that on a stuck database the writes fail side by side and not one by one.
        let turn = timeout(STORE_TIMEOUT, self.borrowers.asking.acquire()).await.ok().and_then(Result::ok);
        self.borrowers.wanted.notify_one();
        Maintaining { pool: &self.committing, _turn: turn }
    }

    /// Completes when another write wants to borrow the commits' connection.
    pub(super) fn connection_wanted(&self) -> Notified<'_> {
        self.borrowers.wanted.notified()
    }

    /// Fails if SQLite's files have been deleted or replaced.
    pub(super) fn check_files(&self) -> anyhow::Result<()> {
        self.files.as_ref().map_or(Ok(()), |files| files.check())
    }
}
