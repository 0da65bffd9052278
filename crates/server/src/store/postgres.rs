//! What is peculiar to PostgreSQL.

use anyhow::bail;
use futures_util::TryStreamExt;
use sqlx::{
    ConnectOptions, Connection, PgConnection, PgPool, QueryBuilder,
    migrate::Migrator,
    postgres::{PgConnectOptions, PgPoolOptions},
};

use super::{
    Append, Pool, STORE_TIMEOUT, Store,
    history::History,
    in_time,
    open::{SCHEMA_VERSION, refuse_newer},
};

static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations/postgres");

pub(super) const NOW: &str = "(extract(epoch FROM now()) * 1000)::bigint";

pub(super) const HISTORY: History = History {
    opening: "WITH start AS (
                  SELECT greatest(1, (SELECT max(seq) FROM entries WHERE code = $1 AND checkpoint),
                                     (SELECT seq FROM games WHERE code = $1 ORDER BY number DESC LIMIT 1)) AS first
              )
              SELECT first, seq, body FROM start, LATERAL (
                  (SELECT seq, body FROM entries WHERE code = $1 AND seq >= first ORDER BY seq LIMIT $2)
                  UNION ALL
                  (SELECT seq, body FROM entries WHERE code = $1 AND chat AND seq < first ORDER BY seq DESC LIMIT $3)
              ) AS found",
    page: "SELECT seq, body FROM entries WHERE code = $1 AND seq >= $3 ORDER BY seq LIMIT $2",
    latest: "SELECT seq, body FROM entries
             WHERE code = $1 AND seq >= coalesce((SELECT seq FROM games WHERE code = $1 ORDER BY number DESC LIMIT 1), $2)
             ORDER BY seq",
    from: "SELECT seq, body FROM entries WHERE code = $1 AND seq >= $2 ORDER BY seq",
    game: "SELECT seq, body FROM entries
           WHERE code = $1 AND seq >= (SELECT seq FROM games WHERE code = $1 AND number = $2)
             AND seq < coalesce((SELECT seq FROM games WHERE code = $1 AND number = $2 + 1), 9223372036854775807)
           ORDER BY seq",
};

/// Whatever the server's default, an answered commit is on disk; and a node that vanishes halfway through a
/// transaction doesn't keep its tables locked.
const SESSION: &str = "SELECT set_config('synchronous_commit', 'on', false)
                       WHERE current_setting('synchronous_commit') = 'off';
                       SET idle_in_transaction_session_timeout = '3s'";

pub(super) async fn open(options: &PgConnectOptions) -> anyhow::Result<PgPool> {
    let options = options.clone().disable_statement_logging();
    let mut connection = in_time(options.connect()).await?;
    refuse_newer(sqlx::query_scalar(SCHEMA_VERSION).fetch_one(&mut connection).await.unwrap_or(None), &MIGRATIONS)?;
    // sqlx holds an advisory lock meanwhile, so nodes that start together take turns.
    MIGRATIONS.run(&mut connection).await?;
    connection.close().await?;

    let pool =
        PgPoolOptions::new().max_connections(8).acquire_timeout(STORE_TIMEOUT / 2).after_connect(|connection, _| {
            Box::pin(async move { sqlx::raw_sql(SESSION).execute(connection).await.map(drop) })
        });
    Ok(pool.connect_lazy_with(options))
}

/// Inserts a batch in one statement, and returns the codes of the tables whose entries went in.
pub(super) async fn insert_entries(connection: &mut PgConnection, batch: &[Append]) -> sqlx::Result<Vec<String>> {
    // In the same order on every node, so that two batches can't deadlock.
    sqlx::query_scalar(
        r#"INSERT INTO entries (code, seq, body, checkpoint, chat)
           SELECT * FROM unnest($1::text[], $2::bigint[], $3::text[], $4::boolean[], $5::boolean[]) AS new (code)
           WHERE (SELECT true FROM tables WHERE tables.code = new.code FOR KEY SHARE)
           ORDER BY code COLLATE "C"
           ON CONFLICT DO NOTHING RETURNING code"#,
    )
    .bind(batch.iter().map(|entry| entry.write.code.as_str()).collect::<Vec<_>>())
    .bind(batch.iter().map(|entry| entry.write.seq as i64).collect::<Vec<_>>())
    .bind(batch.iter().map(|entry| entry.write.body.as_str()).collect::<Vec<_>>())
    .bind(batch.iter().map(|entry| entry.checkpoint).collect::<Vec<_>>())
    .bind(batch.iter().map(|entry| entry.chat).collect::<Vec<_>>())
    .fetch_all(connection)
    .await
}

pub(super) async fn heads(connection: &mut PgConnection, codes: &[&str]) -> sqlx::Result<Vec<(String, i64)>> {
    sqlx::query_as(
        "SELECT wanted, coalesce((SELECT max(seq) FROM entries WHERE code = wanted), 0) FROM unnest($1::text[]) wanted",
    )
    .bind(codes)
    .fetch_all(connection)
    .await
}

impl Store {
    /// Copies every table of a SQLite database into an empty PostgreSQL one, all or nothing. Returns how many.
    pub async fn copy_to(&self, target: &Self) -> anyhow::Result<u64> {
        let (Pool::Sqlite(from), Pool::Postgres(to)) = (&self.pool, &target.pool) else {
            bail!("a copy goes from --database sqlite:PATH to --to postgres://…");
        };
        let mut transaction = to.begin().await?;
        sqlx::raw_sql("SET LOCAL idle_in_transaction_session_timeout = 0").execute(&mut *transaction).await?;
        if sqlx::query("SELECT 1 FROM tables LIMIT 1").fetch_optional(&mut *transaction).await?.is_some() {
            bail!("the PostgreSQL database already holds tables; copy into an empty one");
        }

        macro_rules! copy {
            ($table:literal, $($column:ident: $type:ty),+) => {{
                let select = concat!("SELECT ", stringify!($($column),+), " FROM ", $table, " WHERE code IN (SELECT code FROM heads)");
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
        transaction.commit().await?;
        Ok(tables)
    }
}
