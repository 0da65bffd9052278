//! Answers that many ask for at about the same time, so that each is worked out once.

use std::{hash::Hash, time::Duration};

use moka::future::Cache;

/// About how much memory each cache may take.
const CAPACITY_BYTES: u64 = 32 << 20;
/// What an entry takes besides its answer. Without it a cache could hold any number of empty ones.
const ENTRY_BYTES: usize = 500;

/// `bytes` estimates the size of an answer.
pub(crate) fn cache<K, V>(kept_for: Duration, bytes: fn(&V) -> usize) -> Cache<K, V>
where
    K: Eq + Hash + Send + Sync + 'static,
    V: Clone + Send + Sync + 'static,
{
    let weigh = move |_: &K, answer: &V| u32::try_from(ENTRY_BYTES + bytes(answer)).unwrap_or(u32::MAX);
    Cache::builder().max_capacity(CAPACITY_BYTES).weigher(weigh).time_to_live(kept_for).build()
}
