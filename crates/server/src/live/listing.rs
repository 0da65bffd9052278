//! What a table tells the rest of the server while it has players here: the public lists and the television how active
//! it is, and its circle's page who is connected.

use std::sync::Arc;

use pegs_protocol::TableCode;

use super::task::LiveTable;
use crate::cluster::{Cluster, Listed};

/// Dropping it takes the table off the lists, after a panic too.
pub(super) struct Listing {
    cluster: Arc<Cluster>,
    code: TableCode,
    listed: Listed,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.cluster.list(self.code, Listed::default());
    }
}

impl LiveTable {
    /// Only a node with some of the table's players lists it.
    pub(super) fn update_listing(&mut self) {
        let table = &self.table;
        let seated = table.circle().map(|_| self.presence.shown.connected_seats(table));
        let listed = Listed { activity: table.activity(&self.presence.attendance), seated };
        if listed == Listed::default() || self.audience.players().next().is_none() {
            self.listing = None;
            return;
        }
        let (cluster, code) = (&self.services.cluster, self.code);
        match &mut self.listing {
            Some(listing) if listing.listed == listed => return,
            Some(listing) => listing.listed = listed.clone(),
            None => self.listing = Some(Box::new(Listing { cluster: cluster.clone(), code, listed: listed.clone() })),
        }
        cluster.list(code, listed);
    }
}
