//! One client's WebSocket.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::atomic::{AtomicU8, Ordering},
};

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig},
};

pub const WATCHING: &str = r#"{"type":"hello"}"#;

pub struct Socket {
    stream: WebSocketStream<TcpStream>,
    bytes_heard: usize,
}

impl Socket {
    /// Connects to a table and says `hello`. It comes with the server's answer.
    pub async fn open(node: SocketAddr, code: &str, hello: &str) -> anyhow::Result<(Self, Utf8Bytes)> {
        let tcp = connect(node).await.with_context(|| format!("can't connect to {node}"))?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let url = format!("ws://{node}/api/tables/{code}/ws");
        let (stream, _) = client_async_with_config(url, tcp, Some(config)).await?;
        let mut socket = Self { stream, bytes_heard: 0 };
        socket.say(hello.into()).await?;
        let answer = socket.hear().await?;
        Ok((socket, answer))
    }

    pub async fn say(&mut self, text: Utf8Bytes) -> anyhow::Result<()> {
        Ok(self.stream.send(Message::Text(text)).await?)
    }

    /// The next text message. An `error` from the server is an error here.
    pub async fn hear(&mut self) -> anyhow::Result<Utf8Bytes> {
        loop {
            match self.stream.next().await.context("the socket ended")?? {
                Message::Text(text) if text.starts_with(r#"{"type":"error""#) => bail!("the server said {text}"),
                Message::Text(text) => {
                    self.bytes_heard += text.len();
                    return Ok(text);
                }
                Message::Close(frame) => bail!("the server closed the socket: {frame:?}"),
                _ => {}
            }
        }
    }

    /// The bytes of text heard since the last call.
    pub fn take_bytes_heard(&mut self) -> usize {
        std::mem::take(&mut self.bytes_heard)
    }
}

async fn connect(node: SocketAddr) -> std::io::Result<TcpStream> {
    static SOURCE: AtomicU8 = AtomicU8::new(0);
    let socket = if node.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // One source address has some 28,000 ports, and Linux is slow to find a free one once half are taken.
    if cfg!(target_os = "linux") && node.ip() == Ipv4Addr::LOCALHOST {
        socket.bind(([127, 0, 0, 1 + SOURCE.fetch_add(1, Ordering::Relaxed) % 64], 0).into())?;
    }
    let stream = socket.connect(node).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}
