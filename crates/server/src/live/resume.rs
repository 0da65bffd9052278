//! A node can stop between a player's move and the next player's notification. Both would then wait for the other.

use std::sync::Arc;

use super::TableRegistry;
use crate::store::Store;

/// One in this many of the tables that fit in memory may be loaded for it.
const SHARE_OF_MEMORY: usize = 10;

/// Loads, one at a time, the games that this may have happened to. Their bots play on, and whoever is then on turn is
/// told, unless they have been already.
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
