//! One running server: what its tasks share, and how it starts and stops.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::{
    net::TcpListener,
    time::{sleep, timeout},
};
use tokio_util::task::TaskTracker;

use crate::{
    cli::ServeOptions,
    clock::{self, DAY},
    cluster::{self, Cluster},
    http,
    limits::Limits,
    live::{Hall, Thinkers},
    metrics::Metrics,
    store::{Store, Writer},
    sweep,
};

/// How long sockets have to say goodbye, and then the store to close.
const FAREWELL: Duration = Duration::from_secs(4);

pub(crate) struct Node {
    pub(crate) options: ServeOptions,
    /// Where friends can reach this server, if that is known.
    pub(crate) public_url: Option<String>,
    pub(crate) store: Store,
    pub(crate) writer: Writer,
    pub(crate) hall: Hall,
    pub(crate) cluster: Cluster,
    pub(crate) thinkers: Thinkers,
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) sockets: TaskTracker,
    draining: AtomicBool,
}

impl Node {
    pub(crate) async fn start(
        options: ServeOptions,
        public_url: Option<String>,
        store: Store,
        listener: TcpListener,
    ) -> anyhow::Result<Arc<Self>> {
        let metrics = Metrics::new();
        let (cluster, link) = Cluster::new(options.nats.as_deref()).await?;
        let node = Arc::new(Self {
            public_url,
            writer: Writer::start(store.clone(), metrics.commit_seconds.clone()),
            store,
            hall: Hall::default(),
            cluster,
            thinkers: Thinkers::new()?,
            limits: Limits::new(&options),
            metrics,
            sockets: TaskTracker::new(),
            draining: AtomicBool::new(false),
            options,
        });
        cluster::join(&node, link).await;
        tokio::spawn(sweep::run(node.clone()));
        tokio::spawn(http::serve(listener, node.clone()));
        Ok(node)
    }

    /// Whether the node is stopping, and takes no new sockets.
    pub(crate) fn is_draining(&self) -> bool {
        self.draining.load(Ordering::SeqCst)
    }

    /// Answers the commands in hand, sends every socket elsewhere, and fails `/readyz` for at least `linger`.
    pub(crate) async fn stop(&self, linger: Duration) {
        self.draining.store(true, Ordering::SeqCst);
        self.sockets.close();
        let sockets_closed = timeout(FAREWELL, async {
            self.hall.dismiss_everyone().await;
            self.sockets.wait().await;
        });
        let (_, ()) = tokio::join!(sockets_closed, sleep(linger));
        let store_closed = async {
            self.store.strike_off(self.cluster.id, clock::now() - DAY).await.ok();
            self.store.close().await;
        };
        timeout(FAREWELL, store_closed).await.ok();
    }
}
