//! Store first, then show: how a table in memory stays true to the store.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use pegs_protocol::{Error, Reason, TableCode};

use super::{audience::Audience, presence::Company, schedule::Schedule, task::LiveTable};
use crate::{
    clock,
    node::Node,
    store::{StoreError, Stored},
    table::{Damage, Decided, Decision, Entry, Table},
    token::Token,
};

/// A node that loses this many races in a row gives the command up.
const ATTEMPTS: usize = 32;

impl LiveTable {
    pub(super) async fn load(node: Arc<Node>, code: TableCode, progress: Arc<AtomicU64>) -> Result<Box<Self>, Error> {
        let rows = node.store.latest_entries(code).await.map_err(|error| unreachable_store(code, &error))?;
        if rows.is_empty() {
            return Err(Error::no_such_table());
        }
        let table = Table::load(code, &rows).map_err(|damage| damage.report(code))?;
        progress.store(table.seq(), Ordering::Relaxed);
        let (audience, company, schedule) = (Audience::default(), Company::new(&node), Schedule::default());
        Ok(Box::new(Self { node, code, table, audience, company, schedule, progress, behind: false, lost: None }))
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
                Ok(Decision { change: Some(change), token }) => (Entry::new(clock::now(), change), token),
                // No write will test this copy against the store, and it may lag.
                _ if self.node.store.is_shared() && !is_fresh => {
                    self.behind = true;
                    continue;
                }
                unchanged => return unchanged.map(|_| None),
            };
            match self.node.writer.append(self.table.write(&entry)).await {
                Stored::Yes => {
                    self.node.metrics.moves.inc_by(entry.is_move().into());
                    self.company.unannounced = true;
                    return self
                        .advance(self.table.seq() + 1, entry)
                        .map(|()| token)
                        .map_err(|damage| self.give_up(&damage));
                }
                Stored::Beaten => self.behind = true,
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
        if self.behind || self.node.store.is_shared() { self.catch_up().await } else { Ok(()) }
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
        // From the entry we already have, whose absence tells that the table is gone.
        let rows = self.node.store.entries_from(self.code, self.table.seq()).await;
        let rows = rows.map_err(|error| unreachable_store(self.code, &error))?;
        let Some(newer) = rows.get(1..) else { return Err(self.lost.insert(Error::no_such_table()).clone()) };
        for (seq, body) in newer {
            let advanced = Entry::decode(*seq, body).and_then(|entry| self.advance(*seq, entry));
            advanced.map_err(|damage| self.give_up(&damage))?;
        }
        self.behind = false;
        Ok(())
    }

    /// Applies a stored entry, and queues its diffs.
    fn advance(&mut self, seq: u64, entry: Entry) -> Result<(), Damage> {
        if let Some(turn) = self.table.plain_turn(&entry) {
            let event = self.table.apply(seq, entry)?;
            self.audience.show_turn(&turn, &self.table, event.as_ref());
        } else {
            let before = self.audience.shown(&self.table, &self.company.shown);
            let event = self.table.apply(seq, entry)?;
            self.audience.show_change(before, &self.table, &self.company.shown, event.as_ref());
            self.company.changed = true;
        }
        self.progress.store(seq, Ordering::Relaxed);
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
