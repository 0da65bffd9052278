//! A circle's results, and the standings that are made from them.

use pegs_protocol::{
    TableCode,
    circle::{CircleCode, ReplayAddress},
};
use sqlx::Connection;

use crate::{
    clock::Millis,
    store::{Store, StoreError, on_either},
};

/// Does nothing if the game has its result, or the circle is gone.
pub(in crate::store) const INSERT_RESULT: &str = "INSERT INTO results (circle, table_code, game, ended_at, body)
     SELECT code, $2, $3, $4, $5 FROM circles WHERE code = $1 ON CONFLICT DO NOTHING";

/// A finished game, to be counted in a circle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NewResult {
    /// The circle.
    pub circle: CircleCode,
    /// Where it was played.
    pub table: TableCode,
    /// Its number there.
    pub game: u32,
    /// When it ended.
    pub at: Millis,
    /// The result.
    pub body: String,
}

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

/// [`INSERT_RESULT`] with its values.
macro_rules! insert_result {
    ($result:expr) => {{
        let $crate::store::NewResult { circle, table, game, at, body } = $result;
        let query = sqlx::query($crate::store::circles::INSERT_RESULT).bind(circle.as_str()).bind(table.as_str());
        query.bind(i64::from(*game)).bind(*at as i64).bind(body)
    }};
}
pub(in crate::store) use insert_result;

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

    /// Numbers are given here and not by the commit, which would have to wait for the circle's other tables. Each
    /// follows the highest that can be seen, so whoever has read one has read all before it.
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

    /// Keeps standings in place of the earlier ones. They say themselves how far they go, so any node's will do.
    pub async fn keep_standings(&self, code: CircleCode, name: &str, body: &str) -> Result<(), StoreError> {
        let sql = "INSERT INTO standings SELECT code, $2, $3 FROM circles WHERE code = $1
                   ON CONFLICT (circle, name) DO UPDATE SET body = $3";
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(sql).bind(code.as_str()).bind(name).bind(body).execute(connection).await.map(drop)
        })
    }
}
