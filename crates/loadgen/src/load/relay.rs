//! A table's side of the bare relay: the seats take turns to send one message, which all of them hear.

use std::sync::{
    LazyLock,
    atomic::{AtomicUsize, Ordering},
};

use anyhow::ensure;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::socket::{Socket, WATCHING};

const MOVE_BYTES: usize = 250;

/// It has an event, so that a spectator counts it as a move.
static MOVE: LazyLock<Utf8Bytes> = LazyLock::new(|| format!("{:MOVE_BYTES$}", r#"{"events":[{}]}"#).into());

/// A new table's code, and each seat's `hello`.
pub fn create(seats: usize) -> (String, Vec<String>) {
    static TABLES: AtomicUsize = AtomicUsize::new(0);
    (TABLES.fetch_add(1, Ordering::Relaxed).to_string(), vec![WATCHING.to_owned(); seats])
}

pub async fn act(sockets: &mut [Socket], turn: &mut usize) -> anyhow::Result<()> {
    *turn = (*turn + 1) % sockets.len();
    sockets[*turn].say(MOVE.clone()).await?;
    for socket in sockets {
        ensure!(socket.hear().await? == *MOVE, "the relay changed a message");
    }
    Ok(())
}
