//! Tables in memory, and clients that read what their outboxes send.

use std::{
    io::{self, Cursor},
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use pegs_protocol::{ClientMessage, TableCode};
use pegs_table::{IdempotencyKey, Token, TokenHash};
use serde_json::{Value, from_value, json};
use tokio::{sync::mpsc, time::timeout};
use tokio_tungstenite::tungstenite::protocol::frame::{FrameHeader, coding::OpCode};
use tokio_util::sync::CancellationToken;

use super::memory_store::MemoryStore;
use crate::{
    bots::Bots,
    clock::{Clock, DAY},
    cluster::Cluster,
    config::TableConfig,
    limits::{Address, Limits},
    live::{Client, Services, TableHandle, TableRegistry},
    metrics::Metrics,
    notify::Notifier,
    outbox::{Outbox, Sink},
    voice::Voice,
    work::WorkPool,
};

pub(super) const BOT_DELAY: Duration = Duration::from_secs(2);
pub(super) const HOST_GRACE: Duration = Duration::from_secs(60);
pub(super) const IDLE: Duration = Duration::from_secs(30);

fn address() -> Address {
    std::net::IpAddr::from([192, 0, 2, 1]).into()
}

pub(super) struct Rig {
    pub(super) tables: Arc<TableRegistry>,
}

impl Rig {
    pub(super) async fn new() -> Self {
        let config =
            TableConfig { bot_delay: BOT_DELAY, host_grace: HOST_GRACE, idle: IDLE, max_tables: 9, max_spectators: 9 };
        let work = WorkPool::start(Arc::new(Limits::new(true))).unwrap();
        let tables = TableRegistry::new(Services {
            config,
            clock: Clock::Simulated { start: 20_000 * DAY, since: tokio::time::Instant::now() },
            store: Box::new(MemoryStore::default()),
            cluster: Cluster::connect(None).await.unwrap().0,
            bots: Bots::new(work.clone()),
            work,
            metrics: Arc::new(Metrics::new()),
            notifier: Notifier::unconnected(),
            voice: Some(Voice::default()),
            web_build: "test",
            stopping: CancellationToken::new(),
        });
        Self { tables }
    }

    /// Four people, connected, and a game that waits for the cut.
    pub(super) async fn game(&self) -> Game {
        let asked = from_value(json!({"seats": 4, "name": "Ann"})).unwrap();
        let created = self.tables.create(&asked, &IdempotencyKey::random(&mut rand::rng()), || Ok(())).await.unwrap();
        let mut game = Game { code: created.code, tokens: vec![created.token], players: Vec::new() };
        for name in ["Bo", "Cy", "Di"] {
            let table = self.tables.open(game.code).unwrap();
            game.tokens.push(
                table
                    .join(from_value(json!({"name": name})).unwrap(), Token::new(&mut rand::rng()), address())
                    .await
                    .unwrap()
                    .token,
            );
        }
        game.reconnect(self).await;
        game.players[0].ok(json!({"type": "start"})).await;
        game.sync().await;
        game
    }

    pub(super) async fn connect(&self, code: TableCode, token: &str) -> TestClient {
        let (frames, received) = mpsc::unbounded_channel();
        let client = Arc::new(Client {
            outbox: Arc::new(Outbox::new(frames)),
            token: Some(TokenHash::of(token)),
            address: address(),
        });
        let table = self.tables.open(code).unwrap();
        table.attach(client.clone()).await.unwrap();
        let mut player = TestClient { view: Value::Null, table, client, received };
        player.next().await;
        player
    }
}

pub(super) struct Game {
    pub(super) code: TableCode,
    pub(super) tokens: Vec<String>,
    pub(super) players: Vec<TestClient>,
}

impl Game {
    pub(super) async fn reconnect(&mut self, rig: &Rig) {
        self.players.clear();
        for token in &self.tokens {
            self.players.push(rig.connect(self.code, token).await);
        }
    }

    pub(super) fn on_turn(&self) -> usize {
        self.players[0].view["game"]["turn"].as_u64().unwrap() as usize
    }

    pub(super) async fn play(&mut self, turns: usize) {
        for _ in 0..turns {
            let seat = self.on_turn();
            let view = &self.players[seat].view;
            let act = json!({"type": "act", "turn_id": view["game"]["turn_id"], "action": view["you"]["legal"][0]});
            self.players[seat].ok(act).await;
            self.sync().await;
        }
    }

    /// Has everyone read all that the table has sent.
    async fn sync(&mut self) {
        for player in &mut self.players {
            player.ok(json!({"type": "ping"})).await;
        }
    }
}

pub(super) struct TestClient {
    pub(super) view: Value,
    table: TableHandle,
    client: Arc<Client>,
    received: mpsc::UnboundedReceiver<Value>,
}

impl TestClient {
    pub(super) async fn submit(&self, mut command: Value) {
        command["id"] = json!(1);
        let Ok(ClientMessage::Command { id, command }) = ClientMessage::parse(&command.to_string()) else {
            panic!("{command}")
        };
        self.table.command(self.client.clone(), id, command, std::time::Instant::now()).await;
    }

    pub(super) async fn ok(&mut self, command: Value) {
        self.submit(command).await;
        let answer = self.next_with("id").await;
        assert_eq!(answer["type"], "ok", "{answer}");
    }

    pub(super) async fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.view) {
            self.next().await;
        }
    }

    pub(super) async fn closed(&mut self) -> Value {
        self.next_with("closed").await["closed"].take()
    }

    pub(super) async fn disconnect(self) {
        self.table.detach(self.client).await;
    }

    /// The part of the view that is stored.
    pub(super) fn stored(&self) -> Value {
        let view = &self.view;
        json!([view["game"], view["you"], view["log"], view["chat"], view["table"]["score"]])
    }

    async fn next_with(&mut self, field: &str) -> Value {
        loop {
            let message = self.next().await;
            if message.get(field).is_some() {
                return message;
            }
        }
    }

    async fn next(&mut self) -> Value {
        let message = timeout(Duration::from_millis(DAY), self.received.recv()).await.unwrap().unwrap();
        match message["type"].as_str() {
            Some("snapshot") => self.view = message["view"].clone(),
            Some("diff") => json_patch::merge(&mut self.view, &message["patch"]),
            _ => {}
        }
        message
    }
}

/// Passes on each text frame as its JSON, and a close frame as `{"closed": CODE}`.
impl Sink for mpsc::UnboundedSender<Value> {
    fn try_write(&self, bytes: &[u8]) -> io::Result<usize> {
        let mut frames = Cursor::new(bytes);
        while let Some((header, length)) = FrameHeader::parse(&mut frames).unwrap() {
            let payload = &bytes[frames.position() as usize..][..length as usize];
            frames.set_position(frames.position() + length);
            let message = match header.opcode {
                OpCode::Data(_) => serde_json::from_slice(payload).unwrap(),
                OpCode::Control(_) => json!({"closed": u16::from_be_bytes(payload.try_into().unwrap())}),
            };
            self.send(message).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        Ok(bytes.len())
    }

    fn poll_writable(&self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
