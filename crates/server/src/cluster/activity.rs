//! Which public tables have players, at this node and at the others.
//!
//! Nodes tell each other through the store, so that it holds without NATS too.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use pegs_protocol::TableCode;
use pegs_table::Activity;
use uuid::Uuid;

use super::Cluster;
use crate::{
    lock,
    store::{Store, StoreError},
};

/// The most tables of one node that the lists and the television choose from.
const MAX_LISTED: usize = 2000;

pub(crate) type Activities = HashMap<TableCode, Activity>;

/// The active tables at this node.
#[derive(Clone, Default)]
pub(super) struct ActiveHere(Arc<Mutex<Here>>);

#[derive(Default)]
struct Here {
    tables: Activities,
    /// The store has yet to be told of a change.
    unshared: bool,
}

impl ActiveHere {
    fn listed(&self) -> Activities {
        lock(&self.0).tables.iter().take(MAX_LISTED).map(|(&code, &activity)| (code, activity)).collect()
    }

    /// Tells the other nodes of any change. After a failure the next call tries again.
    pub(super) async fn share(&self, store: &Store, node: Uuid) {
        if std::mem::take(&mut lock(&self.0).unshared)
            && store.put_activity(node, &serde_json::json!(self.listed()).to_string()).await.is_err()
        {
            lock(&self.0).unshared = true;
        }
    }
}

impl Cluster {
    /// Says what is going on at a table that has players at this node; none takes it off the list.
    pub(crate) fn set_activity(&self, code: TableCode, activity: Option<Activity>) {
        let mut here = lock(&self.active.0);
        here.unshared = true;
        match activity {
            Some(activity) => here.tables.insert(code, activity),
            None => here.tables.remove(&code),
        };
    }

    /// The active tables of every node. Those of the others may be half a second out of date.
    pub(crate) async fn activities(&self, store: &Store) -> Result<Activities, StoreError> {
        let elsewhere = if store.is_shared() { store.activity_elsewhere(self.id).await? } else { Vec::new() };
        let elsewhere = elsewhere.iter().filter_map(|body| serde_json::from_str::<Activities>(body).ok());
        Ok(elsewhere.flatten().chain(self.active.listed()).collect())
    }
}
