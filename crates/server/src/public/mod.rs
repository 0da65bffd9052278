//! What a visitor with no link is offered: the public lists, Play now, and the television.

mod exhibition;
mod play;
mod television;

use std::sync::Arc;

use pegs_protocol::{Error, Status, TableList};
use tokio::sync::Mutex;

use self::television::Television;
use crate::{
    cluster::{Activities, Cluster},
    live::TableRegistry,
    store::{Cursor, Store, StoreError},
};

pub(crate) struct PublicPlay {
    /// If not, no table is ever shown or offered.
    is_on: bool,
    store: Store,
    cluster: Arc<Cluster>,
    tables: Arc<TableRegistry>,
    /// A node seats one visitor at a time, or a crowd would race for each seat.
    seating: Mutex<()>,
    television: Mutex<Television>,
}

impl PublicPlay {
    pub(crate) fn new(is_on: bool, store: Store, cluster: Arc<Cluster>, tables: Arc<TableRegistry>) -> Arc<Self> {
        Arc::new(Self { is_on, store, cluster, tables, seating: Mutex::default(), television: Mutex::default() })
    }

    /// A page of the public list; if `only_active`, of the tables with a connected player and, in a lobby, a free seat.
    pub(crate) async fn list(
        &self,
        status: Option<Status>,
        only_active: bool,
        after: &Cursor,
    ) -> Result<TableList, Error> {
        if !self.is_on {
            return Ok(TableList { tables: Vec::new(), next: None });
        }
        if !only_active {
            return Ok(self.store.public_tables(status, after).await?);
        }
        let mut list = self.store.public_tables_among(self.activities().await?.into_keys(), status, after).await?;
        // The store hears of a join before this node does.
        list.tables.retain(|table| table.status != Status::Lobby || table.free > 0);
        Ok(list)
    }

    async fn activities(&self) -> Result<Activities, StoreError> {
        if self.is_on { self.cluster.activities(&self.store).await } else { Ok(Activities::new()) }
    }
}
