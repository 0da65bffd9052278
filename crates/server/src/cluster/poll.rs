//! Asking the store how far the tables in memory have got.
//!
//! A shared table is polled even while NATS is up, since a node can die between a commit and its announcement. The
//! others are polled rarely, and after a deletion.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{Instant, sleep};

use super::{news::LocalTables, peers::Peers};
use crate::{
    lock,
    store::{Store, StoreError},
};

const SHARED_EVERY: Duration = Duration::from_millis(750);
/// Finds what a node wrote that died before it was heard of at all.
const ALL_EVERY: Duration = Duration::from_secs(30);
/// On SQLite there is nothing to find but tables that the host has deleted.
const ON_SQLITE_EVERY: Duration = Duration::from_secs(5);
const TABLES_AT_ONCE: usize = 1000;

pub(super) async fn run(store: Store, peers: Arc<Mutex<Peers>>, tables: Arc<dyn LocalTables>) {
    let every = if store.is_shared() { SHARED_EVERY } else { ON_SQLITE_EVERY };
    let mut poll = Poll { store, peers, tables, polled_all: None };
    let mut failing = false;
    loop {
        let polled = poll.once().await;
        if let (Err(error), false) = (&polled, failing) {
            tracing::error!(%error, "the database can't be read");
        }
        failing = polled.is_err();
        sleep(every).await;
    }
}

struct Poll {
    store: Store,
    peers: Arc<Mutex<Peers>>,
    tables: Arc<dyn LocalTables>,
    /// When every table was last polled, and the count of deletions just before.
    polled_all: Option<(Instant, i64)>,
}

impl Poll {
    async fn once(&mut self) -> Result<(), StoreError> {
        let deletions = if self.store.is_shared() { Some(self.store.deletions().await?) } else { None };
        let only_shared =
            self.polled_all.is_some_and(|(at, before)| at.elapsed() < ALL_EVERY && deletions == Some(before));
        let mut codes = self.tables.codes();
        if only_shared {
            codes = lock(&self.peers).shared(codes);
        }
        for codes in codes.chunks(TABLES_AT_ONCE) {
            for (code, head) in self.store.heads(codes).await? {
                self.tables.polled(code, head);
            }
        }
        if !only_shared {
            self.polled_all = deletions.map(|deletions| (Instant::now(), deletions));
        }
        Ok(())
    }
}
