//! Keeping the roster up to date, and acting on it.
//!
//! Silence on NATS can't tell a dead node from one that is cut off, so the store lists the living ones.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::{
    activity::ActiveTables,
    news::{LocalTables, REVIEW_EVERY},
    peers::{HEARTBEAT_TIMEOUT, Peers},
};
use crate::{
    lock,
    store::{Store, StoreError},
};

const ROLL_CALL_EVERY: Duration = Duration::from_millis(500);
/// Longer than nodes differ in noticing that the store has gone, or has come back.
const CUT_OFF_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct RosterTask {
    pub(super) node: Uuid,
    pub(super) peers: Arc<Mutex<Peers>>,
    pub(super) active: Arc<ActiveTables>,
    pub(super) store: Store,
    pub(super) tables: Arc<dyn LocalTables>,
}

impl RosterTask {
    pub(super) async fn start(self, stopping: CancellationToken) {
        let living = self.roll_call().await.unwrap_or_default();
        lock(&self.peers).update(&living);
        tokio::spawn(self.run(living, stopping));
    }

    /// A node without tables matters to no other, so an idle one writes nothing.
    async fn roll_call(&self) -> Result<Vec<Uuid>, StoreError> {
        if self.tables.is_empty() {
            self.store.other_nodes(self.node).await
        } else {
            self.store.roll_call(self.node).await
        }
    }

    async fn run(self, mut living: Vec<Uuid>, stopping: CancellationToken) {
        let [mut reviewed, mut trust_from, mut last_in_touch] = [Instant::now(); 3];
        while !stopping.is_cancelled() {
            let called = self.roll_call().await;
            lock(&self.peers).can_store = called.is_ok();
            if called.is_ok() {
                self.active.share(&self.store).await;
            }
            match called {
                Ok(nodes) if Instant::now() >= trust_from => living = nodes,
                Ok(_) => {}
                // After an outage the others need a moment to get back on the list.
                Err(_) => trust_from = Instant::now() + HEARTBEAT_TIMEOUT,
            }
            if lock(&self.peers).update(&living) || reviewed.elapsed() >= REVIEW_EVERY {
                let codes = self.tables.codes();
                let shared = lock(&self.peers).shared(codes);
                self.tables.review_presence(&shared);
                lock(&self.peers).sharing.forget_silent();
                reviewed = Instant::now();
            }
            if !lock(&self.peers).is_cut_off() {
                last_in_touch = Instant::now();
            } else if last_in_touch.elapsed() >= CUT_OFF_TIMEOUT {
                // A client with an open socket would never try another node by itself.
                tracing::warn!("other nodes can reach the database; sending them this one's players");
                self.tables.disconnect_everyone().await;
                last_in_touch = Instant::now();
            }
            sleep(ROLL_CALL_EVERY).await;
        }
    }
}
