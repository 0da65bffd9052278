//! The faults of the soak: how each begins and ends.

use rand::{RngExt, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rustix::process::Signal;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::TABLES;
use crate::{
    rig::{Cluster, Loss},
    support::eventually,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    NodeKilled(usize),
    NodeStopped(usize),
    NatsKilled,
    NodeCutOffFromNats,
    NodeCutOffFromPostgres,
    PostgresCrashed,
    AnswerLost(Loss),
    EntriesLocked,
    /// Someone is halfway through a change to this table.
    TableLocked(usize),
}

impl Fault {
    pub fn each(rng: &mut ChaCha8Rng) -> [Self; 10] {
        let node = rng.random_range(0..2);
        let mut faults = [
            Self::NodeKilled(node),
            Self::NodeStopped(1 - node),
            Self::NatsKilled,
            Self::NodeCutOffFromNats,
            Self::NodeCutOffFromPostgres,
            Self::PostgresCrashed,
            Self::AnswerLost(Loss::HangUp),
            Self::AnswerLost(Loss::Silence),
            Self::EntriesLocked,
            Self::TableLocked(rng.random_range(0..TABLES)),
        ];
        faults.shuffle(rng);
        faults
    }

    pub async fn begin(self, cluster: &mut Cluster, codes: &[String], locks: &mut Vec<PgConnection>) {
        match self {
            Self::NodeKilled(node) => cluster.nodes[node].kill().await,
            Self::NodeStopped(node) => {
                cluster.nodes[node].signal(Signal::TERM);
                assert!(cluster.nodes[node].exited().await.success());
            }
            Self::NatsKilled => cluster.nats.kill(),
            Self::NodeCutOffFromNats => cluster.second_to_nats.cut(),
            Self::NodeCutOffFromPostgres => cluster.second_to_postgres.cut(),
            Self::PostgresCrashed => cluster.postgres.crash(),
            Self::AnswerLost(how) => cluster.second_to_postgres.lose_next_commit_answer(how),
            Self::EntriesLocked => locks.extend(lock(cluster, "LOCK entries").await),
            Self::TableLocked(table) => {
                locks.extend(
                    lock(cluster, &format!("SELECT FROM tables WHERE code = '{}' FOR UPDATE", codes[table])).await,
                );
            }
        }
    }

    /// Whether it keeps a node from the store.
    pub const fn stops_play(self) -> bool {
        matches!(self, Self::NodeCutOffFromPostgres | Self::PostgresCrashed | Self::EntriesLocked)
    }

    pub async fn end(self, cluster: &mut Cluster) {
        match self {
            Self::NodeKilled(node) | Self::NodeStopped(node) => cluster.nodes[node].run().await,
            Self::NatsKilled => cluster.nats.run().await,
            Self::NodeCutOffFromNats => cluster.second_to_nats.mend(),
            Self::NodeCutOffFromPostgres => cluster.second_to_postgres.mend(),
            Self::PostgresCrashed => cluster.postgres.run().await,
            Self::AnswerLost(_) => {
                let lost = async || cluster.second_to_postgres.has_lost_it().then_some(());
                eventually("an answer was lost", lost).await;
            }
            Self::EntriesLocked | Self::TableLocked(_) => {}
        }
    }

    /// A node needs the store to start, and an answer needs a node to lose it.
    pub const fn order_of_ending(self) -> u8 {
        match self {
            _ if self.stops_play() => 0,
            Self::AnswerLost(_) => 2,
            _ => 1,
        }
    }
}

/// A connection that holds a lock until it is dropped. None if the other fault of a pair has crashed PostgreSQL.
async fn lock(cluster: &Cluster, sql: &str) -> Option<PgConnection> {
    let mut connection = PgConnection::connect(&cluster.postgres.url()).await.ok()?;
    sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {sql}"))).execute(&mut connection).await.unwrap();
    Some(connection)
}
