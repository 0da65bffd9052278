//! Taking turns: one queue for each key that someone is waiting on.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, Weak},
};

use pegs_protocol::{Error, Reason};
use tokio::sync::OwnedMutexGuard;

use crate::lock;

/// A queue lasts while someone is in it. Tokio's lock is granted in the order asked.
type Queue = tokio::sync::Mutex<()>;

/// Whoever is next goes on once this is dropped.
pub(crate) type QueueGuard = OwnedMutexGuard<()>;

pub(crate) struct Queues<K> {
    queues: Mutex<HashMap<K, Weak<Queue>>>,
    longest: usize,
}

impl<K: Eq + Hash> Queues<K> {
    pub(crate) fn new(longest: usize) -> Self {
        Self { queues: Mutex::default(), longest }
    }

    /// Waits for all who came earlier with this key, unless there are too many of them.
    pub(crate) async fn turn(&self, key: K) -> Result<QueueGuard, Error> {
        let queue = self.queue(key);
        if Arc::strong_count(&queue) > self.longest {
            return Err(Reason::ServerBusy.into());
        }
        Ok(queue.lock_owned().await)
    }

    fn queue(&self, key: K) -> Arc<Queue> {
        let mut queues = lock(&self.queues);
        // Ended queues are cleared out in place of growing the map.
        if queues.len() == queues.capacity() {
            queues.retain(|_, queue| queue.strong_count() > 0);
        }
        let known = queues.entry(key).or_default();
        let queue = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&queue);
        queue
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_and_holds_up_no_other() {
        let queues = Queues::new(2);
        let (first, mut second) = (queues.turn(0).await, Box::pin(queues.turn(0)));
        assert!(second.as_mut().now_or_never().is_none());
        assert!(queues.turn(0).await.is_err_and(|error| error.is(Reason::ServerBusy)));
        for key in 1..10_000 {
            queues.turn(key).await.unwrap();
        }
        assert!(lock(&queues.queues).len() < 10);
        drop(first);
        assert!(second.await.is_ok());
    }
}
