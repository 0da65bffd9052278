//! The task that owns a table: its life, and what it does with each message.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc};

use futures_util::FutureExt;
use pegs_circle::TableWithPresence;
use pegs_engine::Action;
use pegs_protocol::{Command, CommandId, Error, Level, PreviewInfo, Reason};
use pegs_table::{Input, Origin, Overview, ScheduledAction, Shown, TokenHash, membership, table_info};
use tokio::{task::yield_now, time};

use super::{
    Client,
    clients::{Clients, queue_ok},
    context::Context,
    handle::{FromCircle, Inbox, Message, Peek, Placement, WayIn},
    loaded::Registration,
    replica::{Committed, Replica},
    schedule::Schedule,
    services::Services,
};
use crate::{limits::Address, outbox::Close};

/// How long the timer sleeps when nothing is due.
const IDLE_SLEEP: time::Duration = time::Duration::from_secs(3600);

struct LiveTable {
    replica: Replica,
    clients: Clients,
    schedule: Schedule,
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
            tracing::error!(table = %registration.code(), "the table's task panicked; it will be loaded afresh");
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
        let replica = Replica::load(services, registration).await?;
        let clients = Clients::new(replica.context().services);
        Ok(Box::new(Self { replica, clients, schedule: Schedule::default() }))
    }

    /// Ends when the table has left memory for being idle, or with the reason it can't go on.
    async fn serve(&mut self, inbox: &mut Inbox) -> Result<(), Error> {
        let mut timer = pin!(time::sleep(IDLE_SLEEP));
        loop {
            if let Some(error) = self.replica.take_loss() {
                self.clients.close_all(|outbox| outbox.refuse(error.clone()));
                return Err(error);
            }
            self.clients.settle(self.replica.context());
            // The timer is only ever moved earlier. Waking too early costs less than resetting it for every message.
            if let Some(due) = self.schedule.plan(&self.replica, &self.clients).filter(|&due| due < timer.deadline()) {
                timer.as_mut().reset(due);
            }
            tokio::select! {
                biased;
                () = &mut timer => {
                    if self.schedule.take_idle() && self.replica.context().registration.remove_if_unused(inbox) {
                        return Ok(());
                    }
                    timer.as_mut().reset(time::Instant::now() + IDLE_SLEEP);
                    Box::pin(self.do_what_is_due()).await;
                }
                Some(message) = inbox.recv() => self.receive(*message).await,
                () = yield_now(), if self.clients.audience().is_waiting() => {}
            }
        }
    }

    async fn do_what_is_due(&mut self) {
        self.clients.presence_mut().mark_stale();
        if self.schedule.take_retry() {
            self.replica.catch_up(&mut self.clients).await.ok();
        }
        match self.schedule.take_action() {
            Some(turn @ ScheduledAction::BotTurn { level, .. }) => start_bot(turn, level, self.replica.context()),
            Some(action) => self.perform(action, None).await,
            None => {}
        }
    }

    async fn perform(&mut self, action: ScheduledAction, choice: Option<Action>) {
        self.replica.commit(Input::Due(action, choice.as_ref()), &mut self.clients).await.ok();
        // This takes effect only if the action could not be stored.
        self.schedule.postpone(action);
    }

    async fn receive(&mut self, message: Message) {
        match message {
            Message::Command { client, id, command: command @ Command::Act { .. }, heard } => {
                if self.execute(client, id, &command).await {
                    self.clients.flush();
                    self.replica.context().services.metrics.move_seconds.observe(heard.elapsed().as_secs_f64());
                }
            }
            // The rarer messages have a large future. Boxed, it takes no room in every table's task.
            other => Box::pin(self.receive_other(other)).await,
        }
    }

    async fn receive_other(&mut self, message: Message) {
        match message {
            Message::Attach(client, reply) => drop(reply.send(self.attach(client).await)),
            Message::Detach(client) => self.clients.remove(&client, self.replica.context()),
            Message::Command { client, id, command, .. } => _ = self.execute(client, id, &command).await,
            Message::Peek(token, reply) => drop(reply.send(self.peek(token).await)),
            Message::Look(reply) => drop(reply.send(self.look().await)),
            Message::Arrive(way, token, from, reply) => drop(reply.send(self.admit(&way, token, from).await)),
            Message::Circle(asked, reply) => drop(reply.send(self.serve_circle(&asked).await)),
            Message::BotChose(turn, choice) => self.perform(turn, choice).await,
            Message::Hinted(turn_id, answer) => self.clients.hint_found(turn_id, answer, self.replica.context()),
            Message::ChancesRead(seq, curve) => self.clients.chances_read(seq, curve, self.replica.context()),
            Message::Announced(announcement) => {
                if announcement.seq > self.replica.table().seq() {
                    self.replica.reach(announcement.seq, &mut self.clients).await;
                }
                self.clients.hear(announcement, self.replica.context());
            }
            Message::Reached(seq) => self.replica.reach(seq, &mut self.clients).await,
            Message::ReviewPresence => {
                self.clients.presence_mut().review(&self.replica.context().services.cluster.roster());
            }
            Message::Resume(reply) => {
                self.clients.presence_mut().resume();
                reply.send(Ok(())).ok();
            }
            Message::DisconnectEveryone => self.clients.close_all(|outbox| outbox.close(Close::Restarting)),
        }
    }

    /// Carries out and answers a command, and says whether it was accepted.
    async fn execute(&mut self, client: Arc<Client>, id: CommandId, command: &Command) -> bool {
        let committed = self.replica.commit(Input::Command(client.token, command), &mut self.clients).await;
        let (is_accepted, cx) = (committed.is_ok(), self.replica.context());
        match committed {
            Ok(Committed::Done(token)) => queue_ok(&client, id, token, cx.table),
            Ok(Committed::Transient) => self.clients.answer_transient(&client, id, command, cx),
            Ok(Committed::Hint(seen)) => self.clients.ask_for_hint(client, id, seen.map(|seen| *seen), cx),
            Err(error) => client.refuse(id, error, &cx.services.metrics),
        }
        is_accepted
    }

    async fn attach(&mut self, client: Arc<Client>) -> Result<(), Error> {
        if self.replica.context().services.stopping.is_cancelled() {
            return Err(Error::unavailable());
        }
        self.replica.refresh(&mut self.clients).await?;
        let Context { table, services, .. } = self.replica.context();
        match client.token {
            Some(token) if table.member_with(&token).is_none() => return Err(Error::bad_token()),
            // If this can't be stored, the member is let in all the same, and can take their seat back by a command.
            Some(token) => drop(self.replica.commit(Input::Connect(token), &mut self.clients).await),
            None if self.clients.audience().spectators() >= services.config.max_spectators => {
                return Err(Reason::TooManySpectators.into());
            }
            None => {}
        }
        self.clients.add(client, self.replica.context());
        Ok(())
    }

    async fn peek(&mut self, token: Option<TokenHash>) -> Result<Peek, Error> {
        self.replica.refresh(&mut self.clients).await?;
        let shown = self.shown();
        let you = token.and_then(|token| membership(shown.table, &token));
        let token_is_revoked = token.is_some_and(|token| shown.table.has_revoked(&token));
        let Overview { changed_at, progress, .. } = shown.table.overview();
        let preview = PreviewInfo { table: table_info(shown), you, changed_at: Some(changed_at), progress };
        Ok(Peek { preview, token_is_revoked })
    }

    async fn look(&mut self) -> Result<TableWithPresence, Error> {
        // The operator's commands write to SQLite too, so this reads the store even if no other node shares it.
        self.replica.catch_up(&mut self.clients).await?;
        Ok(self.with_presence())
    }

    async fn serve_circle(
        &mut self,
        FromCircle { input, origin, founding }: &FromCircle,
    ) -> Result<TableWithPresence, Error> {
        let input = Input::Circle(input);
        self.replica.commit_with(Input::From(*origin, &input), founding.as_ref(), &mut self.clients).await?;
        Ok(self.with_presence())
    }

    async fn admit(&mut self, way: &WayIn, token: TokenHash, from: Address) -> Result<Placement, Error> {
        let input = match way {
            WayIn::Join(asked) => Input::Join(asked, token),
            WayIn::AskForSeat(asked) => Input::AskForSeat(asked, token),
            WayIn::Play(asked) => Input::Play(asked, token),
            WayIn::Claim(claim) => Input::Claim(claim, token),
        };
        let origin = Origin::at(from.fingerprint_at(self.replica.table().code()));
        self.replica.commit(Input::From(origin, &input), &mut self.clients).await?;
        let table = self.replica.table();
        let seat = membership(table, &token).and_then(|you| you.seats.first().copied());
        Ok(Placement { seat, request: table.admitted_at(&token).ok_or_else(Error::bad_token)? })
    }

    /// The table as its audience knows it.
    const fn shown(&self) -> Shown<'_> {
        self.clients.presence().shown(self.replica.table())
    }

    fn with_presence(&self) -> TableWithPresence {
        let Shown { table, presence } = self.shown();
        TableWithPresence { table: table.clone(), presence }
    }
}

/// Has a bot choose its action beside the table's task, and send the table its choice.
fn start_bot(turn: ScheduledAction, level: Level, cx: Context<'_>) {
    let Some(table) = cx.registration.handle() else { return };
    let (bots, observation) = (cx.services.bots.clone(), cx.table.observation());
    let cut = Action::Cut { at: cx.table.middle_cut() };
    tokio::spawn(async move {
        let action = match observation {
            Some(observation) => bots.choose(level, observation).await,
            None => Some(cut),
        };
        table.send(Message::BotChose(turn, action)).await;
    });
}
