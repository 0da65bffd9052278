//! The task that owns a table: its life, and what it does with each message.

use std::{
    panic::AssertUnwindSafe,
    pin::pin,
    sync::{Arc, atomic::AtomicU64},
};

use futures_util::FutureExt;
use pegs_protocol::{Answer, Command, CommandId, Error, Level, Reason, SeatAsked, SeatGiven, ServerMessage, TableCode};
use tokio::{task::yield_now, time};

use super::{
    Client,
    audience::Audience,
    handle::{Inbox, Message, Peek},
    presence::Company,
    schedule::Schedule,
};
use crate::{clock, http::WEB_BUILD, node::Node, table::Table, token::Token, ws::Close};

/// Where the alarm rests.
const NOTHING_DUE: time::Duration = time::Duration::from_secs(3600);

pub(super) struct LiveTable {
    pub(super) node: Arc<Node>,
    pub(super) code: TableCode,
    pub(super) table: Table,
    pub(super) audience: Audience,
    pub(super) company: Company,
    pub(super) schedule: Schedule,
    /// The table's `seq`, for the hall to see.
    pub(super) progress: Arc<AtomicU64>,
    /// A commit's result is unknown, or another node is ahead: the store must be read before deciding anything.
    pub(super) behind: bool,
    /// The table has been deleted, or can't be read on.
    pub(super) lost: Option<Error>,
}

pub(super) async fn run(node: Arc<Node>, code: TableCode, mut inbox: Inbox, progress: Arc<AtomicU64>) {
    let served = async {
        let mut live = Box::pin(LiveTable::load(node.clone(), code, progress)).await?;
        live.serve(&mut inbox).await
    };
    let error = match AssertUnwindSafe(served).catch_unwind().await {
        Ok(Ok(())) => return,
        Ok(Err(error)) => error,
        Err(_) => {
            tracing::error!(table = %code, "the table's task panicked; it will be loaded afresh");
            Error::unavailable()
        }
    };
    node.hall.release(code);
    // Whoever already holds a handle gets the same answer.
    while let Some(message) = inbox.recv().await {
        message.refuse(error.clone());
    }
}

impl LiveTable {
    /// Ends when the table has left memory for being idle, or with the reason it can't go on.
    async fn serve(&mut self, inbox: &mut Inbox) -> Result<(), Error> {
        let mut alarm = pin!(time::sleep(NOTHING_DUE));
        loop {
            if let Some(error) = self.lost.take() {
                self.audience.close_all(|outbox| outbox.refuse(error.clone()));
                return Err(error);
            }
            self.settle();
            // An alarm that is too early only costs a look at the schedule, so it is moved less often than it could be.
            if let Some(due) = self.plan().filter(|&due| due < alarm.deadline()) {
                alarm.as_mut().reset(due);
            }
            tokio::select! {
                biased;
                () = &mut alarm => {
                    if self.is_idle() && self.node.hall.release_if_unused(self.code, inbox) {
                        return Ok(());
                    }
                    alarm.as_mut().reset(time::Instant::now() + NOTHING_DUE);
                    Box::pin(self.do_what_is_due()).await;
                }
                Some(message) = inbox.recv() => self.receive(*message).await,
                () = yield_now(), if self.audience.is_waiting() => {}
            }
        }
    }

    /// Sends all that the last message led to.
    fn settle(&mut self) {
        self.audience.close_revoked(&self.table);
        if self.company.changed {
            self.show_presence(None);
        }
        self.announce_if_changed();
        self.audience.flush();
    }

    async fn receive(&mut self, message: Message) {
        match message {
            Message::Command { client, id, command: command @ Command::Act { .. }, heard } => {
                if self.obey(&client, id, &command).await {
                    self.audience.flush();
                    self.node.metrics.move_seconds.observe(heard.elapsed().as_secs_f64());
                }
            }
            // The rest are boxed so that every table needn't hold the memory they take.
            other => Box::pin(self.receive_other(other)).await,
        }
    }

