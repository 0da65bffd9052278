//! The connection on which batches are committed.

use std::time::Duration;

use sqlx::{Postgres, Sqlite, pool::PoolConnection};
use tokio::{sync::futures::Notified, time::Instant};

use super::{Append, Pool, Store, dialect::Insertion, in_time, postgres, sqlite};

/// How long the committer keeps its connection between commits, since each loan from the pool costs two round trips.
/// It gives the connection back sooner if another write of this process wants it.
pub(super) const LEASE: Duration = Duration::from_millis(50);
/// A probe writes if nothing else has for this long, because only a write reveals a full disk.
const WRITE_EVERY: Duration = Duration::from_secs(60);
/// Changes a row that names no node.
const PROBE_WRITE: &str =
    "INSERT INTO nodes VALUES ('probe', 0) ON CONFLICT (id) DO UPDATE SET seen_at = 1 - nodes.seen_at";

pub(super) struct Committer {
    store: Store,
    lease: Option<(Connection, Instant)>,
    /// When something was last written, unless there has been a failure since.
    written_at: Option<Instant>,
}

enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

impl Committer {
    pub(super) const fn new(store: Store) -> Self {
        Self { store, lease: None, written_at: None }
    }

    pub(super) const fn has_connection(&self) -> bool {
        self.lease.is_some()
    }

    /// Returns when another write asks for the connection.
    pub(super) fn is_wanted(&self) -> Notified<'_> {
        self.store.connection_wanted()
    }

    /// Gives the connection back, and checks that the database's files are still there.
    pub(super) fn rest(&mut self) -> anyhow::Result<()> {
        self.lease = None;
        self.store.check_files()
    }

    /// Gives an outcome for each entry. An empty batch is a probe: it takes a commit's locks, but seldom writes.
    pub(super) async fn commit(&mut self, batch: &[Append]) -> anyhow::Result<Vec<Insertion>> {
        let written_at = self.written_at.take();
        self.store.check_files()?;
        let (mut connection, since) = match self.lease.take().filter(|(_, since)| since.elapsed() < LEASE) {
            Some(lease) => lease,
            None => (Connection::acquire(self.store.committing()).await?, Instant::now()),
        };
        let only_looks = batch.is_empty() && written_at.is_some_and(|at| at.elapsed() < WRITE_EVERY);
        let result = in_time(connection.commit(batch, batch.is_empty() && !only_looks)).await;
        if result.is_ok() {
            self.lease = Some((connection, since));
            self.written_at = if only_looks { written_at } else { Some(Instant::now()) };
        } else {
            connection.discard();
        }
        Ok(result?)
    }
}

impl Connection {
    async fn acquire(pool: &Pool) -> sqlx::Result<Self> {
        match pool {
            Pool::Sqlite(pool) => pool.acquire().await.map(Self::Sqlite),
            Pool::Postgres(pool) => pool.acquire().await.map(Self::Postgres),
        }
    }

    async fn commit(&mut self, batch: &[Append], writes_probe: bool) -> sqlx::Result<Vec<Insertion>> {
        if writes_probe {
            match self {
                Self::Sqlite(connection) => _ = sqlx::query(PROBE_WRITE).execute(&mut **connection).await?,
                Self::Postgres(connection) => _ = sqlx::query(PROBE_WRITE).execute(&mut **connection).await?,
            }
        }
        match self {
            Self::Sqlite(connection) => sqlite::commit(connection, batch).await,
            Self::Postgres(connection) => postgres::commit(connection, batch).await,
        }
    }

    /// After a failure the connection may be dead, or halfway through a transaction, so it must not return to the pool.
    fn discard(self) {
        match self {
            Self::Sqlite(connection) => drop(connection.detach()),
            Self::Postgres(connection) => drop(connection.detach()),
        }
    }
}
