//! What stands round the servers in these tests, and small helpers that several topics share.

mod caddy;
mod cluster;
mod fixtures;
mod nats;
mod pgbouncer;
mod postgres;
mod push_service;
mod relay;

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use tokio::{net::TcpSocket, time::timeout};

pub use self::{
    cluster::{Cluster, is_unknown},
    fixtures::{assert_shows, fixture_file},
    nats::Nats,
    postgres::{PASSWORD, Postgres},
    push_service::PushService,
    relay::{Loss, Relay},
};
use crate::support::{Client, PATIENCE, Seated, Server, eventually, pegs};

/// A free loopback port that stays ours across restarts: bound, but never listening, so that a server can share it.
struct Port(TcpSocket);

impl Port {
    fn reserve() -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        Self(socket)
    }

    fn number(&self) -> u16 {
        self.0.local_addr().unwrap().port()
    }
}

/// Debian keeps servers off an ordinary user's path.
fn system_program(name: &str) -> PathBuf {
    Some(Path::new("/usr/sbin").join(name)).filter(|path| path.exists()).unwrap_or_else(|| name.into())
}

/// A shell's usual limit of 1,024 open files is too few for several such tests at once.
pub fn allow_many_sockets() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
}

/// Prints how long something took. No test fails by it.
pub async fn timed<T>(what: &str, work: impl Future<Output = T>) -> T {
    let began = Instant::now();
    let result = work.await;
    eprintln!("measured: {what}: {} ms", began.elapsed().as_millis());
    result
}

/// Runs a command of `pegs` to its end, and gives what it printed or what it complained of.
pub async fn run(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = pegs(folder).env("PEGS_LISTEN", "127.0.0.1:0").args(arguments).output();
    let output = timeout(PATIENCE, output).await.unwrap().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Changes a server's SQLite file behind its back.
pub async fn tamper(server: &Server, sql: &str) {
    let options = SqliteConnectOptions::new().filename(server.folder.path().join("pegs.db"));
    let mut connection = SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

/// The status and the most exact cause of an HTTP refusal.
pub fn cause((status, body): &(u16, Value)) -> (u16, &str) {
    let error = &body["error"];
    (*status, error["reason"].as_str().or(error["code"].as_str()).unwrap_or_default())
}

pub fn chat(text: &str) -> Value {
    json!({"type": "chat", "text": text, "key": text})
}

pub fn is_connected(view: &Value, seat: usize) -> bool {
    view["table"]["seats"][seat.to_string()]["connected"] == true
}

/// The part of a view that is stored.
pub fn stored(view: &Value) -> Value {
    json!([view["game"], view["you"], view["log"], view["chat"], view["table"]["score"]])
}

impl Client {
    /// Sends a command many times without waiting, and gives the answers.
    pub async fn burst(&mut self, command: Value, times: usize) -> Vec<Value> {
        for _ in 0..times {
            self.submit(command.clone()).await;
        }
        let mut answers = Vec::new();
        while answers.len() < times {
            answers.extend(Some(self.next().await).filter(|message| message.get("id").is_some()));
        }
        answers
    }

    /// Sends a command again for as long as it is `unavailable`, as the page does.
    pub async fn insist(&mut self, command: &Value) -> Value {
        let answered = async || Some(self.ask(command.clone()).await).filter(|answer| answer["code"] != "unavailable");
        eventually("the store answered", answered).await
    }
}

impl Seated {
    /// The seat on turn, and an `act` that it could send.
    pub async fn next_act(&mut self) -> (usize, Value) {
        let seat = self.next_turn().await.unwrap();
        (seat, self.players[seat].act())
    }
}
