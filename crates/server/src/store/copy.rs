//! Carrying a SQLite database into PostgreSQL.

use anyhow::bail;
use futures_util::TryStreamExt;
use sqlx::QueryBuilder;

use super::{Pool, Store};

impl Store {
    /// Copies every table and circle of a SQLite database into an empty PostgreSQL one, all or nothing. Returns how
    /// many tables.
    pub async fn copy_to(&self, target: &Self) -> anyhow::Result<u64> {
        let (Pool::Sqlite(from), Pool::Postgres(to)) = (self.pool(), target.pool()) else {
            bail!("a copy goes from --database sqlite:PATH to --to postgres://…");
        };
        let mut transaction = to.begin().await?;
        sqlx::raw_sql("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0")
            .execute(&mut *transaction)
            .await?;
        if sqlx::query("SELECT 1 FROM tables UNION ALL SELECT 1 FROM circles LIMIT 1")
            .fetch_optional(&mut *transaction)
            .await?
            .is_some()
        {
            bail!("the PostgreSQL database already holds tables; copy into an empty one");
        }

        macro_rules! copy {
            ($table:literal, $($column:ident: $type:ty),+) => {
                copy!($table where "code IN (SELECT code FROM heads WHERE seq >= 0)", $($column: $type),+)
            };
            ($table:literal where $wanted:literal, $($column:ident: $type:ty),+) => {{
                let select = concat!("SELECT ", stringify!($($column),+), " FROM ", $table, " WHERE ", $wanted);
                let mut chunks = sqlx::query_as::<_, ($($type),+)>(select).fetch(from).try_chunks(1000);
                let mut copied = 0;
                while let Some(rows) = chunks.try_next().await.map_err(|failed| failed.1)? {
                    let mut insert = QueryBuilder::new(concat!("INSERT INTO ", $table, " (", stringify!($($column),+), ") "));
                    insert.push_values(rows, |mut row, ($($column),+)| {
                        $(row.push_bind($column);)+
                    });
                    copied += insert.build().execute(&mut *transaction).await?.rows_affected();
                }
                copied
            }};
        }
        let tables = copy!("tables", code: String, summary: String, listing: Option<String>, started: bool, created_at: i64, used_at: i64);
        copy!("entries", code: String, seq: i64, body: String, checkpoint: bool, chat: bool);
        copy!("games", code: String, number: i64, seq: i64);
        copy!("circles" where "true", code: String, revision: i64, sweep_at: i64, purge_at: Option<i64>, body: String);
        copy!("results" where "true", circle: String, table_code: String, game: i64, ended_at: i64, number: Option<i64>, body: String);
        copy!("visits" where "true", circle: String, device: i64, seen_at: i64);
        // Browsers have subscribed with the old database's key.
        sqlx::query("DELETE FROM push_key").execute(&mut *transaction).await?;
        copy!("push_key" where "true", id: i64, secret: String);
        copy!("subscriptions" where "circle IS NOT NULL OR table_code IN (SELECT code FROM heads WHERE seq >= 0)", token: String, endpoint: String, table_code: Option<String>, circle: Option<String>, saved_at: i64, body: String);
        copy!("notified" where "token IN (SELECT token FROM subscriptions LEFT JOIN heads ON code = table_code WHERE circle IS NOT NULL OR seq >= 0)", token: String, endpoint: String, kind: String, mark: i64);
        copy!("reviews", code: String, game: i64, body: String);
        copy!("reports", id: String, code: String, member: i64, name: String, line: Option<String>, reported_at: i64);
        copy!("play_requests" where "true", request: String, code: String, sent_at: i64);
        transaction.commit().await?;
        Ok(tables)
    }
}
