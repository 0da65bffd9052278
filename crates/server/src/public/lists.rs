//! The lists of public tables.

use std::sync::Arc;

use pegs_protocol::{Error, PublicTables, Status};

use crate::{
    cluster::{Activities, Cluster},
    store::{Cursor, Store, StoreError},
};

pub(crate) struct PublicLists {
    /// Whether public play is switched on. If it is not, no table is ever shown or offered.
    is_on: bool,
    store: Store,
    cluster: Arc<Cluster>,
}

impl PublicLists {
    pub(crate) fn new(is_on: bool, store: Store, cluster: Arc<Cluster>) -> Arc<Self> {
        Arc::new(Self { is_on, store, cluster })
    }

    /// A page of the public list; if `only_active`, of the tables with a connected player and, in a lobby, a free seat.
    pub(crate) async fn list(
        &self,
        status: Option<Status>,
        only_active: bool,
        after: &Cursor,
    ) -> Result<PublicTables, Error> {
        if !self.is_on {
            return Ok(PublicTables::default());
        }
        if !only_active {
            return Ok(self.store.listed_tables(status, after).await?);
        }
        let mut list = self.store.public_tables_among(self.activities().await?.into_keys(), status, after).await?;
        // The store hears of a join before this node does.
        list.tables.retain(|table| table.summary.status != Status::Lobby || table.summary.free > 0);
        Ok(list)
    }

    pub(super) const fn is_on(&self) -> bool {
        self.is_on
    }

    pub(super) async fn activities(&self) -> Result<Activities, StoreError> {
        if self.is_on { self.cluster.active.activities(&self.store).await } else { Ok(Activities::new()) }
    }
}
