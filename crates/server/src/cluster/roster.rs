//! Which other nodes are alive, and whether all of them can be heard.
//!
//! Silence on NATS can't tell a dead node from one that is cut off, so the store keeps the roll of the living.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::REVIEW_EVERY;
use crate::{lock, node::Node};

pub(super) const HEARTBEAT: Duration = Duration::from_millis(200);
const SILENCE: Duration = Duration::from_secs(2);
const ROLL_CALL_EVERY: Duration = Duration::from_millis(500);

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
    heartbeats: HashMap<Uuid, Instant>,
    pub(super) roster: Roster,
}

impl Roll {
    pub(super) fn heard(&mut self, node: Uuid) {
        self.heartbeats.insert(node, Instant::now());
    }

    /// Returns whether the roster has changed.
    fn update(&mut self, living: &[Uuid]) -> bool {
        self.heartbeats.retain(|_, at| at.elapsed() < SILENCE);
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
    let mut living = node.store.roll_call(node.cluster.id).await.unwrap_or_default();
    lock(&node.cluster.roll).update(&living);

    let node = node.clone();
    tokio::spawn(async move {
        let mut reviewed = Instant::now();
        let mut trust_from = Instant::now();
        while !node.is_draining() {
            match node.store.roll_call(node.cluster.id).await {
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
            sleep(ROLL_CALL_EVERY).await;
        }
    });
}
