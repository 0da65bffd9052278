//! Store first, then show: how a table in memory stays true to the store.

use std::sync::Arc;

use pegs_protocol::{Error, Reason, TableCode};

use super::{
    audience::Audience, loaded::Registration, presence::PresenceTracker, schedule::Schedule, services::Services,
    task::LiveTable,
};
use crate::{
    store::{Page, StoreError, Stored},
    table::{Damage, Decided, Decision, Entry, Table},
    token::Token,
};

/// A node that loses this many races in a row gives the command up.
const ATTEMPTS: usize = 32;

impl LiveTable {
    pub(super) async fn load(services: Arc<Services>, registration: Registration) -> Result<Box<Self>, Error> {
        let code = registration.code;
        let opening = services.store.opening(code).await.map_err(|error| unreachable_store(code, &error))?;
        let Page { entries, mut more } = opening.ok_or_else(Error::no_such_table)?.page;
        let mut table = Table::load(code, &entries).map_err(|damage| damage.report(code))?;
        drop(entries);
        while more {
            let page = services.store.page(code, table.seq() + 1).await;
            let page = page.map_err(|error| unreachable_store(code, &error))?;
            for (seq, body) in &page.entries {
                let applied = Entry::decode(*seq, body).and_then(|entry| table.apply(*seq, entry));
                applied.map_err(|damage| damage.report(code))?;
            }
            more = page.more;
        }
        registration.set_seq(table.seq());
        let (audience, presence, schedule) =
            (Audience::default(), PresenceTracker::new(&services.cluster), Schedule::default());
        Ok(Box::new(Self {
            services,
            code,
            table,
            audience,
            presence,
            schedule,
            registration,
            behind: false,
            lost: None,
        }))
    }

    /// Decides, stores and shows a change. After losing a race to another node it catches up and decides again.
    pub(super) async fn commit(&mut self, decide: impl Fn(&Table) -> Decided) -> Result<Option<Token>, Error> {
        let mut is_fresh = false;
        for _ in 0..ATTEMPTS {
            if self.behind {
                Box::pin(self.catch_up()).await?;
                is_fresh = true;
            }
            let (entry, token) = match decide(&self.table) {
                Ok(Decision { change: Some(change), token }) => (Entry::new(self.services.clock.now(), change), token),
                // No write will test this copy against the store, and it may lag.
                _ if self.services.store.is_shared() && !is_fresh => {
                    self.behind = true;
                    continue;
                }
                unchanged => return unchanged.map(|_| None),
            };
            match self.services.store.append(self.table.write(&entry).into()).await {
                Stored::Yes => {
                    self.services.metrics.moves.inc_by(entry.is_move().into());
                    self.presence.unannounced = true;
                    return self
                        .advance(self.table.seq() + 1, entry)
                        .map(|()| token)
                        .map_err(|damage| self.give_up(&damage));
                }
                Stored::Conflict => self.behind = true,
                Stored::Unknown => {
                    self.behind = true;
                    break;
                }
            }
        }
        Err(Error::unavailable())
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
                let advanced = Entry::decode(*seq, body).and_then(|entry| self.advance(*seq, entry));
                advanced.map_err(|damage| self.give_up(&damage))?;
            }
            self.behind = page.more;
        }
        Ok(())
    }

    /// Applies a stored entry, and queues its diffs.
    fn advance(&mut self, seq: u64, entry: Entry) -> Result<(), Damage> {
        if let Some(turn) = self.table.plain_turn(&entry) {
            let event = self.table.apply(seq, entry)?;
            self.audience.show_turn(&turn, &self.table, event.as_ref());
        } else {
            let before = self.audience.shown(&self.table, &self.presence.shown);
            let event = self.table.apply(seq, entry)?;
            self.audience.show_change(before, &self.table, &self.presence.shown, event.as_ref());
            self.presence.changed = true;
        }
        self.registration.set_seq(seq);
        Ok(())
    }

    fn give_up(&mut self, damage: &Damage) -> Error {
        self.lost.insert(damage.report(self.code)).clone()
    }
}

impl Damage {
    /// Logs the damage, and gives what clients are told.
    pub(crate) fn report(&self, code: TableCode) -> Error {
        tracing::error!(table = %code, "{self}");
        Reason::TableDamaged.into()
    }
}

/// One line for each table would drown the log in an outage, which the writer and the poll report once.
fn unreachable_store(code: TableCode, error: &StoreError) -> Error {
    tracing::debug!(table = %code, %error, "the table can't be read");
    Error::unavailable()
}
