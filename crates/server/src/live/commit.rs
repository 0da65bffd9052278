//! Store first, then show: how a table in memory stays true to the store.

use std::sync::Arc;

use pegs_engine::Observation;
use pegs_protocol::Error;
use pegs_table::{Applied, Decision, Diff, Entry, Input, Shown, Table, Token, Unreadable, decide};

use super::{
    context::Context,
    presence::Newcomer,
    result::{has_result, result},
    task::LiveTable,
};
use crate::{
    history::{append, report, unreachable_store},
    store::{Founding, Stored},
};

/// A node that loses this many races in a row gives the command up.
const ATTEMPTS: usize = 32;

/// What came of an input that was not refused.
pub(super) enum Outcome {
    /// It is stored and shown, or things were already so. With the token that it made, if any.
    Done(Option<Token>),
    Pong,
    Hint(Option<Box<Observation>>),
}

impl LiveTable {
    /// Decides, stores and shows a change. After losing a race to another node it catches up and decides again.
    pub(super) fn commit(&mut self, input: Input<'_>) -> impl Future<Output = Result<Outcome, Error>> {
        self.commit_with(input, None)
    }

    /// As [`commit`](Self::commit). A new circle is stored with the entry, or not at all.
    pub(super) async fn commit_with(
        &mut self,
        input: Input<'_>,
        founding: Option<&Arc<Founding>>,
    ) -> Result<Outcome, Error> {
        let mut is_fresh = false;
        for _ in 0..ATTEMPTS {
            let now = self.services.clock.now();
            let decided = decide(&self.table, input, &self.presence.attendance, now, &mut rand::rng());
            // Without a write, nothing will test this copy against the store, and it may lag.
            let may_lag = self.behind || self.services.store.is_shared() && !is_fresh;
            match decided {
                Ok(Decision::Pong) => return Ok(Outcome::Pong),
                Ok(Decision::Store(entry, token)) if !self.behind => {
                    let is_stored = self.store(*entry, founding).await?;
                    if is_stored {
                        return Ok(Outcome::Done(token));
                    }
                }
                Ok(Decision::Unchanged) if !may_lag => return Ok(Outcome::Done(None)),
                Ok(Decision::Hint(observation)) if !may_lag => return Ok(Outcome::Hint(observation)),
                Err(refusal) if !may_lag => return Err(refusal),
                _ => {}
            }
            Box::pin(self.catch_up()).await?;
            is_fresh = true;
        }
        Err(Error::unavailable())
    }

    /// Says whether the entry went in; it doesn't if another node's was first.
    async fn store(&mut self, entry: Entry, founding: Option<&Arc<Founding>>) -> Result<bool, Error> {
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
                self.presence.unannounced = true;
                self.advance(*next, &applied);
                Ok(true)
            }
            Stored::Conflict => Ok(false),
            Stored::Unknown => {
                self.behind = true;
                Err(Error::unavailable())
            }
        }
    }

    /// Makes sure that this copy is as new as the store.
    pub(super) async fn refresh(&mut self) -> Result<(), Error> {
        if self.behind || self.services.store.is_shared() { self.catch_up().await } else { Ok(()) }
    }

    /// The store is known to hold `seq` entries; none if the table has been deleted.
    pub(super) async fn reach(&mut self, seq: u64) {
        if seq == 0 || seq > self.table.seq() {
            // After a failure the schedule tries again.
            self.catch_up().await.ok();
        }
    }

    pub(super) async fn catch_up(&mut self) -> Result<(), Error> {
        self.behind = true;
        while self.behind {
            // From the entry we already have, whose absence tells that the table is gone.
            let page = self.services.store.page(self.code, self.table.seq()).await;
            let page = page.map_err(|error| unreachable_store(self.code, &error))?;
            let Some(newer) = page.entries.get(1..) else {
                return Err(self.lost.insert(Error::no_such_table()).clone());
            };
            for (seq, body) in newer {
                let mut next = self.table.clone();
                let applied = next.replay(*seq, body).map_err(|why| self.give_up(&why))?;
                self.advance(next, &applied);
            }
            self.behind = page.more;
        }
        Ok(())
    }

    /// Moves on to the table after a stored entry, and queues the diffs.
    fn advance(&mut self, next: Table, applied: &Applied) {
        let previous = std::mem::replace(&mut self.table, next);
        self.registration.set_seq(self.table.seq());
        if applied.room_changed {
            self.forget_departed(&previous);
            self.tell_of_new_devices(&previous);
            self.presence.unannounced |= self.audience.update_roles(&self.table);
            self.count_connections(Newcomer::Nobody);
        }
        let before = Shown { table: &previous, presence: self.presence.shown };
        self.presence.look(&self.table, self.services.clock.now());
        if !self.audience.is_empty() {
            self.audience.show(&Diff::new(
                before,
                Shown { table: &self.table, presence: self.presence.shown },
                applied,
            ));
        }
        if let Some(chances) = &mut self.chances {
            chances.advance(&previous, applied, Context::of(&self.table, &self.services, &self.registration));
        }
    }

    fn give_up(&mut self, why: &Unreadable) -> Error {
        self.lost.insert(report(self.code, why)).clone()
    }
}
