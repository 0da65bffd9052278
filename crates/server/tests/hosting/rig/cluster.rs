//! Two nodes on one PostgreSQL and one NATS. The second reaches both through relays, which a test can break.

use serde_json::{Value, json};

use super::{Nats, Port, Postgres, Relay, is_connected};
use crate::support::{Seated, Server};

pub struct Cluster {
    pub nodes: [Server; 2],
    pub postgres: Postgres,
    pub nats: Nats,
    pub second_to_postgres: Relay,
    pub second_to_nats: Relay,
    /// A node keeps its port when it restarts.
    ports: [Port; 2],
}

impl Cluster {
    /// The nodes start at the same moment on an empty database, with no rate limits and bots that don't wait.
    pub async fn start(flags: &[&str]) -> Self {
        let mut cluster = Self::stopped(flags).await;
        cluster.run().await;
        cluster
    }

    pub async fn stopped(flags: &[&str]) -> Self {
        let (postgres, nats) = (Postgres::start().await, Nats::start().await);
        let (second_to_postgres, second_to_nats) = (Relay::to(postgres.port()).await, Relay::to(nats.port()).await);
        let ports = [Port::reserve(), Port::reserve()];
        let node = |port: &Port, postgres, nats| {
            let mut node = Server::stopped(flags);
            let settings = [
                ("PEGS_LISTEN", format!("127.0.0.1:{}", port.number())),
                ("PEGS_DATABASE", Postgres::url_at(postgres)),
                ("PEGS_NATS", Nats::url_at(nats)),
                ("PEGS_UNLIMITED", "true".to_owned()),
                ("PEGS_BOT_DELAY_MS", "0".to_owned()),
            ];
            node.env.extend(settings.map(|(name, value)| (name.to_owned(), value)));
            node
        };
        let nodes = [
            node(&ports[0], postgres.port(), nats.port()),
            node(&ports[1], second_to_postgres.port, second_to_nats.port),
        ];
        Self { nodes, postgres, nats, second_to_postgres, second_to_nats, ports }
    }

    pub async fn run(&mut self) {
        let [first, second] = &mut self.nodes;
        tokio::join!(first.run(), second.run());
    }

    pub fn address(&self, node: usize) -> String {
        format!("127.0.0.1:{}", self.ports[node].number())
    }

    /// A lobby whose even seats are at the first node and odd ones at the second. Everyone sees everyone.
    pub async fn lobby(&self, people: usize) -> Seated {
        let mut table = self.nodes[0].lobby(people, json!({})).await;
        table.reconnect(&[&self.nodes[0], &self.nodes[1]]).await;
        table.until_all(|view| (0..people).all(|seat| is_connected(view, seat)) && !is_unknown(view)).await;
        table
    }

    /// Such a table, two turns into a game.
    pub async fn game(&self, people: usize) -> Seated {
        let mut table = self.lobby(people).await;
        table.start().await;
        table.play(2).await;
        table
    }

    /// A table's stored entries, which must be numbered from 1 with no gap.
    pub async fn entries(&self, code: &str) -> Vec<Value> {
        let query = sqlx::query_as("SELECT seq, body FROM entries WHERE code = $1 ORDER BY seq").bind(code);
        let rows: Vec<(i64, String)> = query.fetch_all(&mut self.postgres.connect().await).await.unwrap();
        assert!(rows.iter().map(|(seq, _)| *seq).eq(1..=rows.len() as i64));
        rows.iter().map(|(_, body)| serde_json::from_str::<Value>(body).unwrap()).collect()
    }
}

pub fn is_unknown(view: &Value) -> bool {
    view["table"]["presence_unknown"] == true
}

impl Seated {
    pub async fn until_all(&mut self, holds: impl Fn(&Value) -> bool) {
        for player in &mut self.players {
            player.until(&holds).await;
        }
    }
}
