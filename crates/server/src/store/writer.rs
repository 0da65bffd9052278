//! Group commit: one task stores the waiting entries of all tables together, so that they share one flush to disk.

use std::time::Instant;

use prometheus_client::metrics::histogram::Histogram;
use sqlx::Connection;
use tokio::sync::{mpsc, oneshot};

use super::{Append, Pool, Store, StoreError, TableRow, Write, catalogue::listing, on_either, postgres, sqlite};

const MAX_BATCH: usize = 1024;

/// What became of a write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// It is on disk.
    Yes,
    /// The table already has an entry of that number, or is gone.
    Conflict,
    /// The database failed, before or after storing it.
    Unknown,
}

impl Stored {
    /// The earlier name of [`Conflict`](Self::Conflict).
    #[allow(non_upper_case_globals, reason = "it stands in for a variant")]
    pub const Beaten: Self = Self::Conflict;
}

/// A handle to the task that commits. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Writer(mpsc::Sender<(Append, oneshot::Sender<Stored>)>);

impl Writer {
    /// Starts the task, which reports how long each commit takes, in seconds.
    pub fn start(store: Store, commit_seconds: Histogram) -> Self {
        let (sender, mut queue) = mpsc::channel::<(Append, oneshot::Sender<Stored>)>(MAX_BATCH);
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            let mut failing = false;
            while queue.recv_many(&mut waiting, MAX_BATCH).await > 0 {
                let (batch, replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
                let began = Instant::now();
                let result = store.commit(&batch).await;
                commit_seconds.observe(began.elapsed().as_secs_f64());
                match (&result, std::mem::replace(&mut failing, result.is_err())) {
                    (Err(error), false) => tracing::error!(%error, "the database can't store moves"),
                    (Ok(_), true) => tracing::info!("the database stores moves again"),
                    _ => {}
                }
                for (Append { write, .. }, reply) in batch.iter().zip(replies) {
                    let stored = match &result {
                        Ok(inserted) if inserted.has(write) => Stored::Yes,
                        Ok(_) => Stored::Conflict,
                        Err(_) => Stored::Unknown,
                    };
                    reply.send(stored).ok();
                }
            }
        });
        Self(sender)
    }

    /// Stores an entry. A table must have the answer before it writes again.
    pub async fn append(&self, entry: impl Into<Append>) -> Stored {
        let (reply, answer) = oneshot::channel();
        self.0.send((entry.into(), reply)).await.ok();
        answer.await.unwrap_or(Stored::Unknown)
    }
}

/// The tables of a batch whose entries went in.
struct Inserted(Vec<String>);

impl Inserted {
    fn new(mut codes: Vec<String>) -> Self {
        codes.sort_unstable();
        Self(codes)
    }

    fn has(&self, write: &Write) -> bool {
        self.0.binary_search_by(|code| code.as_str().cmp(write.code.as_str())).is_ok()
    }
}

/// Binds a table's row as `$1` to `$5`.
macro_rules! with_row {
    ($sql:expr, $heading:expr) => {{
        let TableRow { summary, listed, started, at } = $heading;
        sqlx::query($sql)
            .bind(summary.code.as_str())
            .bind(serde_json::json!(summary).to_string())
            .bind(listed.then(|| listing(summary.status)))
            .bind(*started)
            .bind(*at as i64)
    }};
}

/// Commits a batch on a connection to either database, given its way of inserting entries.
macro_rules! commit {
    ($connection:ident, $batch:ident, $insert_entries:path) => {{
        let writes = || $batch.iter().map(|entry| &entry.write);
        if writes().all(|write| write.heading.is_none() && write.game.is_none()) {
            // Nothing but entries: one statement is its own transaction.
            return $insert_entries($connection, $batch).await.map(Inserted::new);
        }
        let mut transaction = $connection.begin().await?;
        for heading in writes().filter(|write| write.seq == 1).flat_map(|write| &write.heading) {
            let sql = "INSERT INTO tables (code, summary, listing, started, created_at, used_at)
                       VALUES ($1, $2, $3, $4, $5, $5) ON CONFLICT DO NOTHING";
            with_row!(sql, heading).execute(&mut *transaction).await?;
        }
        let inserted = Inserted::new($insert_entries(&mut transaction, $batch).await?);
        for write in writes().filter(|write| write.seq > 1 && inserted.has(write)) {
            if let Some(heading) = &write.heading {
                let sql = "UPDATE tables SET summary = $2, listing = $3, started = $4, used_at = $5 WHERE code = $1";
                with_row!(sql, heading).execute(&mut *transaction).await?;
            }
            if let Some(game) = write.game {
                let query = sqlx::query("INSERT INTO games (code, number, seq) VALUES ($1, $2, $3)");
                let query = query.bind(write.code.as_str()).bind(i64::from(game)).bind(write.seq as i64);
                query.execute(&mut *transaction).await?;
            }
        }
        transaction.commit().await.map(|()| inserted)
    }};
}

impl Store {
    async fn commit(&self, batch: &[Append]) -> Result<Inserted, StoreError> {
        match &self.committing {
            Pool::Sqlite(pool) => on_either!(@ pool, connection, commit!(connection, batch, sqlite::insert_entries)),
            Pool::Postgres(pool) => {
                on_either!(@ pool, connection, commit!(connection, batch, postgres::insert_entries))
            }
        }
    }
}