    async fn receive_other(&mut self, message: Message) {
        match message {
            Message::Attach(client, reply) => {
                let attached = self.attach(client.clone()).await;
                if reply.send(attached).is_err() {
                    self.detach(&client);
                }
            }
            Message::Detach(client) => self.detach(&client),
            Message::Command { client, id, command: Command::Ping, .. } => {
                self.answer(&client, id, Ok(Answer::default()));
                client.outbox.flush();
            }
            Message::Command { client, id, command: Command::Hint, .. } => self.hint(client, id).await,
            Message::Command { client, id, command, .. } => {
                #[cfg(debug_assertions)]
                panic_if_told_to(&command);
                self.obey(&client, id, &command).await;
            }
            Message::Peek(token, reply) => {
                let peek = self.refresh().await.map(|()| Peek {
                    table: self.table.table_view(&self.company.shown),
                    knows_token: token.is_some_and(|token| self.table.knows(&token)),
                });
                reply.send(peek).ok();
            }
            Message::Join(asked, reply) => {
                let token = self.commit(|table| table.join(&asked, Token::new(&mut rand::rng()))).await;
                let given =
                    |token: Token| Some(SeatGiven { seat: self.table.seat_of(&token.hash())?, token: token.reveal() });
                reply.send(token.and_then(|token| token.and_then(given).ok_or_else(Error::unavailable))).ok();
            }
            Message::AskForSeat(asked, reply) => {
                let token = self.commit(|table| table.ask_for_seat(&asked, Token::new(&mut rand::rng()))).await;
                let asked = |token: Token| SeatAsked { token: token.reveal(), request: self.table.seq() };
                reply.send(token.and_then(|token| token.map(asked).ok_or_else(Error::unavailable))).ok();
            }
            Message::Thought(duty, action) => self.perform(duty, action).await,
            Message::Hinted(client, id, action) => self.answer(&client, id, Ok(Answer { action, token: None })),
            Message::Heard(announcement) => self.hear(announcement).await,
            Message::Reached(seq) => self.reach(seq).await,
            Message::ReviewPresence => self.review_presence(),
            Message::Dismiss => {
                self.audience.close_all(|outbox| outbox.close(Close::Restarting));
                self.company.someone_left();
            }
        }
    }

    async fn attach(&mut self, client: Arc<Client>) -> Result<(), Error> {
        if self.node.is_draining() {
            return Err(Error::unavailable());
        }
        self.refresh().await?;
        match &client.token {
            Some(token) if !self.table.knows(token) => return Err(Error::bad_token()),
            // If this can't be stored they are let in all the same, and can dismiss their stand-in themselves.
            Some(token) => drop(self.commit(|table| table.welcome_back(token)).await),
            None if self.audience.spectators() >= self.node.options.max_spectators => {
                return Err(Reason::TooManySpectators.into());
            }
            None => {}
        }
        let seat = client.token.and_then(|token| self.table.seat_of(&token));
        self.show_presence(Some(client.token.filter(|_| seat.is_some())));
        client.outbox.push_message(&ServerMessage::Snapshot {
            seq: self.table.seq(),
            view: Box::new(self.table.view(seat, &self.company.shown)),
            now: clock::now(),
            build: WEB_BUILD.to_owned(),
        });
        // Those who were here hear of the newcomer no later than the newcomer hears of them.
        self.audience.flush();
        client.outbox.flush();
        self.audience.add(client, seat);
        Ok(())
    }

    fn detach(&mut self, client: &Arc<Client>) {
        self.audience.remove(client);
        self.company.someone_left();
    }

    /// Carries out and answers a command, and says whether it was accepted.
    async fn obey(&mut self, client: &Client, id: CommandId, command: &Command) -> bool {
        let sender = client.token.as_ref();
        let token = self.commit(|table| table.decide(sender, command, clock::now(), &mut rand::rng())).await;
        let accepted = token.is_ok();
        self.answer(client, id, token.map(|token| Answer { action: None, token: token.map(Token::reveal) }));
        accepted
    }

    async fn hint(&mut self, client: Arc<Client>, id: CommandId) {
        match self.refresh().await.and_then(|()| self.table.view_for_hint(client.token.as_ref())) {
            Ok(view) => self.think(Level::Strong, view, move |action| Message::Hinted(client, id, action)),
            Err(error) => self.answer(&client, id, Err(error)),
        }
    }

    /// An `ok` is only queued, so that it leaves in one write with its diff.
    fn answer(&self, client: &Client, id: CommandId, result: Result<Answer, Error>) {
        match result {
            Ok(answer) => client.outbox.push_message(&ServerMessage::Ok { id, seq: self.table.seq(), answer }),
            Err(error) => {
                self.node.metrics.refused(&error);
                client.outbox.send_error(Some(id), error);
            }
        }
    }
}

/// Lets a test see what a panic does: in a debug build, the chat text in `PEGS_PANIC_ON_CHAT` causes one.
#[cfg(debug_assertions)]
fn panic_if_told_to(command: &Command) {
    if let Command::Chat { text, .. } = command {
        assert!(std::env::var("PEGS_PANIC_ON_CHAT").as_ref() != Ok(text), "told to by PEGS_PANIC_ON_CHAT");
    }
}
