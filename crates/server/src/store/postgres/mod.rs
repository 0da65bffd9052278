//! What is peculiar to PostgreSQL.

mod commit;

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, PgConnection, PgPool,
    postgres::{PgConnectOptions, PgPoolOptions},
};

pub(super) use self::commit::commit;
use super::{
    STORE_TIMEOUT,
    dialect::{Deletion, HistoryQueries, MARK},
    in_time, migrations,
    schema::{SCHEMA_VERSION, refuse_newer},
};

pub(super) const NOW: &str = "(extract(epoch FROM now()) * 1000)::bigint";

pub(super) const HISTORY: HistoryQueries = HistoryQueries {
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

const PIECE_ENTRIES: i64 = 1000;

/// Whatever the server's default, an answered commit is on disk. The server gives up on a statement before we do,
/// because a backend that waits for a lock doesn't notice that its connection has been dropped.
const SESSION: &str = "SELECT set_config('synchronous_commit', 'on', false)
                       WHERE current_setting('synchronous_commit') = 'off';
                       SET lock_timeout = '1s'; SET statement_timeout = '2500ms';
                       SET idle_in_transaction_session_timeout = '3s'";

/// Planning each commit afresh costs more than a small batch does. The one plan must use the indexes even if it is
/// made while the database is nearly empty.
const PLAN_ONCE: &str = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off";

pub(super) async fn open(options: &PgConnectOptions) -> anyhow::Result<PgPool> {
    // PgBouncer refuses a client that asks for extra digits, and no column is a float.
    let options = options.clone().extra_float_digits(None).disable_statement_logging();
    let mut connection = in_time(options.connect()).await?;
    let migrations = migrations::postgres();
    refuse_newer(sqlx::query_scalar(SCHEMA_VERSION).fetch_one(&mut connection).await.unwrap_or(None), &migrations)?;
    // sqlx holds an advisory lock meanwhile, so nodes that start together take turns.
    migrations.run(&mut connection).await?;
    connection.close().await?;

    let pool =
        PgPoolOptions::new().max_connections(8).acquire_timeout(STORE_TIMEOUT / 2).after_connect(|connection, _| {
            Box::pin(async move { sqlx::raw_sql(SESSION).execute(connection).await.map(drop) })
        });
    Ok(pool.connect_lazy_with(options))
}

/// A pool of one connection, for commits.
pub(super) fn committing(pool: &PgPool) -> PgPool {
    let options = pool.options().clone().max_connections(1).after_connect(|connection, _| {
        Box::pin(async move {
            sqlx::raw_sql(AssertSqlSafe([SESSION, PLAN_ONCE].join(";"))).execute(connection).await.map(drop)
        })
    });
    options.connect_lazy_with((*pool.connect_options()).clone())
}

pub(super) async fn heads(connection: &mut PgConnection, codes: &[&str]) -> sqlx::Result<Vec<(String, i64)>> {
    sqlx::query_as(
        "SELECT wanted, coalesce((SELECT max(seq) FROM entries WHERE code = wanted), 0) FROM unnest($1::text[]) wanted",
    )
    .bind(codes)
    .fetch_all(connection)
    .await
}

/// Deletes a table's oldest entries, or the whole table if few are left.
pub(super) async fn delete_piece(
    connection: &mut PgConnection,
    code: &str,
    unused_since: i64,
) -> sqlx::Result<Deletion> {
    if sqlx::query(MARK).bind(code).bind(unused_since).execute(&mut *connection).await?.rows_affected() == 0 {
        return Ok(Deletion::Spared);
    }
    let oldest = "DELETE FROM entries
                  WHERE code = $1 AND seq < (SELECT seq FROM entries WHERE code = $1 ORDER BY seq OFFSET $2 LIMIT 1)";
    if sqlx::query(oldest).bind(code).bind(PIECE_ENTRIES).execute(&mut *connection).await?.rows_affected() > 0 {
        return Ok(Deletion::Partly);
    }
    sqlx::query("DELETE FROM tables WHERE code = $1").bind(code).execute(connection).await.map(|_| Deletion::Deleted)
}
