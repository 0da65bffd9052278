//! Between a table and the store: what is written for an entry, and what is read for a table or a record.

use std::ops::Range;

use pegs_protocol::{CreditedRecord, Error, Reason, TableCode};
use pegs_table::{Applied, Entry, Recorder, Table, Unreadable};

use super::services::TableStore;
use crate::{
    clock::HOUR,
    store::{Append, Page, Store, StoreError, TableRow, Write},
};

/// The table after an entry, and what to store for it. An entry is applied first, so that none is stored that can't be.
pub fn append(table: &Table, entry: Entry) -> Result<(Box<Table>, Applied, Append), Error> {
    let (code, seq) = (table.code(), table.seq() + 1);
    let mut append = Append::from(Write { code, seq, body: entry.encode(), game: entry.dealt_game(), heading: None });
    (append.checkpoint, append.chat) = (entry.has_checkpoint(), entry.has_chat());

    let mut next = Box::new(table.clone());
    let applied = next.apply(entry).map_err(|why| {
        tracing::error!(table = %code, "a change was not stored, since {why}");
        Error::unavailable()
    })?;
    // Most entries leave the table's row alone; the first of each hour shows that the table is still in use.
    let row = |table: &Table| (table.summary(), table.is_listed(), table.games_dealt() > 0);
    if next.changed_at() / HOUR != table.changed_at() / HOUR || applied.room_changed && row(&next) != row(table) {
        let (summary, listed, started) = row(&next);
        append.write.heading = Some(TableRow { summary, listed, started, at: next.changed_at() });
    }
    Ok((next, applied, append))
}

/// Loads a table from its latest checkpoint.
pub(super) async fn load(store: &dyn TableStore, code: TableCode) -> Result<Table, Error> {
    let away = |error| unreachable_store(code, &error);
    let opening = store.opening(code).await.map_err(away)?.ok_or_else(Error::no_such_table)?;
    let mut page = opening.page;
    let (seq, first) = take_first(&mut page)?;
    let mut table = Table::open(code, seq, &first, &opening.chat).map_err(|why| report(code, &why))?;
    loop {
        for (seq, body) in page.entries {
            table.replay(seq, &body).map_err(|why| report(code, &why))?;
        }
        if !page.more {
            return Ok(table);
        }
        page = store.page(code, table.seq() + 1).await.map_err(away)?;
    }
}

/// The record of a table's `game`-th game; none while that game lasts.
pub(crate) async fn record(store: &Store, code: TableCode, game: u32) -> Result<Option<CreditedRecord>, Error> {
    recorder(store, code, game).await?.finish().map_err(|why| report(code, &why))
}

/// A recorder that has been given all that is stored of a table's `game`-th game.
pub(crate) async fn recorder(store: &Store, code: TableCode, game: u32) -> Result<Recorder, Error> {
    let deal = store.deal_seq(code, game).await.map_err(|error| unreachable_store(code, &error))?;
    read_game(code, deal.ok_or_else(Error::no_such_table)?..u64::MAX, |from| store.page(code, from)).await
}

/// Reads a page at a time from a deal, until its game or the range of entries ends.
pub(super) async fn read_game<Read: Future<Output = Result<Page, StoreError>>>(
    code: TableCode,
    entries: Range<u64>,
    read_page: impl Fn(u64) -> Read,
) -> Result<Recorder, Error> {
    let (away, unreadable) = (|error| unreachable_store(code, &error), |why| report(code, &why));
    let mut page = read_page(entries.start).await.map_err(away)?;
    let (mut seq, first) = take_first(&mut page)?;
    let mut recorder = Recorder::new(code, seq, &first).map_err(unreadable)?;
    loop {
        for (next, body) in page.entries.into_iter().filter(|(next, _)| entries.contains(next)) {
            recorder.push(next, &body).map_err(unreadable)?;
            seq = next;
        }
        if !page.more || recorder.is_complete() || seq + 1 == entries.end {
            return Ok(recorder);
        }
        page = read_page(seq + 1).await.map_err(away)?;
    }
}

pub(super) fn take_first(page: &mut Page) -> Result<(u64, String), Error> {
    if page.entries.is_empty() { Err(Error::no_such_table()) } else { Ok(page.entries.remove(0)) }
}

/// Logs why a table can't be read, and gives what its clients are told.
pub(super) fn report(code: TableCode, why: &Unreadable) -> Error {
    if let Unreadable::Newer { .. } = why {
        tracing::warn!(table = %code, "{why}; its players are sent to other nodes until this one is upgraded");
        return Reason::TableTooNew.into();
    }
    tracing::error!(table = %code, "{why}");
    Reason::TableDamaged.into()
}

/// One line for each table would drown the log in an outage, which the writer and the poll report once.
pub(super) fn unreachable_store(code: TableCode, error: &StoreError) -> Error {
    tracing::debug!(table = %code, %error, "the table can't be read");
    Error::unavailable()
}
