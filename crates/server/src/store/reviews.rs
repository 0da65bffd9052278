//! The reviews of finished games, which the store knows only as text.

use pegs_protocol::TableCode;

use super::{Store, StoreError, on_either};

impl Store {
    pub(crate) async fn review(&self, code: TableCode, game: u32) -> Result<Option<String>, StoreError> {
        let sql = "SELECT body FROM reviews WHERE code = $1 AND game = $2";
        let read = || async move {
            on_either!(self, |connection| {
                sqlx::query_scalar(sql).bind(code.as_str()).bind(i64::from(game)).fetch_optional(connection).await
            })
        };
        self.reads().wait(read).await
    }

    /// Does nothing if another node was first, or the table has been deleted.
    pub(crate) async fn keep_review(&self, code: TableCode, game: u32, body: &str) -> Result<(), StoreError> {
        let sql = "INSERT INTO reviews (code, game, body)
                   SELECT code, number, $3 FROM games WHERE code = $1 AND number = $2 ON CONFLICT DO NOTHING";
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(sql).bind(code.as_str()).bind(i64::from(game)).bind(body).execute(connection).await.map(drop)
        })
    }
}
