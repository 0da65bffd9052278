//! Play now: finding a visitor a seat among strangers.
//!
//! Every node reads the same short list of tables from the store and prefers them in the same order, and the list's key
//! lets only one node open the next. So two visitors meet, wherever each comes in.

use std::{sync::Arc, time::Duration};

use pegs_engine::Seat;
use pegs_protocol::{Error, ErrorCode, PlayNow, Reason, SeatGiven, TableCode, TableCreated, clean_name};
use pegs_table::{IdempotencyKey, Input, Origin, Table};
use tokio::{sync::Mutex, time::timeout};

use super::PublicLists;
use crate::{
    clock::{self, Millis},
    limits::Address,
    live::TableRegistry,
    store::{PlayTable, Stage, Store, Stored},
};

/// An attempt fails only by losing a seat to another node's visitor, or by having to open a table first.
const ATTEMPTS: usize = 64;
const QUEUE_TIMEOUT: Duration = Duration::from_secs(10);
/// How long after it is opened a table may still be made.
const TO_MAKE: Millis = 10_000;

pub(crate) struct Matchmaker {
    lists: Arc<PublicLists>,
    store: Store,
    tables: Arc<TableRegistry>,
    /// A node seats one visitor at a time, so that a crowd doesn't race for each seat.
    seating: Mutex<()>,
}

impl Matchmaker {
    pub(crate) fn new(lists: Arc<PublicLists>, store: Store, tables: Arc<TableRegistry>) -> Arc<Self> {
        Arc::new(Self { lists, store, tables, seating: Mutex::default() })
    }

    /// Seats a visitor, unless `key` has done so already. `admit_table` may refuse to have a new table opened for them.
    pub(crate) async fn play(
        &self,
        asked: &PlayNow,
        key: &IdempotencyKey,
        from: Address,
        admit_table: impl Fn() -> Result<(), Error>,
    ) -> Result<TableCreated, Error> {
        if !self.lists.is_on() {
            return Err(Reason::PublicPlayOff.into());
        }
        clean_name(&asked.name)?;
        let _seating = timeout(QUEUE_TIMEOUT, self.seating.lock()).await.map_err(|_| Error::unavailable())?;
        let request = key.token(key.code(0)).hash().to_hex();
        let seated = |code, seat| Ok(TableCreated { code, seat, token: key.token(code).reveal() });
        for code in self.store.tables_tried(&request).await? {
            if let Some(seat) = self.tables.seat_made_earlier(code, key.token(code).hash()).await? {
                return seated(code, seat);
            }
        }
        for _ in 0..ATTEMPTS {
            let latest = self.store.play_tables(asked.quick, clock::now() - TO_MAKE).await?;
            let Some(table) = self.choose(&latest, asked, from).await? else {
                admit_table()?;
                let (number, code) =
                    (latest.last().map_or(1, |it| it.number + 1), TableCode::from_random(rand::random()));
                let next = PlayTable { number, code, stage: Stage::Unmade };
                self.store.open_play_table(asked.quick, &next, clock::now()).await?;
                continue;
            };
            self.store.add_table_tried(&request, table.code, clock::now()).await?;
            if let Some(seat) = self.sit(table, asked, key, from).await? {
                return seated(table.code, seat);
            }
        }
        Err(Error::unavailable())
    }

    /// People who are waiting come first, then a game in which someone has started with bots.
    async fn choose<'a>(
        &self,
        latest: &'a [PlayTable],
        asked: &PlayNow,
        from: Address,
    ) -> Result<Option<&'a PlayTable>, Error> {
        for table in latest {
            if table.stage == Stage::Unmade
                || table.stage == Stage::Lobby && self.has_seat(table.code, asked, from).await
            {
                return Ok(Some(table));
            }
        }
        let activities = self.lists.activities().await?;
        let has_people = |code| activities.get(&code).is_some_and(|it| it.people > 0);
        for table in latest.iter().rev() {
            if table.stage == Stage::Playing && has_people(table.code) && self.has_seat(table.code, asked, from).await {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    /// One table that can't be read must not stop all the others.
    async fn has_seat(&self, code: TableCode, asked: &PlayNow, from: Address) -> bool {
        let look = async { self.tables.open(code)?.look().await };
        let takes = |table: &Table| {
            table.seat_for_visitor().is_some() && !table.turns_away(&asked.name, Some(from.fingerprint_at(code)))
        };
        !asked.avoid.contains(&code) && look.await.is_ok_and(|it| takes(&it.table))
    }

    /// None if someone else was quicker.
    async fn sit(
        &self,
        table: &PlayTable,
        asked: &PlayNow,
        key: &IdempotencyKey,
        from: Address,
    ) -> Result<Option<Seat>, Error> {
        let (code, token) = (table.code, key.token(table.code));
        let (origin, play) = (Origin::at(from.fingerprint_at(code)), Input::Play(asked, token.hash()));
        if table.stage == Stage::Unmade
            && self.tables.create_at(code, Input::From(origin, &play)).await? == Stored::Unknown
        {
            return Err(Error::unavailable());
        }
        // Whoever has just made the table is seated already. This still loads the table, whose timers then run.
        match self.tables.open(code)?.play(asked.clone(), token, from).await {
            Ok(SeatGiven { seat, .. }) => Ok(Some(seat)),
            Err(error) if error.code == ErrorCode::TableFull => Ok(None),
            Err(error) => Err(error),
        }
    }
}
