//! Which public tables have players, and who is connected to the tables of circles, at this node and at the others.
//!
//! Nodes tell each other through the store, so that it holds without NATS too.

use std::{collections::HashMap, sync::Mutex, time::Duration};

use pegs_engine::Seat;
use pegs_protocol::TableCode;
use pegs_table::Activity;
use serde_json::json;
use tokio::time::Instant;
use uuid::Uuid;

use crate::{
    lock,
    store::{Store, StoreError},
};

/// The most tables of one node that the lists and the television choose from.
const MAX_LISTED: usize = 2000;
/// Every open page of a circle asks who is seated, and nodes say so only twice a second.
const SEATED_FRESH_FOR: Duration = Duration::from_millis(250);

pub(crate) type Activities = HashMap<TableCode, Activity>;
type Seated = HashMap<TableCode, Vec<Seat>>;

/// What is known of a table that has players at this node. The default takes it off the lists.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Listed {
    /// For a public table.
    pub(crate) activity: Option<Activity>,
    /// For a circle's: the seats of those who are connected.
    pub(crate) seated: Option<Vec<Seat>>,
}

/// The active tables of all nodes, as far as this one knows.
pub(crate) struct ActiveTables {
    node: Uuid,
    here: Mutex<Here>,
    /// Who is seated at each of the other nodes, and when that was read.
    seated_elsewhere: tokio::sync::Mutex<(Vec<Seated>, Option<Instant>)>,
}

#[derive(Default)]
struct Here {
    tables: Activities,
    seated: Seated,
    /// The store has yet to be told of a change.
    unshared: bool,
}

impl ActiveTables {
    pub(super) fn new(node: Uuid) -> Self {
        Self { node, here: Mutex::default(), seated_elsewhere: tokio::sync::Mutex::default() }
    }

    fn listed(&self) -> Activities {
        lock(&self.here).tables.iter().take(MAX_LISTED).map(|(&code, &activity)| (code, activity)).collect()
    }

    /// Tells the other nodes of any change. After a failure the next call tries again.
    pub(super) async fn share(&self, store: &Store) {
        if !std::mem::take(&mut lock(&self.here).unshared) {
            return;
        }
        let seated = json!(lock(&self.here).seated).to_string();
        if store.put_activity(self.node, &json!(self.listed()).to_string(), &seated).await.is_err() {
            lock(&self.here).unshared = true;
        }
    }

    /// Says what is going on at a table that has players at this node.
    pub(crate) fn list(&self, code: TableCode, Listed { activity, seated }: Listed) {
        let mut here = lock(&self.here);
        here.unshared = true;
        match activity {
            Some(activity) => here.tables.insert(code, activity),
            None => here.tables.remove(&code),
        };
        match seated {
            Some(seats) => here.seated.insert(code, seats),
            None => here.seated.remove(&code),
        };
    }

    /// The active tables of every node. Those of the others may be half a second out of date.
    pub(crate) async fn activities(&self, store: &Store) -> Result<Activities, StoreError> {
        let elsewhere = if store.is_shared() { store.activity_elsewhere(self.node).await? } else { Vec::new() };
        let elsewhere = elsewhere.iter().filter_map(|body| serde_json::from_str::<Activities>(body).ok());
        Ok(elsewhere.flatten().chain(self.listed()).collect())
    }

    /// For each of these tables of a circle, the seats of those who are connected to any node.
    pub(crate) async fn seated(&self, store: &Store, tables: &[TableCode]) -> Result<Vec<Vec<Seat>>, StoreError> {
        let (elsewhere, read_at) = &mut *self.seated_elsewhere.lock().await;
        if store.is_shared() && !tables.is_empty() && read_at.is_none_or(|at| at.elapsed() > SEATED_FRESH_FOR) {
            // Set first, so that while the store is away the others who wait here don't each try it.
            *read_at = Some(Instant::now());
            let said = store.seated_elsewhere(self.node).await?;
            *elsewhere = said.iter().filter_map(|body| serde_json::from_str(body).ok()).collect();
        }
        let here = lock(&self.here);
        let seats = |code| {
            elsewhere.iter().chain([&here.seated]).filter_map(|node| node.get(code)).flatten().copied().collect()
        };
        Ok(tables.iter().map(seats).collect())
    }
}
