//! Hearing of other nodes. The store is the only arbiter: NATS just says sooner what polling would find, and who is
//! connected where.

mod nats;
mod poll;
mod roster;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use pegs_protocol::TableCode;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use uuid::Uuid;

use self::roster::Roll;
pub(crate) use self::{nats::Link, roster::Roster};
use crate::{lock, node::Node, token::TokenHash};

/// How often every table repeats who is connected to it.
pub(crate) const REVIEW_EVERY: Duration = Duration::from_secs(5);

/// What a node says of a table whenever it stores an entry or its audience changes. It holds no secret.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Announcement {
    pub(crate) node: Uuid,
    pub(crate) code: TableCode,
    pub(crate) seq: u64,
    pub(crate) players: Vec<TokenHash>,
    pub(crate) spectators: usize,
    /// The sender would like to hear who is at the other nodes.
    pub(crate) curious: bool,
}

pub(crate) struct Cluster {
    pub(crate) id: Uuid,
    outgoing: Option<mpsc::Sender<Announcement>>,
    roll: Mutex<Roll>,
}

impl Cluster {
    pub(crate) async fn new(nats_url: Option<&str>) -> anyhow::Result<(Self, Option<Link>)> {
        let (outgoing, link) = match nats_url {
            Some(url) => Some(Link::connect(url).await?),
            None => None,
        }
        .unzip();
        Ok((Self { id: Uuid::new_v4(), outgoing, roll: Mutex::default() }, link))
    }

    /// Never waits: if NATS is slow or away the announcement is dropped, and others find out by polling.
    pub(crate) fn announce(&self, announcement: impl FnOnce(Uuid) -> Announcement) {
        if let Some(outgoing) = &self.outgoing {
            outgoing.try_send(announcement(self.id)).ok();
        }
    }

    pub(crate) fn roster(&self) -> Roster {
        lock(&self.roll).roster.clone()
    }
}

/// Starts listening and polling. Waits a moment to hear the other nodes, so that the first views are right.
pub(crate) async fn join(node: &Arc<Node>, link: Option<Link>) {
    if let Some(link) = link {
        link.start(node).await;
    }
    if node.store.is_shared() {
        roster::start(node).await;
    }
    tokio::spawn(poll::run(node.clone()));
}
