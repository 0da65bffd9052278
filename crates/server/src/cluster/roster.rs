//! Which other nodes are alive, and whether all of them can be heard.
//!
//! Silence on NATS can't tell a dead node from one that is cut off, so the store keeps the roll of the living.

use std::{collections::HashMap, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::REVIEW_EVERY;
use crate::{lock, node::Node};

pub(super) const HEARTBEAT: Duration = Duration::from_millis(200);
const SILENCE: Duration = Duration::from_secs(2);
const ROLL_CALL_EVERY: Duration = Duration::from_millis(500);
/// Longer than nodes differ in noticing that the store has gone, or has come back.
const STRANDED: Duration = Duration::from_secs(5);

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
pub(super) struct Roll {
    heartbeats: HashMap<Uuid, (Heartbeat, Instant)>,
    /// Whether this node's latest roll call went through.
    can_store: bool,
    pub(super) roster: Roster,
}

impl Roll {
    pub(super) const fn heartbeat(&self, node: Uuid) -> Heartbeat {
        Heartbeat { node, can_store: self.can_store }
    }

    pub(super) fn heard(&mut self, heartbeat: Heartbeat) {
        self.heartbeats.insert(heartbeat.node, (heartbeat, Instant::now()));
    }

    /// Whether this node can't reach the store, though another can.
    fn is_stranded(&self) -> bool {
        !self.can_store && self.heartbeats.values().any(|(heartbeat, _)| heartbeat.can_store)
    }

    /// Returns whether the roster has changed.
    fn update(&mut self, living: &[Uuid]) -> bool {
        self.heartbeats.retain(|_, (_, at)| at.elapsed() < SILENCE);
        let mut others: Vec<Uuid> = self.heartbeats.keys().copied().collect();
        others.sort_unstable();
        let roster = Roster { complete: living.iter().all(|node| others.contains(node)), others };
        std::mem::replace(&mut self.roster, roster) != self.roster
    }
}

pub(super) async fn start(node: &Arc<Node>) {
    if node.options.nats.is_some() {
        // Long enough to hear, and be heard by, every other node before going on the roll.
        sleep(HEARTBEAT * 3 / 2).await;
    }
    let living = node.store.roll_call(node.cluster.id).await.unwrap_or_default();
    lock(&node.cluster.roll).update(&living);
    tokio::spawn(keep(node.clone(), living));
}

async fn keep(node: Arc<Node>, mut living: Vec<Uuid>) {
    let [mut reviewed, mut trust_from, mut not_stranded] = [Instant::now(); 3];
    while !node.is_draining() {
        let called = node.store.roll_call(node.cluster.id).await;
        lock(&node.cluster.roll).can_store = called.is_ok();
        match called {
            Ok(nodes) if Instant::now() >= trust_from => living = nodes,
            Ok(_) => {}
            // After an outage the others need a moment to get back on the roll.
            Err(_) => trust_from = Instant::now() + SILENCE,
        }
        let changed = lock(&node.cluster.roll).update(&living);
        if changed || !living.is_empty() && reviewed.elapsed() >= REVIEW_EVERY {
            node.hall.review_presence();
            reviewed = Instant::now();
        }
        if !lock(&node.cluster.roll).is_stranded() {
            not_stranded = Instant::now();
        } else if not_stranded.elapsed() >= STRANDED {
            // An open socket would never move by itself.
            tracing::warn!("other nodes can reach the database; sending them this one's players");
            node.hall.dismiss_everyone().await;
            not_stranded = Instant::now();
        }
        sleep(ROLL_CALL_EVERY).await;
    }
}
