//! Tells a busy database from one that is away. After a restart every table loads at once, and the last in line waits
//! longer for a connection than the pool allows.

use std::sync::atomic::{AtomicU64, Ordering};

use super::StoreError;

/// The reads that wait for a connection: at most one for each table in memory, and each open request.
#[derive(Debug, Default)]
pub(super) struct ReadQueue {
    served: AtomicU64,
}

impl ReadQueue {
    /// Runs `read`, and goes on waiting for a connection for as long as other reads are being served.
    pub(super) async fn wait<T, Read>(&self, mut read: impl FnMut() -> Read) -> Result<T, StoreError>
    where
        Read: Future<Output = Result<T, StoreError>>,
    {
        loop {
            let served = self.served.load(Ordering::Relaxed);
            match read().await {
                Ok(answer) => {
                    self.served.fetch_add(1, Ordering::Relaxed);
                    return Ok(answer);
                }
                Err(StoreError::Database(sqlx::Error::PoolTimedOut))
                    if self.served.load(Ordering::Relaxed) != served => {}
                Err(error) => return Err(error),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Times out on each try, but the third. Another read is served during the first `busy_tries` of them.
    async fn read_beside_others(busy_tries: u32) -> Result<(), StoreError> {
        let queue = &ReadQueue::default();
        let mut tries = 0;
        let read = || {
            tries += 1;
            async move {
                if tries <= busy_tries {
                    queue.wait(|| async { Ok(()) }).await?;
                }
                if tries == 3 { Ok(()) } else { Err(sqlx::Error::PoolTimedOut.into()) }
            }
        };
        queue.wait(read).await
    }

    #[tokio::test]
    async fn a_read_waits_while_others_are_served_and_gives_up_once_none_is() {
        assert!(read_beside_others(2).await.is_ok());
        assert!(read_beside_others(1).await.is_err());
        assert!(read_beside_others(0).await.is_err());
    }
}
