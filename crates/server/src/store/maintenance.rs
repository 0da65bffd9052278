//! Writes other than commits. On SQLite a second connection would starve while commits hold the lock, so these borrow
//! the committer's.

use tokio::{
    sync::{Notify, Semaphore, SemaphorePermit},
    time::timeout,
};

use super::{Pool, STORE_TIMEOUT, Store};

/// How those writes take turns with the commits.
#[derive(Debug)]
pub(super) struct Turns {
    /// One at a time asks for the connection, so a move waits for one of them at most.
    asking: Semaphore,
    /// Tells the committer to give the connection back now.
    pub(super) wanted: Notify,
}

impl Default for Turns {
    fn default() -> Self {
        Self { asking: Semaphore::new(1), wanted: Notify::new() }
    }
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
    pub(super) async fn maintaining(&self) -> Maintaining<'_> {
        if self.is_shared() {
            return Maintaining { pool: &self.pool, _turn: None };
        }
        // If the database is stuck, each write fails by its own wait, and not after all those before it.
        let turn = timeout(STORE_TIMEOUT, self.turns.asking.acquire()).await.ok().and_then(Result::ok);
        self.turns.wanted.notify_one();
        Maintaining { pool: &self.committing, _turn: turn }
    }
}
