//! The list of living nodes, and what each has said of its public tables.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::{Store, StoreError, on_either, postgres, sqlite};
use crate::clock::Millis;

/// A node that hasn't written for this long is taken to be dead.
const NODE_LIFE: Millis = 3000;

impl Store {
    /// Writes that a node is alive, and returns the other living nodes.
    pub async fn roll_call(&self, node: Uuid) -> Result<Vec<Uuid>, StoreError> {
        let (now, unsynced) = (self.now(), self.unsynced());
        let alive =
            format!("INSERT INTO nodes VALUES ($1, {now}) ON CONFLICT (id) DO UPDATE SET seen_at = {now} {unsynced}");
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(AssertSqlSafe(alive)).bind(node.to_string()).execute(connection).await.map(drop)
        })?;
        self.other_nodes(node).await
    }

    /// The nodes, other than this one, that have lately written that they are alive.
    pub(crate) async fn other_nodes(&self, node: Uuid) -> Result<Vec<Uuid>, StoreError> {
        let living =
            format!("SELECT id FROM nodes WHERE id <> $1 AND seen_at > {} - {NODE_LIFE} ORDER BY id", self.now());
        let others: Vec<String> = on_either!(self, |connection| {
            sqlx::query_scalar(AssertSqlSafe(living)).bind(node.to_string()).fetch_all(connection).await
        })?;
        Ok(others.iter().filter_map(|id| id.parse().ok()).collect())
    }

    /// SQL for the database's clock, which every node shares.
    const fn now(&self) -> &'static str {
        if self.is_shared() { postgres::NOW } else { sqlite::NOW }
    }

    /// Takes a node off the list of the living, and with it those that died before a time.
    pub async fn strike_off(&self, node: Uuid, dead_since: Millis) -> Result<(), StoreError> {
        on_either!(self, |connection| {
            let query = sqlx::query("DELETE FROM nodes WHERE id = $1 OR seen_at < $2");
            query.bind(node.to_string()).bind(dead_since as i64).execute(connection).await.map(drop)
        })
    }

    /// Replaces what a node on the list says of its public tables, and of its circles' tables.
    pub(crate) async fn put_activity(&self, node: Uuid, body: &str, seated: &str) -> Result<(), StoreError> {
        let sql = format!(
            "INSERT INTO activity VALUES ($1, $2, $3) ON CONFLICT (node) DO UPDATE SET body = $2, seated = $3 {}",
            self.unsynced()
        );
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(AssertSqlSafe(sql)).bind(node.to_string()).bind(body).bind(seated).execute(connection).await.map(drop)
        })
    }

    /// What the living nodes, other than this one, say of their public tables.
    pub(crate) async fn activity_elsewhere(&self, node: Uuid) -> Result<Vec<String>, StoreError> {
        self.said_elsewhere("body", node).await
    }

    /// What they say of their circles' tables.
    pub(crate) async fn seated_elsewhere(&self, node: Uuid) -> Result<Vec<String>, StoreError> {
        self.said_elsewhere("coalesce(seated, '{}')", node).await
    }

    async fn said_elsewhere(&self, column: &str, node: Uuid) -> Result<Vec<String>, StoreError> {
        let sql = format!(
            "SELECT {column} FROM activity JOIN nodes ON id = node WHERE id <> $1 AND seen_at > {} - {NODE_LIFE}",
            self.now()
        );
        on_either!(self, |connection| {
            sqlx::query_scalar(AssertSqlSafe(sql)).bind(node.to_string()).fetch_all(connection).await
        })
    }

    /// SQL to end a write that is out of date in seconds, so that PostgreSQL need not wait for the disk.
    const fn unsynced(&self) -> &'static str {
        if self.is_shared() { "RETURNING set_config('synchronous_commit', 'off', true)" } else { "" }
    }
}
