//! The real binary and real sockets, for the test crates beside this folder.
#![allow(dead_code, unused_imports, reason = "each test crate uses a part")]

mod call;
mod client;
mod public;
mod server;
mod table;

use std::time::Duration;

pub use self::{
    call::signal,
    client::{Client, Heard},
    server::{Http, Server, pegs},
    table::Seated,
};

/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// Asks until there is an answer, for what gives no signal of its own.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            if let Some(answer) = ask().await {
                return answer;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, asking).await.unwrap_or_else(|_| panic!("it never came about that {what}"))
}
