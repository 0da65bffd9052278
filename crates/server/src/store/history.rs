//! Reading a table's entries.

use pegs_protocol::TableCode;

use super::{Pool, Store, StoreError, on_either, postgres, sqlite};

/// Entries with their `seq`, in order.
type Rows = Vec<(u64, String)>;

/// One database's queries for the entries of table `$1`, each named for the method that uses it.
pub(super) struct History {
    pub(super) latest: &'static str,
    pub(super) from: &'static str,
    pub(super) game: &'static str,
}

impl Store {
    /// The entries from the latest deal on, or all before the first. None if there is no such table.
    pub async fn latest_entries(&self, code: TableCode) -> Result<Rows, StoreError> {
        self.entries(self.history().latest, code, 1).await
    }

    /// The entries from `seq` on.
    pub async fn entries_from(&self, code: TableCode, seq: u64) -> Result<Rows, StoreError> {
        self.entries(self.history().from, code, seq).await
    }

    /// The entries from a game's deal up to the next deal. None if there is no such game.
    pub async fn game_entries(&self, code: TableCode, game: u32) -> Result<Rows, StoreError> {
        self.entries(self.history().game, code, game.into()).await
    }

    const fn history(&self) -> History {
        match self.pool {
            Pool::Sqlite(_) => sqlite::HISTORY,
            Pool::Postgres(_) => postgres::HISTORY,
        }
    }

    async fn entries(&self, sql: &'static str, code: TableCode, number: u64) -> Result<Rows, StoreError> {
        let read = || async move {
            on_either!(self, |connection| {
                sqlx::query_as(sql).bind(code.as_str()).bind(number as i64).fetch_all(connection).await
            })
        };
        let rows: Vec<(i64, String)> = self.histories.wait(read).await?;
        Ok(rows.into_iter().map(|(seq, body)| (seq as u64, body)).collect())
    }

    /// The latest `seq` of each of these tables; 0 for one that is gone.
    pub async fn heads(&self, codes: &[TableCode]) -> Result<Vec<(TableCode, u64)>, StoreError> {
        let codes: Vec<&str> = codes.iter().map(TableCode::as_str).collect();
        let rows = match &self.pool {
            Pool::Sqlite(pool) => on_either!(@ pool, connection, sqlite::heads(connection, &codes).await),
            Pool::Postgres(pool) => on_either!(@ pool, connection, postgres::heads(connection, &codes).await),
        }?;
        Ok(rows.into_iter().filter_map(|(code, seq)| Some((code.parse().ok()?, seq as u64))).collect())
    }
}
