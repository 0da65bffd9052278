//! Connections to either database.

use sqlx::{PgPool, SqlitePool};

#[derive(Debug, Clone)]
pub(super) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

/// Runs the same code, which gives a `Result<_, sqlx::Error>`, on a connection to either database.
///
/// The first argument is a `Store`, or `in` and a [`Pool`], or `@` and one database's own pool.
macro_rules! on_either {
    ($store:expr, |$connection:ident| $work:expr) => {
        $crate::store::on_either!(in $store.pool(), |$connection| $work)
    };
    (in $pool:expr, |$connection:ident| $work:expr) => {
        match $pool {
            $crate::store::Pool::Sqlite(pool) => $crate::store::on_either!(@ pool, $connection, $work),
            $crate::store::Pool::Postgres(pool) => $crate::store::on_either!(@ pool, $connection, $work),
        }
    };
    (@ $pool:ident, $connection:ident, $work:expr) => {
        async {
            let mut pooled = $pool.acquire().await?;
            let $connection = &mut *pooled;
            let answer = $crate::store::in_time(async { $work }).await;
            if answer.is_err() {
                // The connection may be dead, or halfway through a transaction.
                drop(pooled.detach());
            }
            answer
        }
        .await
    };
}
pub(super) use on_either;
