//! Records of finished games, built from their stored entries.

use std::{sync::Arc, time::Duration};

use axum::body::Bytes;
use moka::future::Cache;
use pegs_protocol::{Error, ErrorCode, ServedRecord, Status, TableCode};
use pegs_table::{Recorder, Table};

use crate::{
    gzip,
    history::{self, SqlTableStore},
    limits::Work,
    metrics::Metrics,
    work::{Payer, cache},
};

/// How long records and reviews stay in memory.
pub(super) const KEPT_FOR: Duration = Duration::from_secs(120);
const BYTES_PER_TURN: usize = 500;

pub(crate) struct Records {
    store: SqlTableStore,
    metrics: Arc<Metrics>,
    built: Cache<CacheKey, Arc<Record>>,
}

/// A table, which of its games, and how many names the operator has removed there.
pub(super) type CacheKey = (TableCode, u32, usize);

/// One of a table's games, which is over.
pub(crate) struct FinishedGame {
    table: Table,
    number: u32,
}

pub(crate) struct Record {
    pub(crate) credited: ServedRecord,
    /// As JSON.
    pub(crate) gzip: Bytes,
}

impl FinishedGame {
    pub(crate) fn new(table: Table, number: u32) -> Result<Self, Error> {
        if !(1..=table.games_dealt()).contains(&number) {
            return Err(Error::new(ErrorCode::NotFound, format!("this table has had no game {number}")));
        }
        if number == table.games_dealt() && table.status() == Status::Playing {
            Err(not_over())
        } else {
            Ok(Self { table, number })
        }
    }

    pub(super) fn id(&self) -> (TableCode, u32) {
        (self.table.code(), self.number)
    }

    pub(super) fn has_removed_names(&self) -> bool {
        self.table.people_removed() > 0
    }

    pub(super) fn key(&self) -> CacheKey {
        (self.table.code(), self.number, self.table.people_removed())
    }
}

impl Records {
    pub(crate) fn new(store: SqlTableStore, metrics: Arc<Metrics>) -> Arc<Self> {
        let built = cache(KEPT_FOR, |record: &Arc<Record>| BYTES_PER_TURN * record.credited.record.turns.len());
        Arc::new(Self { store, metrics, built })
    }

    pub(crate) async fn record(&self, game: &FinishedGame, payer: &Payer) -> Result<Arc<Record>, Error> {
        self.built.try_get_with(game.key(), self.build_record(game, payer)).await.map_err(Arc::unwrap_or_clone)
    }

    async fn build_record(&self, game: &FinishedGame, payer: &Payer) -> Result<Arc<Record>, Error> {
        let (code, number) = (game.table.code(), game.number);
        let mut recorder: Recorder = history::replay_game(&self.store, payer, (code, number), u64::MAX).await?;
        recorder.hide_removed(&game.table);
        self.metrics.games_reread.inc();
        let work = Work::entries(2 * recorder.moves());
        let finish = move || {
            let credited = recorder.into_record().map_err(|why| history::report(code, &why))?.ok_or_else(not_over)?;
            Ok(Arc::new(Record { gzip: gzip::json(&credited)?, credited }))
        };
        payer.run(work, finish).await?
    }
}

fn not_over() -> Error {
    Error::new(ErrorCode::GameNotOver, "a game's record is shown once the game is over")
}
