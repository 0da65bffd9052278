//! One socket's life: the `hello`, its commands, and the close.

use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::StreamExt;
use pegs_protocol::{ClientMessage, CommandId, Error, MAX_MESSAGE_BYTES, Reason, TableCode};
use pegs_table::TokenHash;
use tokio::{
    io,
    net::TcpStream,
    time::{self, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        self, Message,
        error::ProtocolError,
        protocol::{Role, WebSocketConfig},
    },
};
use tokio_util::sync::CancellationToken;

use super::transport::Transport;
use crate::{
    limits::{Address, CLIENT_TIMEOUT, Limits, SocketUsage},
    live::{Client, TableHandle, TableRegistry},
    metrics::Metrics,
    outbox::{Close, Outbox},
};

const PING_EVERY: Duration = Duration::from_secs(15);
/// A client that has answered none of this many pings is dead, or has stopped reading.
const UNANSWERED_PINGS: u8 = 3;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// An `act` fits; the buffer grows for what doesn't.
const READ_BUFFER: usize = 512;

/// What every socket's task works with.
pub(super) struct SessionServices {
    pub(super) tables: Arc<TableRegistry>,
    pub(super) limits: Arc<Limits>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) stopping: CancellationToken,
}

struct Session<'a> {
    services: &'a SessionServices,
    code: TableCode,
    from: Address,
    outbox: Arc<Outbox>,
    usage: SocketUsage,
    /// From the `hello` on, unless it is refused.
    attached: Option<(TableHandle, Arc<Client>)>,
}

pub(super) async fn run(services: &SessionServices, code: TableCode, from: Address, stream: TcpStream, early: Vec<u8>) {
    let (socket, writing) = stream.into_split();
    let outbox = Arc::new(Outbox::new(writing));
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let transport = Transport { socket, outbox: outbox.clone() };
    // Boxed, like the other rare steps below, to keep them out of the memory that every socket holds.
    let mut messages =
        Box::pin(WebSocketStream::from_partially_read(transport, early, Role::Server, Some(config))).await;

    let mut session =
        Session { services, code, from, outbox: outbox.clone(), usage: SocketUsage::default(), attached: None };
    let closing = tokio::select! {
        biased;
        () = outbox.run() => Closing::ByServer,
        closing = session.listen(&mut messages) => closing,
    };
    if let Some((table, client)) = session.attached.take() {
        Box::pin(table.detach(client)).await;
    }
    Box::pin(timeout(CLOSE_TIMEOUT, async {
        outbox.drain().await;
        // Dropping a socket with unread input resets it, and the client might miss the last messages.
        match closing {
            Closing::ByClient => {}
            Closing::ByServer => while let Some(Ok(_)) = messages.next().await {},
            Closing::Unreadable => drop(io::copy(&mut messages.get_mut().socket, &mut io::sink()).await),
        }
    }))
    .await
    .ok();
}

enum Closing {
    ByClient,
    ByServer,
    /// What follows on the socket can't be cut into messages.
    Unreadable,
}

impl Session<'_> {
    async fn listen(&mut self, messages: &mut WebSocketStream<Transport>) -> Closing {
        let mut timer = pin!(time::sleep(CLIENT_TIMEOUT));
        let mut unanswered = 0;
        loop {
            let message = tokio::select! {
                biased;
                () = &mut timer => {
                    if self.attached.is_none() {
                        self.refuse(Error { message: "no hello arrived in time".into(), ..Reason::TooSlow.into() });
                        return Closing::ByServer;
                    }
                    if unanswered == UNANSWERED_PINGS {
                        self.outbox.close(Close::Silent);
                        return Closing::ByServer;
                    }
                    unanswered += 1;
                    self.outbox.ping();
                    timer.as_mut().reset(time::Instant::now() + PING_EVERY);
                    continue;
                }
                message = messages.next() => message,
            };
            unanswered = 0;
            match message {
                Some(Ok(Message::Text(text))) => self.receive(ClientMessage::parse(&text), text.len()).await,
                Some(Ok(Message::Binary(_))) => {
                    self.receive(Err((None, Error::bad_request("messages are JSON text, not binary"))), 0).await;
                }
                Some(Ok(_)) => {}
                Some(Err(error)) => return self.fail(&error),
                None => return Closing::ByClient,
            }
        }
    }

    async fn receive(&mut self, request: Result<ClientMessage, (Option<CommandId>, Error)>, bytes: usize) {
        let received_at = Instant::now();
        let (id, command) = match request {
            Ok(ClientMessage::Hello { token }) if self.attached.is_none() => return Box::pin(self.hello(token)).await,
            Ok(ClientMessage::Hello { .. }) => (None, Err(Error::bad_request("this socket has already said hello"))),
            Ok(ClientMessage::Command { id, command }) => (Some(id), Ok(command)),
            Err((id, error)) => (id, Err(error)),
        };
        let admitted = self.services.limits.admit(self.from, &mut self.usage, command.as_ref().ok(), bytes);
        let (id, error) = match (admitted.and(command), id, &self.attached) {
            (Ok(command), Some(id), Some((table, client))) => {
                return table.command(client.clone(), id, command, received_at).await;
            }
            (Ok(_), id, _) => (id, Error::bad_request("the first message must be a hello")),
            (Err(error), id, _) => (id, error),
        };
        self.services.metrics.refused(&error);
        self.outbox.send_error(id, error);
    }

    async fn hello(&mut self, token: Option<String>) {
        let client = Arc::new(Client {
            outbox: self.outbox.clone(),
            token: token.as_deref().map(TokenHash::of),
            address: self.from,
        });
        let attach = async {
            // Noted before asking. If the socket fails while we wait, this future is dropped, and `run` must still
            // detach.
            let (table, client) = self.attached.insert((self.services.tables.open(self.code)?, client));
            table.attach(client.clone()).await
        };
        if let Err(error) = self.services.limits.look_up(self.from, token.is_some(), attach, |()| true).await {
            self.attached = None;
            self.refuse(error);
        }
    }

    fn fail(&self, error: &tungstenite::Error) -> Closing {
        let (error, close) = match error {
            tungstenite::Error::Capacity(_) => (Reason::TooLarge.into(), Close::TooLarge),
            tungstenite::Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => return Closing::ByClient,
            tungstenite::Error::Protocol(_) => {
                (Error::bad_request("the frame breaks the WebSocket protocol"), Close::ProtocolError)
            }
            tungstenite::Error::Utf8(_) => (Error::bad_request("the text is not valid UTF-8"), Close::InvalidText),
            _ => return Closing::ByClient,
        };
        self.services.metrics.refused(&error);
        self.outbox.send_error(None, error);
        self.outbox.close(close);
        Closing::Unreadable
    }

    fn refuse(&self, error: Error) {
        if self.services.stopping.is_cancelled() {
            return self.outbox.close(Close::Restarting);
        }
        self.services.metrics.refused(&error);
        self.outbox.refuse(error);
    }
}
