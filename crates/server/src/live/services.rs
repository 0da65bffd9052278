//! What the tables in memory are given to work with. A test gives them a store in memory and a simulated clock.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use crate::{
    bots::Bots, clock::Clock, cluster::Cluster, config::TableConfig, history::TableStore, metrics::Metrics,
    notify::Notifier, voice::Voice, work::WorkPool,
};

pub(crate) struct Services {
    pub(crate) config: TableConfig,
    pub(crate) clock: Clock,
    pub(crate) store: Box<dyn TableStore>,
    pub(crate) cluster: Arc<Cluster>,
    pub(crate) bots: Bots,
    pub(crate) work: Arc<WorkPool>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) notifier: Notifier,
    /// None if voice is turned off.
    pub(crate) voice: Option<Voice>,
    /// Sent with each snapshot, so that a page from another build reloads.
    pub(crate) web_build: &'static str,
    /// Cancelled once the node takes no new sockets.
    pub(crate) stopping: CancellationToken,
}
