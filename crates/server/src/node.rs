//! One running server: builds the parts, hands each what it needs, and stops them in order.

use std::{sync::Arc, time::Duration};

use tokio::{
    net::TcpListener,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use crate::{
    archive::{Records, Reviews},
    bots::Bots,
    circles::Circles,
    clock::{self, Clock, DAY},
    cluster::Cluster,
    config::Config,
    history::SqlTableStore,
    http::{self, AppState},
    limits::Limits,
    live::{Services, TableRegistry, resume_games},
    metrics::Metrics,
    notify::{Notifier, Push, Sources},
    public::{Matchmaker, PublicLists, Television},
    store::{Store, Writer},
    sweep,
    work::WorkPool,
    ws::Sockets,
};

/// How long the sockets have to close, and then the store.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(4);

pub(crate) struct Node {
    store: Store,
    cluster: Arc<Cluster>,
    tables: Arc<TableRegistry>,
    sockets: Arc<Sockets>,
    stopping: CancellationToken,
}

impl Node {
    pub(crate) async fn start(config: Arc<Config>, store: Store, listener: TcpListener) -> anyhow::Result<Self> {
        let stopping = CancellationToken::new();
        let metrics = Arc::new(Metrics::new());
        let limits = Arc::new(Limits::new(config.unlimited));
        let writer = Writer::start(store.clone(), metrics.commit_seconds.clone());
        let (cluster, nats) = Cluster::connect(config.nats_url.as_deref()).await?;
        let (notifier, push_jobs) = Notifier::new(metrics.clone());
        let work = WorkPool::start(limits.clone())?;
        let (bots, histories) =
            (Bots::new(work.clone()), SqlTableStore { store: store.clone(), writer: writer.clone() });
        let tables = TableRegistry::new(Services {
            config: config.tables,
            clock: Clock::System,
            store: Box::new(histories.clone()),
            cluster: cluster.clone(),
            bots: bots.clone(),
            work: work.clone(),
            metrics: metrics.clone(),
            notifier: notifier.clone(),
            voice: config.voice.clone(),
            web_build: crate::site::BUILD,
            stopping: stopping.clone(),
        });
        let sockets =
            Sockets::new(tables.clone(), limits.clone(), metrics.clone(), config.max_sockets, stopping.clone());

        cluster.join(nats, store.clone(), tables.clone(), stopping.clone()).await;
        let circles =
            Circles::new(histories.clone(), tables.clone(), cluster.clone(), notifier, metrics.clone(), &work);
        let sources = Sources { tables: tables.clone(), circles: circles.clone() };
        let push = Push::start(config.push.clone(), push_jobs, sources, store.clone(), metrics.clone());
        tokio::spawn(sweep::run(store.clone(), circles.clone(), config.keep_days));
        if config.push.is_some() {
            tokio::spawn(resume_games(store.clone(), tables.clone(), config.tables.max_tables));
        }
        let records = Records::new(histories, metrics.clone());
        let lists = PublicLists::new(config.public_play, store.clone(), cluster.clone());
        let state = AppState {
            reviews: Reviews::new(records.clone(), store.clone(), bots),
            records,
            matchmaker: Matchmaker::new(lists.clone(), store.clone(), tables.clone()),
            television: Television::new(lists.clone(), tables.clone()),
            lists,
            config,
            store: store.clone(),
            writer,
            tables: tables.clone(),
            circles,
            push,
            work,
            sockets: sockets.clone(),
            limits,
            metrics,
            stopping: stopping.clone(),
        };
        tokio::spawn(http::serve(listener, state));
        Ok(Self { store, cluster, tables, sockets, stopping })
    }

    /// Answers the commands in hand, sends every socket elsewhere, and fails `/readyz` for at least `linger`.
    pub(crate) async fn stop(self, linger: Duration) {
        self.stopping.cancel();
        let sockets_closed = timeout(SHUTDOWN_TIMEOUT, async {
            self.tables.disconnect_everyone().await;
            self.sockets.all_closed().await;
        });
        let (_, ()) = tokio::join!(sockets_closed, sleep(linger));
        let store_closed = async {
            self.store.strike_off(self.cluster.id, clock::now() - DAY).await.ok();
            self.store.close().await;
        };
        timeout(SHUTDOWN_TIMEOUT, store_closed).await.ok();
    }
}
