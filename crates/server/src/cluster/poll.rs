//! Asking the store how far the tables in memory have got.
//!
//! It goes on while NATS is up, since a node can die between a commit and its announcement. On SQLite it finds only
//! tables that the host has deleted.

use std::{sync::Arc, time::Duration};

use tokio::time::sleep;

use super::news::LocalTables;
use crate::store::Store;

const EVERY_WHEN_SHARED: Duration = Duration::from_millis(750);
const EVERY_WHEN_ALONE: Duration = Duration::from_secs(5);
const TABLES_AT_ONCE: usize = 1000;

pub(super) async fn run(store: Store, tables: Arc<dyn LocalTables>) {
    let mut failing = false;
    loop {
        for codes in tables.codes().chunks(TABLES_AT_ONCE) {
            match store.heads(codes).await {
                Ok(heads) => {
                    failing = false;
                    heads.into_iter().for_each(|(code, head)| tables.polled(code, head));
                }
                Err(error) => {
                    if !std::mem::replace(&mut failing, true) {
                        tracing::error!(%error, "the database can't be read");
                    }
                    break;
                }
            }
        }
        sleep(if store.is_shared() { EVERY_WHEN_SHARED } else { EVERY_WHEN_ALONE }).await;
    }
}
