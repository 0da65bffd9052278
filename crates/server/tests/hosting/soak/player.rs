//! A client that plays, chats and reconnects as the page does, and remembers all that it heard.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::Stage;
use crate::{
    rig::chat,
    support::{Client, Heard, Http},
};

/// Keeps the load within what a small, busy machine can serve.
const PAUSE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct History {
    pub code: String,
    /// Every message, socket by socket.
    pub sockets: Vec<Vec<Value>>,
    /// The commands that were answered `ok`, each with the answer's `seq`.
    pub accepted: Vec<(Value, u64)>,
}

pub struct Player {
    stage: Arc<Stage>,
    nodes: [Http; 2],
    table: usize,
    token: Option<String>,
    rng: ChaCha8Rng,
    /// Sent, but not known to be stored or refused.
    unsettled: Option<Value>,
    history: History,
}

impl Player {
    pub fn new(
        stage: Arc<Stage>,
        nodes: [Http; 2],
        table: usize,
        code: &str,
        token: Option<String>,
        seed: u64,
    ) -> Self {
        let history = History { code: code.to_owned(), ..History::default() };
        Self { stage, nodes, table, token, rng: ChaCha8Rng::seed_from_u64(seed), unsettled: None, history }
    }

    pub fn code(&self) -> &str {
        &self.history.code
    }

    pub async fn play(mut self) -> History {
        while !self.stage.is_over.load(Ordering::SeqCst) {
            let node = &self.nodes[self.rng.random_range(0..2)];
            match node.try_connect(&self.history.code, self.token.as_deref()).await {
                Ok(mut client) => {
                    self.stay(&mut client).await;
                    self.history.sockets.push(client.history);
                }
                Err(refusal) => {
                    assert!(refusal["code"].is_null() || refusal["code"] == "unavailable", "{refusal}");
                    self.note_refusal(refusal["status"] == 503);
                    sleep(4 * PAUSE).await;
                }
            }
        }
        self.history
    }

    /// Ends when the socket closes, or now and then in order to try the other node.
    async fn stay(&mut self, client: &mut Client) -> Option<()> {
        while !self.stage.is_over.load(Ordering::SeqCst) && !self.rng.random_ratio(1, 100) {
            self.stage.progress[self.table].fetch_max(client.seq, Ordering::SeqCst);
            let listen = async { while client.hear().await.is_message() {} };
            timeout(PAUSE, listen).await.err()?;
            if let Some(command) = self.unsettled.take().or_else(|| self.choose(client)) {
                self.send(client, command).await?;
            }
        }
        Some(())
    }

    fn choose(&mut self, client: &Client) -> Option<Value> {
        self.token.as_ref()?;
        if client.is_on_turn() {
            Some(client.act())
        } else if client.is_over() && client.view["table"]["host"] == client.view["you"]["seat"] {
            Some(json!({"type": "rematch"}))
        } else {
            self.rng.random_ratio(1, 40).then(|| chat(&self.rng.random::<u64>().to_string()))
        }
    }

    async fn send(&mut self, client: &mut Client, command: Value) -> Option<()> {
        self.unsettled = Some(command.clone());
        let id = client.submit(command.clone()).await;
        let answer = client.answer(id).await?;
        self.note_refusal(answer["code"] == "unavailable");
        match (answer["code"].as_str(), command["type"].as_str()?) {
            (None, _) => self.history.accepted.push((command, client.seq)),
            (Some("unavailable"), _) => return Some(()),
            (Some("stale_turn"), "act") | (Some("not_allowed"), "rematch") => {}
            _ => panic!("{command} got {answer}"),
        }
        self.unsettled = None;
        Some(())
    }

    fn note_refusal(&self, was_unavailable: bool) {
        self.stage.refusals.fetch_add(was_unavailable.into(), Ordering::SeqCst);
    }
}

impl Heard {
    const fn is_message(&self) -> bool {
        matches!(self, Self::Message(_))
    }
}
