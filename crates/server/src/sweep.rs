//! Hourly tidying: abandoned tables leave the public list, and old ones the store.

use std::{sync::Arc, time::Duration};

use crate::{
    clock::{self, DAY, HOUR, MINUTE},
    node::Node,
    store::StoreError,
};

const LOBBY_DAYS: u64 = 7;

pub(crate) async fn run(node: Arc<Node>) {
    loop {
        let pause = match sweep(&node).await {
            Ok(()) => HOUR,
            Err(error) => {
                tracing::warn!(%error, "old tables could not be swept");
                MINUTE
            }
        };
        tokio::time::sleep(Duration::from_millis(pause)).await;
    }
}

async fn sweep(node: &Node) -> Result<(), StoreError> {
    let days_ago = |days: u64| clock::now().saturating_sub(days * DAY);
    node.store.unlist_unused(days_ago(1)).await?;
    let mut deleted = node.store.delete_unused(false, days_ago(LOBBY_DAYS)).await?;
    if let Some(days) = node.options.keep_days {
        deleted += node.store.delete_unused(true, days_ago(days.get().into())).await?;
    }
    if deleted > 0 {
        tracing::info!(deleted, "swept old tables");
    }
    Ok(())
}
