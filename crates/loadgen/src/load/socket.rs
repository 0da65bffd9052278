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
    tungstenite::{self, Message, Utf8Bytes, client::IntoClientRequest, protocol::WebSocketConfig},
};

use super::{Refusal, Target, http::FORWARDED_FOR};

pub const WATCHING: &str = r#"{"type":"hello"}"#;

pub struct Socket {
    stream: WebSocketStream<TcpStream>,
    bytes_heard: usize,
}

impl Socket {
    /// Connects to a table, at the node of the `client`-th client, and says `hello`. It comes with the server's answer.
    pub async fn open(target: &Target, client: usize, code: &str, hello: &str) -> anyhow::Result<(Self, Utf8Bytes)> {
        let node = target.node(client);
        let tcp = connect(node, target.address.is_some()).await.with_context(|| format!("can't connect to {node}"))?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let mut request = format!("ws://{node}/api/tables/{code}/ws").into_client_request()?;
        if let Some(address) = target.address {
            request.headers_mut().insert(FORWARDED_FOR, address.to_string().parse()?);
        }
        let stream = match client_async_with_config(request, tcp, Some(config)).await {
            Err(tungstenite::Error::Http(answer)) => bail!(Refusal::of(answer.body().as_deref().unwrap_or_default())),
            opened => opened?.0,
        };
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
                Message::Text(text) if text.starts_with(r#"{"type":"error""#) => bail!(Refusal::of(text.as_bytes())),
                Message::Text(text) => {
                    self.bytes_heard += text.len();
                    return Ok(text);
                }
                Message::Close(frame) => bail!("the server closed the socket: {frame:?}"),
                _ => {}
            }
        }
    }

    /// Passes over all messages before the next of this type.
    pub async fn hear_a(&mut self, kind: &str) -> anyhow::Result<()> {
        let beginning = format!(r#"{{"type":"{kind}""#);
        while !self.hear().await?.starts_with(&beginning) {}
        Ok(())
    }

    /// The bytes of text heard since the last call.
    pub fn take_bytes_heard(&mut self) -> usize {
        std::mem::take(&mut self.bytes_heard)
    }
}

async fn connect(node: SocketAddr, as_proxy: bool) -> std::io::Result<TcpStream> {
    static SOURCE: AtomicU8 = AtomicU8::new(0);
    let socket = if node.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // One source address has some 28,000 ports, and Linux is slow to find a free one once half are taken. A proxy
    // is trusted by its address, so it keeps to one.
    if cfg!(target_os = "linux") && !as_proxy && node.ip() == Ipv4Addr::LOCALHOST {
        socket.bind(([127, 0, 0, 1 + SOURCE.fetch_add(1, Ordering::Relaxed) % 64], 0).into())?;
    }
    let stream = socket.connect(node).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}
