//! Between a table and the store: what is written for an entry, and what is read for a table or a record.

use pegs_protocol::{CreditedRecord, Error, Reason, TableCode};
use pegs_table::{Applied, Entry, Recorder, Table, Unreadable};

use super::services::TableStore;
use crate::{
    clock::HOUR,
    store::{Append, Page, Store, StoreError, TableRow, Write},
};

/// The table after an entry, and what to store for it. An entry is applied first, so that none is stored that can't be.
pub(super) fn append(table: &Table, entry: Entry) -> Result<(Box<Table>, Applied, Append), Error> {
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

/// The record of a table's `game`-th game, read a page at a time; none while that game lasts.
pub(crate) async fn record(store: &Store, code: TableCode, game: u32) -> Result<Option<CreditedRecord>, Error> {
    let (away, unreadable) = (|error| unreachable_store(code, &error), |why| report(code, &why));
    let deal = store.deal_seq(code, game).await.map_err(away)?.ok_or_else(Error::no_such_table)?;
    let mut page = store.page(code, deal).await.map_err(away)?;
    let (mut seq, first) = take_first(&mut page)?;
    let mut recorder = Recorder::new(code, seq, &first).map_err(unreadable)?;
    loop {
        for (next, body) in page.entries {
            recorder.push(next, &body).map_err(unreadable)?;
            seq = next;
        }
        if !page.more || recorder.is_complete() {
            return recorder.finish().map_err(unreadable);
        }
        page = store.page(code, seq + 1).await.map_err(away)?;
    }
}

fn take_first(page: &mut Page) -> Result<(u64, String), Error> {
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
