//! The task that owns a table: its life, and what it does with each message.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc};

use futures_util::FutureExt;
use pegs_protocol::{Answer, Command, CommandId, Error, Level, Reason, SeatAsked, SeatGiven, ServerMessage, TableCode};
use tokio::{task::yield_now, time};

use super::{
    Client,
    audience::Audience,
    handle::{Inbox, Message, Peek},
    loaded::Registration,
    presence::{Newcomer, PresenceTracker},
    schedule::Schedule,
    services::Services,
};
use crate::{outbox::Close, table::Table, token::Token};

/// How long the timer sleeps when nothing is due.
const IDLE_SLEEP: time::Duration = time::Duration::from_secs(3600);

pub(super) struct LiveTable {
    pub(super) services: Arc<Services>,
    pub(super) code: TableCode,
    pub(super) table: Table,
    pub(super) audience: Audience,
    pub(super) presence: PresenceTracker,
    pub(super) schedule: Schedule,
    pub(super) registration: Registration,
    /// A commit's result is unknown, or another node is ahead: the store must be read before deciding anything.
    pub(super) behind: bool,
    /// The table has been deleted, or can't be read on.
    pub(super) lost: Option<Error>,
}

pub(super) async fn run(services: Arc<Services>, registration: Registration, mut inbox: Inbox) {
    let served = async {
        let mut live = Box::pin(LiveTable::load(services, registration.clone())).await?;
        live.serve(&mut inbox).await
    };
    let error = match AssertUnwindSafe(served).catch_unwind().await {
        Ok(Ok(())) => return,
        Ok(Err(error)) => error,
        Err(_) => {
            tracing::error!(table = %registration.code, "the table's task panicked; it will be loaded afresh");
            Error::unavailable()
        }
    };
    registration.remove();
    // Whoever already holds a handle gets the same answer.
    while let Some(message) = inbox.recv().await {
        message.refuse(error.clone());
    }
}

impl LiveTable {
    /// Ends when the table has left memory for being idle, or with the reason it can't go on.
    async fn serve(&mut self, inbox: &mut Inbox) -> Result<(), Error> {
        let mut timer = pin!(time::sleep(IDLE_SLEEP));
        loop {
            if let Some(error) = self.lost.take() {
                self.audience.close_all(|outbox| outbox.refuse(error.clone()));
                return Err(error);
            }
            self.settle();
            // A timer that is too early only costs a look at the schedule, so it is moved less often than it could be.
            if let Some(due) = self.plan().filter(|&due| due < timer.deadline()) {
                timer.as_mut().reset(due);
            }
            tokio::select! {
                biased;
                () = &mut timer => {
                    if self.is_idle() && self.registration.remove_if_unused(inbox) {
                        return Ok(());
                    }
                    timer.as_mut().reset(time::Instant::now() + IDLE_SLEEP);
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
        if self.presence.changed {
            self.show_presence(Newcomer::Nobody);
        }
        self.announce_if_changed();
        self.audience.flush();
    }

    async fn receive(&mut self, message: Message) {
        match message {
            Message::Command { client, id, command: command @ Command::Act { .. }, heard } => {
                if self.execute(&client, id, &command).await {
                    self.audience.flush();
                    self.services.metrics.move_seconds.observe(heard.elapsed().as_secs_f64());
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
                self.execute(&client, id, &command).await;
            }
            Message::Peek(token, reply) => {
                let peek = self.refresh().await.map(|()| Peek {
                    table: self.table.table_view(&self.presence.shown),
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
            Message::BotChose(duty, action) => self.perform(duty, action).await,
            Message::Hinted(client, id, action) => self.answer(&client, id, Ok(Answer { action, token: None })),
            Message::Announced(announcement) => self.hear(announcement).await,
            Message::Reached(seq) => self.reach(seq).await,
            Message::ReviewPresence => self.review_presence(),
            Message::DisconnectEveryone => {
                self.audience.close_all(|outbox| outbox.close(Close::Restarting));
                self.presence.someone_left();
            }
        }
    }

    async fn attach(&mut self, client: Arc<Client>) -> Result<(), Error> {
        if self.services.stopping.is_cancelled() {
            return Err(Error::unavailable());
        }
        self.refresh().await?;
        match &client.token {
            Some(token) if !self.table.knows(token) => return Err(Error::bad_token()),
            // If this can't be stored they are let in all the same, and can dismiss their stand-in themselves.
            Some(token) => drop(self.commit(|table| table.welcome_back(token)).await),
            None if self.audience.spectators() >= self.services.config.max_spectators => {
                return Err(Reason::TooManySpectators.into());
            }
            None => {}
        }
        let seat = client.token.and_then(|token| self.table.seat_of(&token));
        self.show_presence(client.token.filter(|_| seat.is_some()).map_or(Newcomer::Spectator, Newcomer::Player));
        client.outbox.push_message(&ServerMessage::Snapshot {
            seq: self.table.seq(),
            view: Box::new(self.table.view(seat, &self.presence.shown)),
            now: self.services.clock.now(),
            build: self.services.web_build.to_owned(),
        });
        // Those who were here hear of the newcomer no later than the newcomer hears of them.
        self.audience.flush();
        client.outbox.flush();
        self.audience.add(client, seat);
        Ok(())
    }

    fn detach(&mut self, client: &Arc<Client>) {
        self.audience.remove(client);
        self.presence.someone_left();
    }

    /// Carries out and answers a command, and says whether it was accepted.
    async fn execute(&mut self, client: &Client, id: CommandId, command: &Command) -> bool {
        let (sender, clock) = (client.token.as_ref(), self.services.clock);
        let token = self.commit(|table| table.decide(sender, command, clock.now(), &mut rand::rng())).await;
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
                self.services.metrics.refused(&error);
                client.outbox.send_error(Some(id), error);
            }
        }
    }
}
