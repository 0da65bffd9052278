//! Between a table and the store: what is written for an entry, and what is read for a table or a record.

mod operator;
mod replay;
mod store;

use pegs_protocol::{Error, Reason, TableCode};
use pegs_table::{Applied, Entry, Table, Unreadable};

pub(crate) use self::{
    operator::expel,
    replay::{Replay, replay_game},
    store::{SqlTableStore, TableStore},
};
use crate::{
    clock::HOUR,
    store::{Append, Page, StoreError, TableRow, Write},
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
    let overview = next.circle().map(|_| next.overview());
    let row_has_changed = overview.as_ref().is_some_and(|overview| overview.differs_from(&table.overview()))
        || applied.room_changed && row(&next) != row(table);
    if row_has_changed || next.changed_at() / HOUR != table.changed_at() / HOUR {
        append.overview = overview.map(Box::new);
        let (summary, listed, started) = row(&next);
        append.write.heading = Some(TableRow { summary, listed, started, at: next.changed_at() });
    }
    Ok((next, applied, append))
}

/// Loads a table from its latest checkpoint.
pub(crate) async fn load(store: &dyn TableStore, code: TableCode) -> Result<Table, Error> {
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

fn take_first(page: &mut Page) -> Result<(u64, String), Error> {
    if page.entries.is_empty() { Err(Error::no_such_table()) } else { Ok(page.entries.remove(0)) }
}

/// Logs why a table can't be read, and gives what its clients are told.
pub(crate) fn report(code: TableCode, why: &Unreadable) -> Error {
    if let Unreadable::Newer { .. } = why {
        tracing::warn!(table = %code, "{why}; its players are sent to other nodes until this one is upgraded");
        return Reason::TableTooNew.into();
    }
    tracing::error!(table = %code, "{why}");
    Reason::TableDamaged.into()
}

/// One line for each table would drown the log in an outage, which the writer and the poll report once.
pub(crate) fn unreachable_store(code: TableCode, error: &StoreError) -> Error {
    tracing::debug!(table = %code, %error, "the table can't be read");
    Error::unavailable()
}
