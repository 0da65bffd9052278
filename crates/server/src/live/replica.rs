//! This node's copy of a table, and how it stays true to the store: a change is stored first, and then shown.

use std::sync::Arc;

use pegs_engine::Observation;
use pegs_protocol::Error;
use pegs_table::{Applied, Decision, Entry, Input, Table, Token, decide};

use super::{
    Services,
    clients::Clients,
    context::Context,
    loaded::Registration,
    reminders::{forget_departed, tell_of_new_devices},
    result::{has_result, result},
};
use crate::{
    history::{self, append, report, unreachable_store},
    store::{Founding, Stored},
};

/// A node that loses this many races in a row gives the command up.
const ATTEMPTS: usize = 32;

/// The table changes only here, and only by an entry that is in the store. Each change is shown to the `clients`.
pub(super) struct Replica {
    table: Table,
    services: Arc<Services>,
    registration: Registration,
    /// A commit's result is unknown, or another node is ahead: the store must be read before deciding anything.
    is_behind: bool,
    /// Why the table can't go on: it has been deleted, or one of its entries can't be read.
    lost: Option<Error>,
}

/// What came of an input that was not refused.
pub(super) enum Committed {
    /// The change is stored and shown, or there was nothing to change. It may have made a token.
    Done(Option<Token>),
    /// The command doesn't concern what is stored: it is a ping, a reaction or a signal, for example.
    Transient,
    Hint(Option<Box<Observation>>),
}

impl Replica {
    pub(super) async fn load(services: Arc<Services>, registration: Registration) -> Result<Self, Error> {
        let table = history::load(&*services.store, registration.code()).await?;
        registration.set_seq(table.seq());
        Ok(Self { table, services, registration, is_behind: false, lost: None })
    }

    pub(super) const fn table(&self) -> &Table {
        &self.table
    }

    pub(super) const fn context(&self) -> Context<'_> {
        Context { table: &self.table, services: &self.services, registration: &self.registration }
    }

    pub(super) const fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The reason why the table can't go on, if one has been found.
    pub(super) const fn take_loss(&mut self) -> Option<Error> {
        self.lost.take()
    }

    /// Decides, stores and shows a change. After losing a race to another node it catches up and decides again.
    pub(super) fn commit(
        &mut self,
        input: Input<'_>,
        clients: &mut Clients,
    ) -> impl Future<Output = Result<Committed, Error>> {
        self.commit_with(input, None, clients)
    }

    /// As [`commit`](Self::commit), but a new circle can be stored in the same transaction as the entry.
    pub(super) async fn commit_with(
        &mut self,
        input: Input<'_>,
        founding: Option<&Arc<Founding>>,
        clients: &mut Clients,
    ) -> Result<Committed, Error> {
        let mut is_fresh = false;
        for _ in 0..ATTEMPTS {
            let now = self.services.clock.now();
            let decided = decide(&self.table, input, clients.presence().attendance(), now, &mut rand::rng());
            // A write finds out by a conflict that this copy lags. An answer that writes nothing must read the store.
            let may_lag = self.is_behind || self.services.store.is_shared() && !is_fresh;
            match decided {
                Ok(Decision::Pong) => return Ok(Committed::Transient),
                Ok(Decision::Store(entry, token)) if !self.is_behind => {
                    let is_stored = self.store(*entry, founding, clients).await?;
                    if is_stored {
                        return Ok(Committed::Done(token));
                    }
                }
                Ok(Decision::Unchanged) if !may_lag => return Ok(Committed::Done(None)),
                Ok(Decision::Hint(observation)) if !may_lag => return Ok(Committed::Hint(observation)),
                Err(refusal) if !may_lag => return Err(refusal),
                _ => {}
            }
            Box::pin(self.catch_up(clients)).await?;
            is_fresh = true;
        }
        Err(Error::unavailable())
    }

    /// Returns false if another node stored its own entry first.
    async fn store(
        &mut self,
        entry: Entry,
        founding: Option<&Arc<Founding>>,
        clients: &mut Clients,
    ) -> Result<bool, Error> {
        let is_move = entry.is_move();
        let (next, applied, mut write) = append(&self.table, entry)?;
        write.founding = founding.cloned();
        if has_result(&self.table, &next) {
            write.result = Box::pin(result(&self.services, &self.table, &write.write)).await?;
        }
        let has_result = write.result.is_some();
        match self.services.store.append(write).await {
            Stored::Yes => {
                self.services.metrics.moves.inc_by(is_move.into());
                if has_result {
                    self.services.metrics.results_stored.inc();
                }
                clients.presence_mut().announce_soon();
                self.advance(*next, &applied, clients);
                Ok(true)
            }
            Stored::Conflict => Ok(false),
            Stored::Unknown => {
                self.is_behind = true;
                Err(Error::unavailable())
            }
        }
    }

    /// Catches up if this copy could be older than the store.
    pub(super) async fn refresh(&mut self, clients: &mut Clients) -> Result<(), Error> {
        if self.is_behind || self.services.store.is_shared() { self.catch_up(clients).await } else { Ok(()) }
    }

    /// Catches up with a store that is known to hold `seq` entries. A `seq` of 0 means that the table has been deleted.
    pub(super) async fn reach(&mut self, seq: u64, clients: &mut Clients) {
        if seq == 0 || seq > self.table.seq() {
            // After a failure the schedule tries again.
            self.catch_up(clients).await.ok();
        }
    }

    /// Applies the stored entries that this copy lacks.
    pub(super) async fn catch_up(&mut self, clients: &mut Clients) -> Result<(), Error> {
        let code = self.table.code();
        self.is_behind = true;
        while self.is_behind {
            // The page begins with the entry that we already have. If even that is missing, the table has been deleted.
            let page = self.services.store.page(code, self.table.seq()).await;
            let page = page.map_err(|error| unreachable_store(code, &error))?;
            let Some(newer) = page.entries.get(1..) else {
                return Err(self.lost.insert(Error::no_such_table()).clone());
            };
            for (seq, body) in newer {
                let mut next = self.table.clone();
                let applied = next.replay(*seq, body).map_err(|why| self.lost.insert(report(code, &why)).clone())?;
                self.advance(next, &applied, clients);
            }
            self.is_behind = page.more;
        }
        Ok(())
    }

    /// Moves on to the table as it is after a stored entry.
    fn advance(&mut self, next: Table, applied: &Applied, clients: &mut Clients) {
        let previous = std::mem::replace(&mut self.table, next);
        self.registration.set_seq(self.table.seq());
        if applied.room_changed {
            forget_departed(&previous, self.context());
            tell_of_new_devices(&previous, self.context());
        }
        clients.show_entry(&previous, applied, self.context());
    }
}
