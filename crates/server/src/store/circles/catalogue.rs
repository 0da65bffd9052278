//! Across circles: listing, deleting and sweeping.

use pegs_protocol::circle::CircleCode;
use tokio::time::{Instant, sleep};

use crate::{
    clock::{DAY, Millis},
    store::{Store, StoreError, on_either},
};

/// A circle whose page someone has had open within this time is not swept.
const VISITED_WITHIN: Millis = 30 * DAY;
const VISITS_KEPT: Millis = 90 * DAY;

/// A circle as its operator's list shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedCircle {
    /// Its code.
    pub code: String,
    /// The circle.
    pub body: String,
    /// How many results it has.
    pub games: u64,
    /// When the latest game ended.
    pub played_at: Option<Millis>,
}

impl Store {
    /// Up to 50 circles whose codes follow `after`.
    pub async fn all_circles(&self, after: &str) -> Result<Vec<ListedCircle>, StoreError> {
        let sql = "SELECT code, body, (SELECT count(*) FROM results WHERE circle = code),
                          (SELECT max(ended_at) FROM results WHERE circle = code)
                   FROM circles WHERE code > $1 ORDER BY code LIMIT 50";
        let rows: Vec<(String, String, i64, Option<i64>)> =
            on_either!(self, |connection| sqlx::query_as(sql).bind(after).fetch_all(connection).await)?;
        let listed = |(code, body, games, at): (String, String, i64, Option<i64>)| ListedCircle {
            code,
            body,
            games: games as u64,
            played_at: at.map(|at| at as Millis),
        };
        Ok(rows.into_iter().map(listed).collect())
    }

    /// Deletes a circle with its results, and says whether there was one. Its tables stay.
    pub async fn delete_circle(&self, code: CircleCode) -> Result<bool, StoreError> {
        // A long history is deleted a piece at a time, so that it holds up no move. The newest results go first, so
        // that an interrupted deletion leaves no gap in the numbers.
        let newest = "DELETE FROM results WHERE circle = $1
                      AND number > (SELECT max(number) - 1000 FROM results WHERE circle = $1 HAVING max(number) > 1000)";
        loop {
            let began = Instant::now();
            if self.delete_where(newest, code).await? == 0 {
                break;
            }
            self.delete_where("DELETE FROM standings WHERE circle = $1", code).await?;
            sleep(began.elapsed()).await;
        }
        let deleted = self.delete_where("DELETE FROM circles WHERE code = $1", code).await? > 0;
        self.forget_deleted().await.map(|()| deleted)
    }

    /// Deletes the circles that nobody has played in or looked at, and whose time is up. Returns how many.
    pub async fn sweep_circles(&self, now: Millis) -> Result<u64, StoreError> {
        let unused = "DELETE FROM circles WHERE code IN (
                          SELECT code FROM circles WHERE sweep_at < $1
                          AND NOT EXISTS (SELECT 1 FROM results WHERE circle = code)
                          AND NOT EXISTS (SELECT 1 FROM visits WHERE circle = code AND seen_at > $1 - $2)
                          LIMIT 100
                      )";
        let old_visits = "DELETE FROM visits WHERE seen_at < $1 - $2";
        let run = |sql: &'static str, age: Millis| async move {
            on_either!(in self.maintaining().await.pool(), |connection| {
                Ok(sqlx::query(sql).bind(now as i64).bind(age as i64).execute(connection).await?.rows_affected())
            })
        };
        run(old_visits, VISITS_KEPT).await?;
        let mut swept = 0;
        while let more @ 1.. = run(unused, VISITED_WITHIN).await? {
            swept += more;
        }
        Ok(swept)
    }

    /// Up to 100 circles, whose codes follow `after`, that have something to purge.
    pub(crate) async fn circles_to_purge(&self, now: Millis, after: &str) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT code FROM circles WHERE purge_at <= $1 AND code > $2 ORDER BY code LIMIT 100";
        on_either!(self, |connection| sqlx::query_scalar(sql).bind(now as i64).bind(after).fetch_all(connection).await)
    }

    /// Makes sure that what has been deleted or erased from a circle can't be read from SQLite's log.
    pub async fn forget_deleted(&self) -> Result<(), StoreError> {
        if self.is_shared() { Ok(()) } else { self.finish_deleting().await }
    }

    async fn delete_where(&self, sql: &'static str, code: CircleCode) -> Result<u64, StoreError> {
        on_either!(in self.maintaining().await.pool(), |connection| {
            Ok(sqlx::query(sql).bind(code.as_str()).execute(connection).await?.rows_affected())
        })
    }
}
