//! Hearing of other nodes. Only the store decides what has happened at a table. NATS brings the same news sooner than
//! polling does, and says who is connected to which node.

mod activity;
mod nats;
mod nats_url;
mod news;
mod peers;
mod poll;
mod roster;
mod sharing;

use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;
use uuid::Uuid;

pub(crate) use self::{
    activity::{ActiveTables, Activities, Listed},
    news::{Announcement, LocalTables, Participant, REVIEW_EVERY, Signal},
    peers::Roster,
};
use self::{
    nats::{Nats, Outgoing},
    peers::Peers,
    roster::RosterTask,
};
use crate::{lock, store::Store};

pub(crate) struct Cluster {
    pub(crate) id: Uuid,
    outgoing: Option<Outgoing>,
    peers: Arc<Mutex<Peers>>,
    pub(crate) active: Arc<ActiveTables>,
}

impl Cluster {
    /// Also returns the connection to NATS, if there is to be one, for [`join`](Self::join).
    pub(crate) async fn connect(nats_url: Option<&str>) -> anyhow::Result<(Arc<Self>, Option<Nats>)> {
        let (outgoing, nats) = match nats_url {
            Some(url) => Some(Nats::connect(url).await?),
            None => None,
        }
        .unzip();
        let id = Uuid::new_v4();
        Ok((Arc::new(Self { id, outgoing, peers: Arc::default(), active: Arc::new(ActiveTables::new(id)) }), nats))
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
            let task = RosterTask {
                node: self.id,
                peers: self.peers.clone(),
                active: self.active.clone(),
                store: store.clone(),
                tables: tables.clone(),
            };
            task.start(stopping.clone()).await;
        }
        tokio::spawn(stopping.run_until_cancelled_owned(poll::run(store, self.peers.clone(), tables)));
    }

    pub(crate) const fn has_nats(&self) -> bool {
        self.outgoing.is_some()
    }

    /// Tells the other nodes, if one of them may hold the table or the announcement asks which do. Never waits.
    pub(crate) fn announce(&self, announcement: Announcement) {
        let Some(outgoing) = &self.outgoing else { return };
        if announcement.wants_presence || lock(&self.peers).sharing.is_shared(announcement.code) {
            outgoing.send(announcement);
        }
    }

    pub(crate) fn roster(&self) -> Roster {
        lock(&self.peers).roster.clone()
    }
}
