//! The connection to NATS: announcements and heartbeats, in and out.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::anyhow;
use async_nats::{Client, Event, Subscriber, connection::State};
use futures_util::StreamExt;
use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval, sleep, timeout},
};
use uuid::Uuid;

use super::{
    nats_url,
    news::{Announcement, LocalTables},
    peers::{HEARTBEAT, Heartbeat, Peers},
};
use crate::lock;

const TABLES: &str = "pegs.tables";
const NODES: &str = "pegs.nodes";
/// Room for every table of a full node to be announced at once.
const QUEUE: usize = 64 * 1024;
const RECONNECT: Duration = Duration::from_millis(500);

pub(crate) struct Nats {
    client: Client,
    incoming: Subscriber,
    queue: mpsc::Receiver<Announcement>,
    dropped: Arc<AtomicU64>,
}

pub(super) struct Outgoing {
    queue: mpsc::Sender<Announcement>,
    dropped: Arc<AtomicU64>,
}

impl Outgoing {
    /// If NATS is slow the announcement is dropped, but counted: the next heartbeat tells the others to poll.
    pub(super) fn send(&self, announcement: Announcement) {
        if self.queue.try_send(announcement).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }
}

impl Nats {
    /// Succeeds even while NATS is away, and keeps trying.
    pub(super) async fn connect(url: &str) -> anyhow::Result<(Outgoing, Self)> {
        let unusable =
            |error: &dyn std::error::Error| anyhow!("--nats takes a URL such as nats://localhost:4222: {error}");
        let (servers, options) = nats_url::parse(url).map_err(|error| unusable(&error))?;
        let options = options
            .name("pegs")
            .no_echo()
            .retry_on_initial_connect()
            .reconnect_delay_callback(|attempts| if attempts > 1 { RECONNECT } else { Duration::ZERO })
            .ping_interval(Duration::from_secs(5))
            .subscription_capacity(QUEUE)
            .event_callback(|event| async move {
                match event {
                    Event::Connected => tracing::info!("connected to NATS"),
                    Event::Disconnected => tracing::warn!("NATS is away; games go on by polling the database"),
                    other => tracing::debug!(%other, "NATS"),
                }
            });
        let client = options.connect(servers).await.map_err(|error| unusable(&error))?;
        let incoming = client.subscribe("pegs.*").await?;
        let ((sender, queue), dropped) = (mpsc::channel(QUEUE), Arc::<AtomicU64>::default());
        Ok((Outgoing { queue: sender, dropped: dropped.clone() }, Self { client, incoming, queue, dropped }))
    }

    pub(super) async fn start(self, node: Uuid, peers: Arc<Mutex<Peers>>, tables: Arc<dyn LocalTables>) {
        if !matches!(timeout(RECONNECT, self.client.flush()).await, Ok(Ok(()))) {
            tracing::warn!("NATS can't be reached yet; games go on by polling the database");
        }
        tokio::spawn(publish(self.client, node, peers.clone(), self.queue, self.dropped));
        tokio::spawn(receive(self.incoming, peers, tables));
        // Long enough to hear, and be heard by, every other node before the store lists this one.
        sleep(HEARTBEAT * 3 / 2).await;
    }
}

async fn publish(
    client: Client,
    node: Uuid,
    peers: Arc<Mutex<Peers>>,
    mut queue: mpsc::Receiver<Announcement>,
    dropped: Arc<AtomicU64>,
) {
    let mut heartbeat = interval(HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut taken = 0;
    loop {
        let (subject, payload) = tokio::select! {
            _ = heartbeat.tick() => {
                let announced = Some(taken + dropped.load(Ordering::Relaxed));
                (NODES, serde_json::to_vec(&Heartbeat { node, can_store: lock(&peers).can_store, announced }))
            }
            Some(announcement) = queue.recv() => {
                taken += 1;
                (TABLES, serde_json::to_vec(&announcement))
            }
        };
        // What was said during an outage would be stale by its end.
        if let (State::Connected, Ok(payload)) = (client.connection_state(), payload) {
            client.publish(subject, payload.into()).await.ok();
        }
    }
}

async fn receive(mut incoming: Subscriber, peers: Arc<Mutex<Peers>>, tables: Arc<dyn LocalTables>) {
    while let Some(message) = incoming.next().await {
        match message.subject.as_str() {
            TABLES => {
                let Ok(mut announcement) = serde_json::from_slice(&message.payload) else { continue };
                lock(&peers).announcement(&mut announcement);
                tables.announced(announcement);
            }
            NODES => drop(serde_json::from_slice(&message.payload).map(|heartbeat| lock(&peers).heartbeat(heartbeat))),
            _ => {}
        }
    }
}
