//! A table's place among the active ones, which the public lists and the television choose from.

use std::sync::Arc;

use pegs_protocol::TableCode;
use pegs_table::Activity;

use super::task::LiveTable;
use crate::cluster::Cluster;

/// Dropping it takes the table off the list, after a panic too.
pub(super) struct Listing {
    cluster: Arc<Cluster>,
    code: TableCode,
    activity: Activity,
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.cluster.set_activity(self.code, None);
    }
}

impl LiveTable {
    /// Only a node with some of the table's players lists it.
    pub(super) fn update_listing(&mut self) {
        let activity = self.table.activity(&self.presence.attendance);
        let Some(activity) = activity.filter(|_| self.audience.players().next().is_some()) else {
            self.listing = None;
            return;
        };
        let (cluster, code) = (&self.services.cluster, self.code);
        match &mut self.listing {
            Some(listing) if listing.activity == activity => return,
            Some(listing) => listing.activity = activity,
            None => self.listing = Some(Listing { cluster: cluster.clone(), code, activity }),
        }
        cluster.set_activity(code, Some(activity));
    }
}
