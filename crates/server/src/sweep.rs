//! Hourly tidying: abandoned tables leave the public list, old ones leave the store, and circles are purged.

use std::{num::NonZeroU32, sync::Arc, time::Duration};

use crate::{
    circles::Circles,
    clock::{self, DAY, HOUR, MINUTE},
    store::{Store, StoreError},
};

const LOBBY_DAYS: u64 = 7;

pub(crate) async fn run(store: Store, circles: Arc<Circles>, keep_days: Option<NonZeroU32>) {
    loop {
        let swept =
            sweep(&store, keep_days).await.inspect_err(|error| tracing::warn!(%error, "old tables could not be swept"));
        let pause = if swept.is_ok() && circles.purge().await.is_ok() { HOUR } else { MINUTE };
        tokio::time::sleep(Duration::from_millis(pause)).await;
    }
}

async fn sweep(store: &Store, keep_days: Option<NonZeroU32>) -> Result<(), StoreError> {
    let days_ago = |days: u64| clock::now().saturating_sub(days * DAY);
    store.unlist_unused(days_ago(1)).await?;
    store.sweep_play(days_ago(1)).await?;
    let mut deleted = store.delete_unused(false, days_ago(LOBBY_DAYS)).await?;
    if let Some(days) = keep_days {
        deleted += store.delete_unused(true, days_ago(days.get().into())).await?;
    }
    if deleted > 0 {
        tracing::info!(deleted, "swept old tables");
    }
    if let deleted @ 1.. = store.sweep_circles(clock::now()).await? {
        tracing::info!(deleted, "swept circles that nobody played in");
    }
    Ok(())
}
