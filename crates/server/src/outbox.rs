//! The sending half of a socket.
//!
//! A table writes to its sockets itself, without waiting: waking a task for each would cost as much as the write.
//! Only what the kernel won't take at once is left to the socket's own task, and that backlog is bounded.

use std::{
    future::poll_fn,
    io::{self, ErrorKind},
    sync::Mutex,
    task::{Context, Poll},
};

use pegs_protocol::{CommandId, Error, ErrorCode, ServerMessage};
use serde::Serialize;
use tokio::{net::tcp::OwnedWriteHalf, sync::Notify};
use tokio_tungstenite::tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, Data, OpCode},
};

use crate::lock;

/// How far a client may fall behind, on top of its largest waiting message.
const MAX_BACKLOG: usize = 128 * 1024;

/// Why a socket is closed; `docs/protocol.md` says what a client should do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Close {
    Silent = 1001,
    ProtocolError = 1002,
    InvalidText = 1007,
    Refused = 1008,
    TooLarge = 1009,
    Failed = 1011,
    Restarting = 1012,
    TryLater = 1013,
    Superseded = 4001,
}

/// Where an outbox's bytes go: a TCP socket, or a test's buffer.
pub(crate) trait Sink: Send + Sync {
    /// Takes as many bytes as it can without waiting, or fails with `WouldBlock`.
    fn try_write(&self, bytes: &[u8]) -> io::Result<usize>;
    fn poll_writable(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;
}

impl Sink for OwnedWriteHalf {
    fn try_write(&self, bytes: &[u8]) -> io::Result<usize> {
        self.as_ref().try_write(bytes)
    }

    fn poll_writable(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.as_ref().poll_write_ready(cx)
    }
}

pub(crate) struct Outbox {
    socket: Box<dyn Sink>,
    state: Mutex<State>,
    /// Tells the socket's task that there is a backlog to send, or that the socket is closing.
    wake: Notify,
}

#[derive(Default)]
struct State {
    backlog: Vec<u8>,
    largest: usize,
    /// Nothing more is taken.
    closing: bool,
}

impl Outbox {
    pub(crate) fn new(socket: impl Sink + 'static) -> Self {
        Self { socket: Box::new(socket), state: Mutex::default(), wake: Notify::new() }
    }

    /// Queues a text message, given in pieces. It leaves at the next [`flush`](Self::flush).
    pub(crate) fn push(&self, pieces: &[&[u8]]) {
        self.push_frame(OpCode::Data(Data::Text), pieces);
    }

    pub(crate) fn push_message(&self, message: &impl Serialize) {
        self.push(&[&serde_json::to_vec(message).expect("a message's keys are all strings or numbers")]);
    }

    /// Sends a message unless the client is falling behind, and says whether it did. It can't cause an overrun.
    pub(crate) fn send_if_keeping_up(&self, message: &impl Serialize) -> bool {
        let is_keeping_up = lock(&self.state).backlog.len() < MAX_BACKLOG / 4;
        if is_keeping_up {
            self.push_message(message);
            self.flush();
        }
        is_keeping_up
    }

    /// Sends a ping that a page can see, and one that any WebSocket library answers.
    pub(crate) fn ping(&self) {
        self.push_message(&ServerMessage::Ping);
        self.push_frame(OpCode::Control(Control::Ping), &[]);
        self.flush();
    }

    pub(crate) fn send_error(&self, id: Option<CommandId>, error: Error) {
        self.push_message(&ServerMessage::Error { id, error });
        self.flush();
    }

    /// Says why, and closes.
    pub(crate) fn refuse(&self, error: Error) {
        let close = if error.code == ErrorCode::Unavailable { Close::TryLater } else { Close::Refused };
        self.send_error(None, error);
        self.close(close);
    }

    /// Closes once all that is queued has left.
    pub(crate) fn close(&self, why: Close) {
        self.push_frame(OpCode::Control(Control::Close), &[&(why as u16).to_be_bytes()]);
        lock(&self.state).closing = true;
        self.flush();
        self.wake.notify_one();
    }

    /// Sends what the kernel takes now, in one write, and leaves the rest to the socket's task.
    pub(crate) fn flush(&self) {
        self.write(&mut lock(&self.state));
    }

    /// Queues whole frames that the WebSocket library has made: its pongs, and its reply to a close.
    pub(crate) fn push_raw(&self, frames: &[u8]) {
        self.enqueue(frames.len(), |backlog| backlog.extend(frames));
    }

    /// Sends backlogs as they arise. Ends when the socket is closing.
    pub(crate) async fn run(&self) {
        while !lock(&self.state).closing {
            if lock(&self.state).backlog.is_empty() {
                self.wake.notified().await;
            } else {
                tokio::select! {
                    () = self.drain() => {}
                    () = self.closed() => {}
                }
            }
        }
    }

    /// Ends when all that is queued has left.
    pub(crate) async fn drain(&self) {
        while !lock(&self.state).backlog.is_empty() && poll_fn(|cx| self.socket.poll_writable(cx)).await.is_ok() {
            self.flush();
        }
    }

    async fn closed(&self) {
        while !lock(&self.state).closing {
            self.wake.notified().await;
        }
    }

    fn push_frame(&self, opcode: OpCode, pieces: &[&[u8]]) {
        let length: usize = pieces.iter().map(|piece| piece.len()).sum();
        self.enqueue(length, |backlog| {
            if backlog.is_empty() {
                // With room for the frame's header and for an `ok` behind it.
                backlog.reserve(length + 64);
            }
            let header = FrameHeader { opcode, ..FrameHeader::default() };
            header.format(length as u64, backlog).expect("writing to a vector can't fail");
            pieces.iter().for_each(|piece| backlog.extend_from_slice(piece));
        });
    }

    fn enqueue(&self, length: usize, append: impl FnOnce(&mut Vec<u8>)) {
        let state = &mut *lock(&self.state);
        if state.closing {
            return;
        }
        append(&mut state.backlog);
        state.largest = state.largest.max(length);
        let is_behind = |state: &State| state.backlog.len() > MAX_BACKLOG + state.largest;
        if is_behind(state) {
            self.write(state);
            if is_behind(state) {
                self.abort(state);
            }
        }
    }

    fn write(&self, state: &mut State) {
        if state.backlog.is_empty() {
            return;
        }
        match self.socket.try_write(&state.backlog) {
            // An idle socket holds no buffer.
            Ok(written) if written == state.backlog.len() => {
                (state.backlog, state.largest) = (Vec::new(), 0);
                return;
            }
            Ok(written) => drop(state.backlog.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => self.abort(state),
        }
        self.wake.notify_one();
    }

    fn abort(&self, state: &mut State) {
        *state = State { closing: true, ..State::default() };
        self.wake.notify_one();
    }
}
