//! The task that owns a table: its life, and what it does with each message.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc};

use futures_util::FutureExt;
use pegs_circle::TableInUse;
use pegs_protocol::{Command, Error, PreviewInfo, Reason, Snapshot, TableCode};
use pegs_table::{Input, Origin, Table, TokenHash, membership, table_info, view};
use tokio::{task::yield_now, time};

use super::{
    Client,
    audience::Audience,
    chances::Chances,
    context::Context,
    handle::{Admission, Arrival, FromCircle, Inbox, Message, Peek},
    hint::Hints,
    listing::Listing,
    loaded::Registration,
    presence::{Newcomer, PresenceTracker},
    reactions::Reactions,
    reminders::Reminded,
    schedule::Schedule,
    services::Services,
};
use crate::{history, limits::Address, outbox::Close};

/// How long the timer sleeps when nothing is due.
const IDLE_SLEEP: time::Duration = time::Duration::from_secs(3600);

pub(super) struct LiveTable {
    pub(super) services: Arc<Services>,
    pub(super) code: TableCode,
    pub(super) table: Table,
    pub(super) audience: Audience,
    pub(super) presence: PresenceTracker,
    pub(super) schedule: Schedule,
    pub(super) reminded: Reminded,
    pub(super) hints: Option<Box<Hints>>,
    pub(super) chances: Option<Box<Chances>>,
    pub(super) reactions: Option<Box<Reactions>>,
    pub(super) listing: Option<Box<Listing>>,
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
    async fn load(services: Arc<Services>, registration: Registration) -> Result<Box<Self>, Error> {
        let code = registration.code;
        let table = history::load(&*services.store, code).await?;
        registration.set_seq(table.seq());
        let (presence, (audience, schedule, hints, lost)) = (PresenceTracker::new(&services), Default::default());
        Ok(Box::new(Self {
            services,
            code,
            table,
            audience,
            presence,
            schedule,
            reminded: Reminded::new(),
            hints,
            chances: None,
            reactions: None,
            listing: None,
            registration,
            behind: false,
            lost,
        }))
    }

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
            let due = self.plan().into_iter().chain(self.reactions.as_deref().and_then(Reactions::due)).min();
            if let Some(due) = due.filter(|&due| due < timer.deadline()) {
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
        self.audience.close_revoked();
        if self.presence.changed {
            self.show_presence(Newcomer::Nobody);
        }
        self.update_listing();
        if let Some(reactions) = &mut self.reactions
            && reactions.send_if_due()
        {
            self.presence.unannounced |= reactions.has_unannounced();
            self.audience.start_round();
        }
        self.announce_if_changed();
        self.audience.flush();
    }

    async fn receive(&mut self, message: Message) {
        match message {
            Message::Command { client, id, command: command @ Command::Act { .. }, heard } => {
                if self.execute(client, id, &command).await {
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
            Message::Attach(client, reply) => drop(reply.send(self.attach(client).await)),
            Message::Detach(client) => self.detach(&client),
            Message::Command { client, id, command, .. } => _ = self.execute(client, id, &command).await,
            Message::Peek(token, reply) => drop(reply.send(self.peek(token).await)),
            // The operator's commands write to SQLite too, so this reads the store even if no other node does.
            Message::Look(reply) => drop(reply.send(self.catch_up().await.map(|()| self.in_use()))),
            Message::Arrive(arrival, token, from, reply) => drop(reply.send(self.admit(&arrival, token, from).await)),
            Message::Circle(asked, reply) => drop(reply.send(self.serve_circle(&asked).await)),
            Message::BotChose(turn, choice) => self.perform(turn, choice).await,
            Message::Hinted(turn_id, answer) => {
                self.hints.get_or_insert_default().found(turn_id, answer, self.table.seq())
            }
            Message::ChancesRead(seq, curve) => {
                let cx = Context::of(&self.table, &self.services, &self.registration);
                self.chances.get_or_insert_default().was_read(seq, curve, cx);
            }
            Message::Announced(announcement) => self.hear(announcement).await,
            Message::Reached(seq) => self.reach(seq).await,
            Message::ReviewPresence => self.review_presence(),
            Message::Resume(reply) => {
                self.presence.attendance.resume();
                reply.send(Ok(())).ok();
            }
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
        let token = client.token;
        match token {
            Some(token) if self.table.member_with(&token).is_none() => return Err(Error::bad_token()),
            // If this can't be stored they are let in all the same, and can ask for what is theirs by a command.
            Some(token) => drop(self.commit(Input::Connect(token)).await),
            None if self.audience.spectators() >= self.services.config.max_spectators => {
                return Err(Reason::TooManySpectators.into());
            }
            None => {}
        }
        let player = token.filter(|token| self.table.player_with(token).is_some());
        self.show_presence(player.map_or(Newcomer::Spectator, Newcomer::Player));
        client.outbox.push_message(&Snapshot {
            seq: self.table.seq(),
            view: view(self.shown(), token.as_ref()),
            now: self.services.clock.now(),
            build: self.services.web_build.to_owned(),
        });
        // Those who were here hear of the newcomer no later than the newcomer hears of them.
        self.audience.flush();
        client.outbox.flush();
        self.audience.add(client, &self.table);
        Ok(())
    }

    fn detach(&mut self, client: &Arc<Client>) {
        self.audience.remove(client);
        if let Some(chances) = &mut self.chances {
            chances.follow(client, false, Context::of(&self.table, &self.services, &self.registration));
        }
        if let Some(reactions) = &mut self.reactions {
            reactions.follow(client, false);
        }
        self.presence.someone_left();
    }

    async fn peek(&mut self, token: Option<TokenHash>) -> Result<Peek, Error> {
        self.refresh().await?;
        let you = token.and_then(|token| membership(&self.table, &token));
        let token_is_revoked = token.is_some_and(|token| self.table.has_revoked(&token));
        Ok(Peek { preview: PreviewInfo { table: table_info(self.shown()), you }, token_is_revoked })
    }

    fn in_use(&self) -> TableInUse {
        TableInUse { table: self.table.clone(), presence: self.presence.shown }
    }

    async fn serve_circle(&mut self, FromCircle { input, origin, founding }: &FromCircle) -> Result<TableInUse, Error> {
        self.commit_with(Input::From(*origin, &Input::Circle(input)), founding.as_ref()).await?;
        Ok(self.in_use())
    }

    async fn admit(&mut self, arrival: &Arrival, token: TokenHash, from: Address) -> Result<Admission, Error> {
        let input = match arrival {
            Arrival::Join(asked) => Input::Join(asked, token),
            Arrival::AskForSeat(asked) => Input::AskForSeat(asked, token),
            Arrival::Play(asked) => Input::Play(asked, token),
            Arrival::Claim(claim) => Input::Claim(claim, token),
        };
        self.commit(Input::From(Origin::at(from.fingerprint_at(self.code)), &input)).await?;
        let seat = membership(&self.table, &token).and_then(|you| you.seats.first().copied());
        Ok(Admission { seat, request: self.table.admitted_at(&token).ok_or_else(Error::bad_token)? })
    }
}
