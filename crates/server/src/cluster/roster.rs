//! Which other nodes are alive, and whether all of them can be heard.
//!
//! Silence on NATS can't tell a dead node from one that is cut off, so the store lists the living ones.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::news::{LocalTables, REVIEW_EVERY};
use crate::{lock, store::Store};

pub(super) const HEARTBEAT: Duration = Duration::from_millis(200);
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(2);
const ROLL_CALL_EVERY: Duration = Duration::from_millis(500);
/// Longer than nodes differ in noticing that the store has gone, or has come back.
const CUT_OFF_TIMEOUT: Duration = Duration::from_secs(5);

/// What a node says of itself.
#[derive(Serialize, Deserialize)]
pub(super) struct Heartbeat {
    node: Uuid,
    can_store: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Roster {
    /// The nodes that can be heard, in order.
    pub(crate) others: Vec<Uuid>,
    /// No living node is missing from them, so whoever is not known to be connected is not.
    pub(crate) complete: bool,
}

impl Default for Roster {
    fn default() -> Self {
        Self { others: Vec::new(), complete: true }
    }
}

#[derive(Default)]
pub(super) struct Peers {
    heartbeats: HashMap<Uuid, (Heartbeat, Instant)>,
    /// Whether this node's latest roll call went through.
    can_store: bool,
    pub(super) roster: Roster,
}

impl Peers {
    pub(super) const fn heartbeat(&self, node: Uuid) -> Heartbeat {
        Heartbeat { node, can_store: self.can_store }
    }

    pub(super) fn heard(&mut self, heartbeat: Heartbeat) {
        self.heartbeats.insert(heartbeat.node, (heartbeat, Instant::now()));
    }

    /// Whether this node can't reach the store, though another can.
    fn is_cut_off(&self) -> bool {
        !self.can_store && self.heartbeats.values().any(|(heartbeat, _)| heartbeat.can_store)
    }

    /// Returns whether the roster has changed.
    fn update(&mut self, living: &[Uuid]) -> bool {
        self.heartbeats.retain(|_, (_, at)| at.elapsed() < HEARTBEAT_TIMEOUT);
        let mut others: Vec<Uuid> = self.heartbeats.keys().copied().collect();
        others.sort_unstable();
        let roster = Roster { complete: living.iter().all(|node| others.contains(node)), others };
        std::mem::replace(&mut self.roster, roster) != self.roster
    }
}

pub(super) async fn start(
    node: Uuid,
    peers: Arc<Mutex<Peers>>,
    store: Store,
    tables: Arc<dyn LocalTables>,
    stopping: CancellationToken,
) {
    let living = store.roll_call(node).await.unwrap_or_default();
    lock(&peers).update(&living);
    tokio::spawn(keep_up_to_date(node, peers, store, tables, stopping, living));
}

async fn keep_up_to_date(
    node: Uuid,
    peers: Arc<Mutex<Peers>>,
    store: Store,
    tables: Arc<dyn LocalTables>,
    stopping: CancellationToken,
    mut living: Vec<Uuid>,
) {
    let [mut reviewed, mut trust_from, mut last_in_touch] = [Instant::now(); 3];
    while !stopping.is_cancelled() {
        let called = store.roll_call(node).await;
        lock(&peers).can_store = called.is_ok();
        match called {
            Ok(nodes) if Instant::now() >= trust_from => living = nodes,
            Ok(_) => {}
            // After an outage the others need a moment to get back on the roll.
            Err(_) => trust_from = Instant::now() + HEARTBEAT_TIMEOUT,
        }
        let changed = lock(&peers).update(&living);
        if changed || !living.is_empty() && reviewed.elapsed() >= REVIEW_EVERY {
            tables.review_presence();
            reviewed = Instant::now();
        }
        if !lock(&peers).is_cut_off() {
            last_in_touch = Instant::now();
        } else if last_in_touch.elapsed() >= CUT_OFF_TIMEOUT {
            // An open socket would never move by itself.
            tracing::warn!("other nodes can reach the database; sending them this one's players");
            tables.disconnect_everyone().await;
            last_in_touch = Instant::now();
        }
        sleep(ROLL_CALL_EVERY).await;
    }
}
