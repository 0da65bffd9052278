//! A circle's results, and the standings that are made from them.

use pegs_protocol::circle::{CircleCode, ReplayAddress};
use sqlx::Connection;

use crate::store::{NewResult, Store, StoreError, on_either, rows::insert_result};

/// A game of a circle's history.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredResult {
    /// Its place in the history, from 1.
    pub number: u64,
    /// The result.
    pub body: String,
    /// None once its table has been deleted.
    pub replay: Option<ReplayAddress>,
}

impl Store {
    /// Adds games that ended before their table was a circle's. Any other result comes with its game's last entry.
    pub async fn add_results(&self, results: &[NewResult]) -> Result<(), StoreError> {
        on_either!(in self.maintaining().await.pool(), |connection| {
            let mut transaction = connection.begin().await?;
            for result in results {
                insert_result!(result).execute(&mut *transaction).await?;
            }
            transaction.commit().await
        })
    }

    /// Gives new results their numbers. The commit that stores a result doesn't, because it would have to wait for the
    /// circle's other tables. Each number follows the highest one visible, so a reader never sees a gap.
    pub(super) async fn number_results(&self, code: CircleCode) -> Result<(), StoreError> {
        let sql = "UPDATE results SET number = place + coalesce((SELECT max(number) FROM results WHERE circle = $1), 0)
                   FROM (SELECT table_code AS its_table, game AS its_game,
                                row_number() OVER (ORDER BY ended_at, table_code, game) AS place
                         FROM results WHERE circle = $1 AND number IS NULL ORDER BY place LIMIT 500) AS new
                   WHERE circle = $1 AND table_code = its_table AND game = its_game AND number IS NULL";
        on_either!(in self.maintaining().await.pool(), |connection| {
            match sqlx::query(sql).bind(code.as_str()).execute(connection).await {
                // Another node has just given that number.
                Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(()),
                done => done.map(drop),
            }
        })
    }

    /// The results with numbers in a range, in order.
    pub async fn results(
        &self,
        code: CircleCode,
        numbers: std::ops::RangeInclusive<u64>,
    ) -> Result<Vec<StoredResult>, StoreError> {
        let sql = "SELECT number, body, table_code, game,
                          EXISTS (SELECT 1 FROM games WHERE games.code = table_code AND games.number = game)
                   FROM results WHERE circle = $1 AND number BETWEEN $2 AND $3 ORDER BY number";
        let rows: Vec<(i64, String, String, i64, bool)> = on_either!(self, |connection| {
            let query = sqlx::query_as(sql).bind(code.as_str());
            query.bind(*numbers.start() as i64).bind(*numbers.end() as i64).fetch_all(connection).await
        })?;
        let result = |(number, body, table, game, has_record): (i64, String, String, i64, bool)| {
            let replay =
                table.parse().ok().filter(|_| has_record).map(|table| ReplayAddress { table, game: game as u32 });
            StoredResult { number: number as u64, body, replay }
        };
        Ok(rows.into_iter().map(result).collect())
    }

    /// The standings that were last kept under a name.
    pub async fn standings(&self, code: CircleCode, name: &str) -> Result<Option<String>, StoreError> {
        let sql = "SELECT body FROM standings WHERE circle = $1 AND name = $2";
        on_either!(self, |connection| {
            sqlx::query_scalar(sql).bind(code.as_str()).bind(name).fetch_optional(connection).await
        })
    }

    /// Replaces the stored standings. They record how many games they include, so it doesn't matter which node writes
    /// last.
    pub async fn keep_standings(&self, code: CircleCode, name: &str, body: &str) -> Result<(), StoreError> {
        let sql = "INSERT INTO standings SELECT code, $2, $3 FROM circles WHERE code = $1
                   ON CONFLICT (circle, name) DO UPDATE SET body = $3";
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(sql).bind(code.as_str()).bind(name).bind(body).execute(connection).await.map(drop)
        })
    }
}
