//! The way to the tables: making one, finding or starting its task, and passing on the cluster's news.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use futures_util::future::{BoxFuture, join_all};
use pegs_engine::Seat;
use pegs_protocol::{CreateTable, Error, ErrorCode, Reason, RecordedSeat, TableCode, TableCreated};
use pegs_table::{Attendance, CircleInput, IdempotencyKey, Input, Practice, Table, TokenHash, decide};
use tokio::sync::mpsc;

use super::{
    handle::{Message, TableHandle},
    loaded::{LoadedTable, LoadedTables, Registration},
    services::Services,
    task,
};
use crate::{
    cluster::{Announcement, LocalTables},
    history::append,
    lock,
    notify::TableSource,
    store::{Append, Stored},
};

const INBOX: usize = 64;
/// With a million tables stored, one new code in 3,400 is taken.
const CODE_ATTEMPTS: u8 = 5;

pub(crate) struct TableRegistry {
    services: Arc<Services>,
    tables: LoadedTables,
}

impl TableRegistry {
    pub(crate) fn new(services: Services) -> Arc<Self> {
        Arc::new(Self { services: Arc::new(services), tables: LoadedTables::default() })
    }

    /// Stores a new table, unless `key` has made one already. `admit` is asked once the request is known to be valid,
    /// and may refuse it.
    pub(crate) async fn create(
        &self,
        asked: &CreateTable,
        key: &IdempotencyKey,
        admit: impl FnOnce() -> Result<(), Error>,
    ) -> Result<TableCreated, Error> {
        self.create_by(|token| Input::Create(asked, token), Seat::FIRST, key, admit).await
    }

    /// As [`create`](Self::create). The person also plays `more_seats`, and the bots among `sitters` keep their names.
    pub(crate) async fn create_practice(
        &self,
        practice: &Practice,
        more_seats: &[Seat],
        sitters: &[RecordedSeat],
        key: &IdempotencyKey,
        admit: impl FnOnce() -> Result<(), Error>,
    ) -> Result<TableCreated, Error> {
        let seat = practice.game.turn();
        let made =
            self.create_by(|token| Input::PractiseWith(practice, more_seats, sitters, token), seat, key, admit).await?;
        // A repeated request would otherwise be given the lowest of the person's seats.
        Ok(TableCreated { seat, ..made })
    }

    async fn create_by<'a>(
        &self,
        input: impl Fn(TokenHash) -> Input<'a>,
        creators_seat: Seat,
        key: &IdempotencyKey,
        admit: impl FnOnce() -> Result<(), Error>,
    ) -> Result<TableCreated, Error> {
        let entry_for = |code| self.first_entry(code, input(key.token(code).hash()));
        let mut first_entry = Some(entry_for(key.code(0))?);
        let admitted = self.check_room(self.len()).and_then(|()| admit());
        for code in (0..CODE_ATTEMPTS).map(|attempt| key.code(attempt)) {
            let entry = first_entry.take().map_or_else(|| entry_for(code), Ok)?;
            // A repeat is answered even if a new table would be refused.
            let stored = if admitted.is_ok() { self.services.store.append(entry).await } else { Stored::Conflict };
            let token = key.token(code);
            let seat = match stored {
                Stored::Yes => Some(creators_seat),
                Stored::Conflict => self.seat_made_earlier(code, token.hash()).await?,
                Stored::Unknown => break,
            };
            if let Some(seat) = seat {
                tracing::debug!(table = %code, "created");
                return Ok(TableCreated { code, token: token.reveal(), seat });
            }
            admitted.clone()?;
        }
        Err(Error::unavailable())
    }

    /// Refuses a circle's table that can't be made.
    pub(crate) fn check_opening(&self, code: TableCode, opening: &CircleInput) -> Result<(), Error> {
        self.first_entry(code, Input::Circle(opening)).map(drop)
    }

    /// Stores a new table under a code that has been chosen for it, unless that is taken.
    pub(crate) async fn create_at(&self, code: TableCode, opening: Input<'_>) -> Result<Stored, Error> {
        self.check_room(self.len())?;
        Ok(self.services.store.append(self.first_entry(code, opening)?).await)
    }

    fn check_room(&self, loaded: usize) -> Result<(), Error> {
        if loaded < self.services.config.max_tables { Ok(()) } else { Err(Reason::ServerFull.into()) }
    }

    fn first_entry(&self, code: TableCode, input: Input<'_>) -> Result<Append, Error> {
        let (table, attendance) = (Table::blank(code), Attendance::new(self.services.config.waits()));
        let entry = decide(&table, input, &attendance, self.services.clock.now(), &mut rand::rng())?.into_entry();
        append(&table, entry.ok_or_else(Error::unavailable)?).map(|(.., append)| append)
    }

    /// The seat that an earlier request with the same key was given at this table, if any.
    pub(crate) async fn seat_made_earlier(&self, code: TableCode, token: TokenHash) -> Result<Option<Seat>, Error> {
        match self.open(code)?.peek(Some(token)).await {
            Ok(peek) if peek.token_is_revoked => Err(Error::bad_token()),
            Ok(peek) => Ok(peek.preview.you.and_then(|you| you.seats.first().copied())),
            Err(error) if error.code == ErrorCode::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// A handle to a table, whose task is started if need be. If there is no such table, the first question asked
    /// through the handle fails.
    pub(crate) fn open(&self, code: TableCode) -> Result<TableHandle, Error> {
        let mut tables = lock(&self.tables);
        if let Some(table) = tables.get(&code) {
            return Ok(table.handle.clone());
        }
        self.check_room(tables.len())?;
        let (sender, inbox) = mpsc::channel(INBOX);
        let (handle, seq) = (TableHandle(sender), Arc::new(AtomicU64::new(0)));
        tables.insert(code, LoadedTable { handle: handle.clone(), seq: seq.clone() });
        tokio::spawn(task::run(self.services.clone(), Registration::new(self.tables.clone(), code, seq), inbox));
        Ok(handle)
    }

    pub(crate) fn len(&self) -> usize {
        lock(&self.tables).len()
    }

    /// Closes every socket with the code that tells it to reconnect.
    pub(crate) async fn disconnect_everyone(&self) {
        let handles: Vec<TableHandle> = lock(&self.tables).values().map(|table| table.handle.clone()).collect();
        join_all(handles.iter().map(|handle| handle.send(Message::DisconnectEveryone))).await;
    }
}

impl LocalTables for TableRegistry {
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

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

    fn review_presence(&self, codes: &[TableCode]) {
        for code in codes {
            if let Some(table) = lock(&self.tables).get(code) {
                table.handle.try_send(Message::ReviewPresence);
            }
        }
    }

    fn disconnect_everyone(&self) -> BoxFuture<'_, ()> {
        Box::pin(self.disconnect_everyone())
    }
}

impl TableSource for TableRegistry {
    fn current(&self, code: TableCode) -> BoxFuture<'_, Result<Table, Error>> {
        Box::pin(async move { Ok(self.open(code)?.look().await?.table) })
    }
}
