//! Hearing of other nodes. The store is the only arbiter: NATS just says sooner what polling would find, and who is
//! connected where.

mod nats;
mod nats_url;
mod news;
mod poll;
mod roster;

use std::sync::{Arc, Mutex};

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::{nats::Nats, roster::Peers};
pub(crate) use self::{
    news::{Announcement, LocalTables, REVIEW_EVERY},
    roster::Roster,
};
use crate::{lock, store::Store};

pub(crate) struct Cluster {
    pub(crate) id: Uuid,
    outgoing: Option<mpsc::Sender<Announcement>>,
    peers: Arc<Mutex<Peers>>,
}

impl Cluster {
    /// Also returns the connection to NATS, if there is to be one, for [`join`](Self::join).
    pub(crate) async fn connect(nats_url: Option<&str>) -> anyhow::Result<(Arc<Self>, Option<Nats>)> {
        let (outgoing, nats) = match nats_url {
            Some(url) => Some(Nats::connect(url).await?),
            None => None,
        }
        .unzip();
        Ok((Arc::new(Self { id: Uuid::new_v4(), outgoing, peers: Arc::default() }), nats))
    }

    /// Starts listening and polling. Waits a moment to hear the other nodes, so that the first views are right.
    pub(crate) async fn join(
        &self,
        nats: Option<Nats>,
        store: Store,
        tables: Arc<dyn LocalTables>,
        stopping: CancellationToken,
    ) {
        if let Some(nats) = nats {
            nats.start(self.id, self.peers.clone(), tables.clone()).await;
        }
        if store.is_shared() {
            roster::start(self.id, self.peers.clone(), store.clone(), tables.clone(), stopping.clone()).await;
        }
        tokio::spawn(stopping.run_until_cancelled_owned(poll::run(store, tables)));
    }

    /// Never waits: if NATS is slow or away the announcement is dropped, and others find out by polling.
    pub(crate) fn announce(&self, announcement: impl FnOnce(Uuid) -> Announcement) {
        if let Some(outgoing) = &self.outgoing {
            outgoing.try_send(announcement(self.id)).ok();
        }
    }

    pub(crate) fn roster(&self) -> Roster {
        lock(&self.peers).roster.clone()
    }
}
