//! The floor of the benchmark: forwards each message to every socket of its table, with no rules and no storage.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{
    Router,
    extract::{
        Path, State, WebSocketUpgrade,
        ws::{Message, Utf8Bytes, WebSocket},
    },
    response::Response,
    routing::get,
    serve::ListenerExt,
};
use tokio::{net::TcpSocket, sync::mpsc};

type Table = Arc<Mutex<Vec<mpsc::Sender<Utf8Bytes>>>>;
type Tables = Arc<Mutex<HashMap<String, Table>>>;

const READ_BUFFER_BYTES: usize = 4096;
const OUTBOX_MESSAGES: usize = 64;
const BACKLOG: u32 = 4096;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    pegs_loadgen::raise_open_file_limit();
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(BACKLOG)?;
    println!("http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let routes = Router::new().route("/api/tables/{code}/ws", get(upgrade)).with_state(Tables::default());
    Ok(axum::serve(listener, routes).await?)
}

async fn upgrade(Path(code): Path<String>, State(tables): State<Tables>, upgrade: WebSocketUpgrade) -> Response {
    let table = lock(&tables).entry(code).or_default().clone();
    upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async |socket| drop(relay(socket, table).await))
}

async fn relay(mut socket: WebSocket, table: Table) -> Result<(), axum::Error> {
    let Some(hello) = socket.recv().await else { return Ok(()) };
    let (sender, mut outbox) = mpsc::channel(OUTBOX_MESSAGES);
    lock(&table).push(sender);
    // The echo tells the client that it will miss nothing from here on.
    socket.send(hello?).await?;
    loop {
        tokio::select! {
            heard = socket.recv() => {
                let Some(Ok(Message::Text(text))) = heard else { return Ok(()) };
                lock(&table).retain(|sender| sender.try_send(text.clone()).is_ok());
            }
            due = outbox.recv() => {
                let Some(text) = due else { return Ok(()) };
                socket.send(Message::Text(text)).await?;
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
