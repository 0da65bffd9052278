//! Loading a table.

use pegs_protocol::{Error, TableCode};
use pegs_table::Table;

use super::{TableStore, report, unreachable_store};
use crate::store::Page;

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

pub(super) fn take_first(page: &mut Page) -> Result<(u64, String), Error> {
    if page.entries.is_empty() { Err(Error::no_such_table()) } else { Ok(page.entries.remove(0)) }
}
