//! What can be asked of a table's task.

use std::{sync::Arc, time::Instant};

use pegs_circle::TableWithPresence;
use pegs_engine::{Action, Seat};
use pegs_protocol::{
    AnswerInfo, Claim, Command, CommandId, Error, JoinTable, PlayNow, PreviewInfo, SeatAsked, SeatGiven, SeatRequest,
};
use pegs_table::{CircleInput, Origin, ScheduledAction, Token, TokenHash};
use tokio::sync::{mpsc, oneshot};

use super::{Client, curve::Curve};
use crate::{cluster::Announcement, limits::Address, store::Founding};

/// Boxed, because a channel allocates its slots 32 at a time.
pub(super) type Inbox = mpsc::Receiver<Box<Message>>;
type Reply<T> = oneshot::Sender<Result<T, Error>>;

pub(super) enum Message {
    Attach(Arc<Client>, Reply<()>),
    Detach(Arc<Client>),
    Command {
        client: Arc<Client>,
        id: CommandId,
        command: Command,
        heard: Instant,
    },
    Peek(Option<TokenHash>, Reply<Peek>),
    Look(Reply<TableWithPresence>),
    Arrive(WayIn, TokenHash, Address, Reply<Placement>),
    Circle(Box<FromCircle>, Reply<TableWithPresence>),
    BotChose(ScheduledAction, Option<Action>),
    /// The search for this turn's hint has ended.
    Hinted(u64, AnswerInfo),
    /// The curve up to this entry has been read, or could not be.
    ChancesRead(u64, Option<Curve>),
    Announced(Announcement),
    /// The store holds this many entries.
    Reached(u64),
    ReviewPresence,
    Resume(Reply<()>),
    /// The node is stopping, or it can't reach the store while other nodes can.
    DisconnectEveryone,
}

/// A look at a table from outside.
pub(crate) struct Peek {
    pub(crate) preview: PreviewInfo,
    pub(crate) token_is_revoked: bool,
}

/// How someone comes to a table.
pub(super) enum WayIn {
    Join(JoinTable),
    Play(PlayNow),
    AskForSeat(SeatRequest),
    Claim(Claim),
}

/// What a circle asks of a table.
pub(crate) struct FromCircle {
    pub(crate) input: CircleInput,
    /// Where the arriving member comes from, if the input brings one.
    pub(crate) origin: Origin,
    /// The circle itself, if it is yet to be stored.
    pub(crate) founding: Option<Arc<Founding>>,
}

impl From<CircleInput> for FromCircle {
    fn from(input: CircleInput) -> Self {
        Self { input, origin: Origin::default(), founding: None }
    }
}

/// Where someone who has come in is: in a seat, or waiting on a request.
pub(super) struct Placement {
    pub(super) seat: Option<Seat>,
    pub(super) request: u64,
}

#[derive(Clone)]
pub(crate) struct TableHandle(pub(super) mpsc::Sender<Box<Message>>);

impl TableHandle {
    /// Adds a socket to the audience, and sends it the snapshot. A caller that drops this future must still detach.
    pub(crate) async fn attach(&self, client: Arc<Client>) -> Result<(), Error> {
        self.ask(|reply| Message::Attach(client, reply)).await
    }

    pub(crate) async fn detach(&self, client: Arc<Client>) {
        self.send(Message::Detach(client)).await;
    }

    /// The answer goes to the client's outbox.
    pub(crate) fn command(
        &self,
        client: Arc<Client>,
        id: CommandId,
        command: Command,
        heard: Instant,
    ) -> impl Future<Output = ()> {
        self.send(Message::Command { client, id, command, heard })
    }

    pub(crate) async fn peek(&self, token: Option<TokenHash>) -> Result<Peek, Error> {
        self.ask(|reply| Message::Peek(token, reply)).await
    }

    /// The table as it is stored, and who is there.
    pub(crate) async fn look(&self) -> Result<TableWithPresence, Error> {
        self.ask(Message::Look).await
    }

    /// Lets the game go on as if its players had just left.
    pub(super) async fn resume(&self) -> Result<(), Error> {
        self.ask(Message::Resume).await
    }

    /// Takes a seat in the lobby. This and the next three methods change nothing if the table already knows `token`.
    pub(crate) async fn join(&self, asked: JoinTable, token: Token, from: Address) -> Result<SeatGiven, Error> {
        self.sit(WayIn::Join(asked), token, from).await
    }

    pub(crate) async fn play(&self, asked: PlayNow, token: Token, from: Address) -> Result<SeatGiven, Error> {
        self.sit(WayIn::Play(asked), token, from).await
    }

    pub(crate) async fn ask_for_seat(
        &self,
        asked: SeatRequest,
        token: Token,
        from: Address,
    ) -> Result<SeatAsked, Error> {
        self.request(WayIn::AskForSeat(asked), token, from).await
    }

    pub(crate) async fn claim(&self, claim: Claim, token: Token, from: Address) -> Result<SeatAsked, Error> {
        self.request(WayIn::Claim(claim), token, from).await
    }

    /// Carries out what the table's circle asks, and gives the table as it then is.
    pub(crate) async fn circle(&self, asked: FromCircle) -> Result<TableWithPresence, Error> {
        self.ask(|reply| Message::Circle(Box::new(asked), reply)).await
    }

    async fn sit(&self, way: WayIn, token: Token, from: Address) -> Result<SeatGiven, Error> {
        let Placement { seat, .. } = self.ask(|reply| Message::Arrive(way, token.hash(), from, reply)).await?;
        Ok(SeatGiven { seat: seat.ok_or_else(Error::unavailable)?, token: token.reveal() })
    }

    async fn request(&self, way: WayIn, token: Token, from: Address) -> Result<SeatAsked, Error> {
        let Placement { request, .. } = self.ask(|reply| Message::Arrive(way, token.hash(), from, reply)).await?;
        Ok(SeatAsked { request, token: token.reveal() })
    }

    /// Failure is ignored: it means that the task has ended, and has closed its sockets already.
    pub(super) fn send(&self, message: Message) -> impl Future<Output = ()> {
        let message = Box::new(message);
        async move { drop(self.0.send(message).await) }
    }

    /// Sends what can be missed, without waiting.
    pub(super) fn try_send(&self, message: Message) {
        self.0.try_send(Box::new(message)).ok();
    }

    async fn ask<T>(&self, message: impl FnOnce(Reply<T>) -> Message) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        self.send(message(reply)).await;
        answer.await.unwrap_or_else(|_| Err(Error::unavailable()))
    }
}

impl Message {
    /// Answers on behalf of a task that has ended.
    pub(super) fn refuse(self, error: Error) {
        match self {
            Self::Attach(_, reply) | Self::Resume(reply) => drop(reply.send(Err(error))),
            Self::Peek(_, reply) => drop(reply.send(Err(error))),
            Self::Arrive(.., reply) => drop(reply.send(Err(error))),
            Self::Circle(_, reply) | Self::Look(reply) => drop(reply.send(Err(error))),
            _ => {}
        }
    }
}
