//! How the store fails, and how long it is waited for.

use std::time::Duration;

/// How long the database has to answer before it counts as away.
pub(super) const STORE_TIMEOUT: Duration = Duration::from_secs(3);

/// The database failed or didn't answer. A write may or may not have been stored.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The database or its driver reported an error.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// No answer came in time.
    #[error("the database gave no answer in time")]
    TimedOut,
}

pub(super) async fn in_time<T>(work: impl Future<Output = Result<T, sqlx::Error>>) -> Result<T, StoreError> {
    Ok(tokio::time::timeout(STORE_TIMEOUT, work).await.map_err(|_| StoreError::TimedOut)??)
}

impl From<StoreError> for pegs_protocol::Error {
    /// Logs only at debug level, because the writer and the poll already report each outage once.
    fn from(error: StoreError) -> Self {
        tracing::debug!(%error, "a request found the database away");
        Self::unavailable()
    }
}
