//! The way to the tables: making one, finding or starting its task, and passing on the cluster's news.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use futures_util::future::{BoxFuture, join_all};
use pegs_engine::Seat;
use pegs_protocol::{Error, NewTable, Reason, TableCode, TableCreated};
use tokio::sync::mpsc;

use super::{
    handle::{Message, TableHandle},
    loaded::{LoadedTable, LoadedTables, Registration},
    services::Services,
    task,
};
use crate::{
    cluster::{Announcement, LocalTables},
    lock,
    store::Stored,
    table::{Entry, Table},
    token::Token,
};

const INBOX: usize = 64;
/// With a million tables stored, one new code in 3,400 is taken.
const CODE_ATTEMPTS: usize = 5;

pub(crate) struct TableRegistry {
    services: Arc<Services>,
    tables: LoadedTables,
}

impl TableRegistry {
    pub(crate) fn new(services: Services) -> Arc<Self> {
        Arc::new(Self { services: Arc::new(services), tables: LoadedTables::default() })
    }

    /// Stores a new table. `admit` may still refuse one that is otherwise in order.
    pub(crate) async fn create(
        &self,
        asked: &NewTable,
        admit: impl FnOnce() -> Result<(), Error>,
    ) -> Result<TableCreated, Error> {
        let token = Token::new(&mut rand::rng());
        let entry = Entry::new(self.services.clock.now(), Table::create(asked, token.hash())?);
        if self.len() >= self.services.config.max_tables {
            return Err(Reason::ServerFull.into());
        }
        admit()?;
        for _ in 0..CODE_ATTEMPTS {
            let code = TableCode::from_random(rand::random());
            match self.services.store.append(Table::blank(code).write(&entry).into()).await {
                Stored::Yes => {
                    tracing::debug!(table = %code, "created");
                    return Ok(TableCreated { code, token: token.reveal(), seat: Seat::FIRST });
                }
                Stored::Conflict => {}
                Stored::Unknown => break,
            }
        }
        Err(Error::unavailable())
    }

    /// A handle to a table, whose task is started if need be. Whether it exists shows in the first answer.
    pub(crate) fn open(&self, code: TableCode) -> Result<TableHandle, Error> {
        let mut tables = lock(&self.tables);
        if let Some(table) = tables.get(&code) {
            return Ok(table.handle.clone());
        }
        if tables.len() >= self.services.config.max_tables {
            return Err(Reason::ServerFull.into());
        }
        let (sender, inbox) = mpsc::channel(INBOX);
        let (handle, seq) = (TableHandle(sender), Arc::new(AtomicU64::new(0)));
        tables.insert(code, LoadedTable { handle: handle.clone(), seq: seq.clone() });
        tokio::spawn(task::run(self.services.clone(), Registration { tables: self.tables.clone(), code, seq }, inbox));
        Ok(handle)
    }

    pub(crate) fn len(&self) -> usize {
        lock(&self.tables).len()
    }

    /// Closes every socket with the code that tells it to reconnect.
    pub(crate) async fn disconnect_everyone(&self) {
        join_all(self.handles().iter().map(|handle| handle.send(Message::DisconnectEveryone))).await;
    }

    fn handles(&self) -> Vec<TableHandle> {
        lock(&self.tables).values().map(|table| table.handle.clone()).collect()
    }
}

impl LocalTables for TableRegistry {
    fn codes(&self) -> Vec<TableCode> {
        lock(&self.tables).keys().copied().collect()
    }

    fn announced(&self, announcement: Announcement) {
        if let Some(table) = lock(&self.tables).get(&announcement.code) {
            table.handle.try_send(Message::Announced(announcement));
        }
    }

    fn polled(&self, code: TableCode, head: u64) {
        let is_behind = |table: &&LoadedTable| head == 0 || head > table.seq.load(Ordering::Relaxed);
        if let Some(table) = lock(&self.tables).get(&code).filter(is_behind) {
            table.handle.try_send(Message::Reached(head));
        }
    }

    fn review_presence(&self) {
        self.handles().iter().for_each(|handle| handle.try_send(Message::ReviewPresence));
    }

    fn disconnect_everyone(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.disconnect_everyone())
    }
}
