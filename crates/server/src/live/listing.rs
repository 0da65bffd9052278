//! What a table tells the rest of the server while it has players at this node. The public lists and the television
//! learn how active it is, and its circle's page learns who is connected.

use std::sync::Arc;

use pegs_protocol::TableCode;

use super::{audience::Audience, context::Context, presence::PresenceTracker};
use crate::cluster::{Cluster, Listed};

#[derive(Default)]
pub(super) struct Listing(Option<Box<OnLists>>);

/// Dropping it takes the table off the lists, after a panic too.
struct OnLists {
    cluster: Arc<Cluster>,
    code: TableCode,
    listed: Listed,
}

impl Drop for OnLists {
    fn drop(&mut self) {
        self.cluster.active.list(self.code, Listed::default());
    }
}

impl Listing {
    pub(super) fn update(&mut self, audience: &Audience, presence: &PresenceTracker, cx: Context<'_>) {
        let table = cx.table;
        let seated = table.circle().map(|_| presence.shown(table).presence.connected_seats(table));
        let listed = Listed { activity: table.activity(presence.attendance()), seated };
        if listed == Listed::default() || audience.players().next().is_none() {
            self.0 = None;
            return;
        }
        let (cluster, code) = (&cx.services.cluster, table.code());
        match &mut self.0 {
            Some(before) if before.listed == listed => return,
            Some(before) => before.listed = listed.clone(),
            None => self.0 = Some(Box::new(OnLists { cluster: cluster.clone(), code, listed: listed.clone() })),
        }
        cluster.active.list(code, listed);
    }
}
