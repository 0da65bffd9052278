//! Asking the store how far the tables in memory have got.
//!
//! It goes on while NATS is up, since a node can die between a commit and its announcement. On SQLite it finds only
//! tables that the host has deleted.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;

use crate::node::Node;

const SHARED: Duration = Duration::from_millis(750);
const ALONE: Duration = Duration::from_secs(5);
const TABLES_AT_ONCE: usize = 1000;

pub(super) async fn run(node: Arc<Node>) {
    let mut failing = false;
    while !node.is_draining() {
        for codes in node.hall.codes().chunks(TABLES_AT_ONCE) {
            match node.store.heads(codes).await {
                Ok(heads) => {
                    failing = false;
                    heads.into_iter().for_each(|(code, head)| node.hall.polled(code, head));
                }
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::error!(%error, "the database can't be read");
                    }
                    break;
                }
            }
        }
        sleep(if node.store.is_shared() { SHARED } else { ALONE }).await;
    }
}
