//! Reading a table's entries.

use pegs_protocol::TableCode;

use super::{Pool, Store, StoreError, dialect::HistoryQueries, on_either, postgres, sqlite};

/// The most entries on a page.
const PAGE_ENTRIES: usize = 512;
/// The most lines of chat that an [`Opening`] brings along.
const CHAT_ENTRIES: i64 = 50;

/// Entries with their `seq`, in order.
type Rows = Vec<(u64, String)>;

/// Some consecutive entries of a table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// At most 512, each with its `seq`, in order.
    pub entries: Vec<(u64, String)>,
    /// Whether further entries follow.
    pub more: bool,
}

/// Where the loading of a table begins.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The `seq` of the latest checkpoint or deal, whichever is later; 1 if there is neither.
    pub from: u64,
    /// The last 50 entries before `from` that are flagged as chat, in order.
    pub chat: Vec<(u64, String)>,
    /// The first page from there.
    pub page: Page,
}

impl Page {
    /// The queries ask for one row too many, in order to learn whether more follow.
    const ROWS_ASKED: i64 = PAGE_ENTRIES as i64 + 1;

    fn new(mut entries: Rows) -> Self {
        entries.sort_unstable_by_key(|(seq, _)| *seq);
        let more = entries.len() > PAGE_ENTRIES;
        entries.truncate(PAGE_ENTRIES);
        Self { entries, more }
    }
}

/// Reads all the rows of a query about one table, waiting its turn for a connection.
macro_rules! fetch {
    ($store:ident, $sql:expr, $code:ident, $($number:expr),+) => {
        $store.reads().wait(|| async move {
            on_either!($store, |connection| {
                sqlx::query_as($sql).bind($code.as_str())$(.bind($number))+.fetch_all(connection).await
            })
        })
    };
}

impl Store {
    /// The beginning of all that is needed to load a table, in one round trip. None if there is no such table.
    pub async fn opening(&self, code: TableCode) -> Result<Option<Opening>, StoreError> {
        let rows: Vec<(i64, i64, String)> =
            fetch!(self, self.history().opening, code, Page::ROWS_ASKED, CHAT_ENTRIES).await?;
        let Some(from) = rows.first().map(|&(from, ..)| from as u64) else { return Ok(None) };
        let entries = rows.into_iter().map(|(_, seq, body)| (seq as u64, body));
        let (mut chat, page): (Rows, Rows) = entries.partition(|(seq, _)| *seq < from);
        chat.sort_unstable_by_key(|(seq, _)| *seq);
        Ok(Some(Opening { from, chat, page: Page::new(page) }))
    }

    /// The entries from `from` on, a page at a time. The page is empty if there are none, or no such table.
    pub async fn page(&self, code: TableCode, from: u64) -> Result<Page, StoreError> {
        let rows = fetch!(self, self.history().page, code, Page::ROWS_ASKED, from as i64).await?;
        Ok(Page::new(unsigned(rows)))
    }

    /// The `seq` of the entry that dealt a game, if there was such a game.
    pub async fn deal_seq(&self, code: TableCode, game: u32) -> Result<Option<u64>, StoreError> {
        let sql = "SELECT seq FROM games WHERE code = $1 AND number = $2";
        let rows: Vec<(i64,)> = fetch!(self, sql, code, i64::from(game)).await?;
        Ok(rows.first().map(|&(seq,)| seq as u64))
    }

    /// The entries from the latest deal on, or all before the first. None if there is no such table.
    ///
    /// Unlike [`opening`](Self::opening), this holds any number of them in memory.
    pub async fn latest_entries(&self, code: TableCode) -> Result<Rows, StoreError> {
        fetch!(self, self.history().latest, code, 1_i64).await.map(unsigned)
    }

    /// The entries from `seq` on. Unlike [`page`](Self::page), this holds any number of them in memory.
    pub async fn entries_from(&self, code: TableCode, seq: u64) -> Result<Rows, StoreError> {
        fetch!(self, self.history().from, code, seq as i64).await.map(unsigned)
    }

    /// The entries from a game's deal up to the next deal, however many. None if there is no such game.
    pub async fn game_entries(&self, code: TableCode, game: u32) -> Result<Rows, StoreError> {
        fetch!(self, self.history().game, code, i64::from(game)).await.map(unsigned)
    }

    /// The latest `seq` of each of these tables; 0 for one that is gone.
    pub async fn heads(&self, codes: &[TableCode]) -> Result<Vec<(TableCode, u64)>, StoreError> {
        let codes: Vec<&str> = codes.iter().map(TableCode::as_str).collect();
        let rows = match self.pool() {
            Pool::Sqlite(pool) => on_either!(@ pool, connection, sqlite::heads(connection, &codes).await),
            Pool::Postgres(pool) => on_either!(@ pool, connection, postgres::heads(connection, &codes).await),
        }?;
        Ok(rows.into_iter().filter_map(|(code, seq)| Some((code.parse().ok()?, seq as u64))).collect())
    }

    const fn history(&self) -> HistoryQueries {
        match self.pool() {
            Pool::Sqlite(_) => sqlite::HISTORY,
            Pool::Postgres(_) => postgres::HISTORY,
        }
    }
}

fn unsigned(rows: Vec<(i64, String)>) -> Rows {
    rows.into_iter().map(|(seq, body)| (seq as u64, body)).collect()
}
