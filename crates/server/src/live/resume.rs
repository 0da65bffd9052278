//! Waking games after a restart. A node can stop after a move but before the next player has been notified, and the
//! game would then wait for someone who doesn't know that it is their turn.

use std::sync::Arc;

use super::TableRegistry;
use crate::store::Store;

/// The games that are woken may fill one part in this many of `max_tables`.
const SHARE_OF_MEMORY: usize = 10;

/// Loads the recently played games that have a subscription, one at a time. Their bots play on, and whoever is then on
/// turn is notified, unless that has been done already.
pub(crate) async fn resume_games(store: Store, tables: Arc<TableRegistry>, max_tables: usize) {
    let codes = match store.latest_subscribed_tables(max_tables.div_ceil(SHARE_OF_MEMORY)).await {
        Ok(codes) => codes,
        Err(error) => return tracing::warn!(%error, "games that were left in mid-round wait until they are opened"),
    };
    for code in codes {
        if let Ok(table) = tables.open(code) {
            table.resume().await.ok();
        }
    }
}
