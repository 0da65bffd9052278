//! What is written for an entry.

use pegs_protocol::Error;
use pegs_table::{Applied, Entry, Table};

use crate::{
    clock::HOUR,
    store::{Append, TableRow, Write},
};

/// The table after an entry, and what to store for it. The entry is applied here, before it is stored, so that
/// the store never holds one that can't be applied.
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
        || applied.room_changed && (row(&next) != row(table) || next.rule_set() != table.rule_set());
    if row_has_changed || next.changed_at() / HOUR != table.changed_at() / HOUR {
        append.overview = overview.map(Box::new);
        append.sheet = Some(*next.rule_set()).filter(|rules| !rules.is_house_rules()).map(Box::new);
        let (summary, listed, started) = row(&next);
        append.write.heading = Some(TableRow { summary, listed, started, at: next.changed_at() });
    }
    Ok((next, applied, append))
}
