//! One socket's life: the `hello`, its commands, and the goodbye.

use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::StreamExt;
use pegs_protocol::{CommandId, Error, MAX_MESSAGE_BYTES, Reason, Request, TableCode};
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

use super::{Close, Outbox, wire::Wire};
use crate::{
    limits::{Address, Pace, SLOW_CLIENT},
    live::{Client, TableHandle},
    node::Node,
    token::TokenHash,
};

const PING_EVERY: Duration = Duration::from_secs(15);
/// A client that has answered none of this many pings is dead, or has stopped reading.
const UNANSWERED_PINGS: u8 = 3;
const GOODBYE: Duration = Duration::from_secs(2);
/// An `act` fits; the buffer grows for what doesn't.
const READ_BUFFER: usize = 512;

struct Session<'a> {
    node: &'a Arc<Node>,
    code: TableCode,
    from: Address,
    outbox: Arc<Outbox>,
    pace: Pace,
    /// Once the `hello` has been accepted.
    seated: Option<(TableHandle, Arc<Client>)>,
}

pub(super) async fn run(node: &Arc<Node>, code: TableCode, from: Address, stream: TcpStream, early: Vec<u8>) {
    let (socket, writing) = stream.into_split();
    let outbox = Arc::new(Outbox::new(writing));
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let wire = Wire { socket, outbox: outbox.clone() };
    // Boxed, like the other rare steps below, to keep them out of the memory that every socket holds.
    let mut messages = Box::pin(WebSocketStream::from_partially_read(wire, early, Role::Server, Some(config))).await;

    let mut session = Session { node, code, from, outbox: outbox.clone(), pace: Pace::default(), seated: None };
    let ending = tokio::select! {
        biased;
        () = outbox.run() => Ending::ByServer,
        ending = session.listen(&mut messages) => ending,
    };
    if let Some((table, client)) = session.seated.take() {
        Box::pin(table.detach(client)).await;
    }
    Box::pin(timeout(GOODBYE, async {
        outbox.drain().await;
        // Dropping a socket with unread input resets it, and the client might miss our last words.
        match ending {
            Ending::ByClient => {}
            Ending::ByServer => while let Some(Ok(_)) = messages.next().await {},
            Ending::Unreadable => drop(io::copy(&mut messages.get_mut().socket, &mut io::sink()).await),
        }
    }))
    .await
    .ok();
}

enum Ending {
    ByClient,
    ByServer,
    /// What follows on the socket can't be cut into messages.
    Unreadable,
}

impl Session<'_> {
    async fn listen(&mut self, messages: &mut WebSocketStream<Wire>) -> Ending {
        let mut alarm = pin!(time::sleep(SLOW_CLIENT));
        let mut unanswered = 0;
        loop {
            let message = tokio::select! {
                biased;
                () = &mut alarm => {
                    if self.seated.is_none() {
                        self.refuse(Error { message: "no hello arrived in time".into(), ..Reason::TooSlow.into() });
                        return Ending::ByServer;
                    }
                    if unanswered == UNANSWERED_PINGS {
                        self.outbox.close(Close::Silent);
                        return Ending::ByServer;
                    }
                    unanswered += 1;
                    self.outbox.ping();
                    alarm.as_mut().reset(time::Instant::now() + PING_EVERY);
                    continue;
                }
                message = messages.next() => message,
            };
            unanswered = 0;
            match message {
                Some(Ok(Message::Text(text))) => self.hear(Request::parse(&text)).await,
                Some(Ok(Message::Binary(_))) => {
                    self.hear(Err((None, Error::bad_request("messages are JSON text, not binary")))).await;
                }
                Some(Ok(_)) => {}
                Some(Err(error)) => return self.give_up(&error),
                None => return Ending::ByClient,
            }
        }
    }

    async fn hear(&mut self, request: Result<Request, (Option<CommandId>, Error)>) {
        let heard = Instant::now();
        let (id, command) = match request {
            Ok(Request::Hello { token }) if self.seated.is_none() => return Box::pin(self.greet(token)).await,
            Ok(Request::Hello { .. }) => (None, Err(Error::bad_request("this socket has already said hello"))),
            Ok(Request::Command { id, command }) => (Some(id), Ok(command)),
            Err((id, error)) => (id, Err(error)),
        };
        let admitted = self.node.limits.admit(self.from, &mut self.pace, command.as_ref().ok());
        let (id, error) = match (admitted.and(command), id, &self.seated) {
            (Ok(command), Some(id), Some((table, client))) => {
                return table.command(client.clone(), id, command, heard).await;
            }
            (Ok(_), id, _) => (id, Error::bad_request("the first message must be a hello")),
            (Err(error), id, _) => (id, error),
        };
        self.node.metrics.refused(&error);
        self.outbox.send_error(id, error);
    }

    async fn greet(&mut self, token: Option<String>) {
        let client = Arc::new(Client { outbox: self.outbox.clone(), token: token.as_deref().map(TokenHash::of) });
        let attach = async {
            let table = TableHandle::open(self.node, self.code)?;
            table.attach(client.clone()).await.map(|()| table)
        };
        match self.node.limits.look_up(self.from, client.token.is_some(), attach, |_| true).await {
            Ok(table) => self.seated = Some((table, client)),
            Err(error) => self.refuse(error),
        }
    }

    fn give_up(&self, error: &tungstenite::Error) -> Ending {
        let (error, close) = match error {
            tungstenite::Error::Capacity(_) => (Reason::TooLarge.into(), Close::TooLarge),
            tungstenite::Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => return Ending::ByClient,
            tungstenite::Error::Protocol(_) | tungstenite::Error::Utf8(_) => {
                (Error::bad_request("the frame is not valid WebSocket text"), Close::Garbled)
            }
            _ => return Ending::ByClient,
        };
        self.node.metrics.refused(&error);
        self.outbox.send_error(None, error);
        self.outbox.close(close);
        Ending::Unreadable
    }

    fn refuse(&self, error: Error) {
        if self.node.is_draining() {
            return self.outbox.close(Close::Restarting);
        }
        self.node.metrics.refused(&error);
        self.outbox.refuse(error);
    }
}
