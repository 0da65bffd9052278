//! What the tables in memory are given to work with. A test gives them a store in memory and a simulated clock.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use pegs_protocol::TableCode;
use tokio_util::sync::CancellationToken;

use super::bot_pool::BotPool;
use crate::{
    clock::Clock,
    cluster::Cluster,
    config::TableConfig,
    metrics::Metrics,
    notify::Notifier,
    store::{Append, Opening, Page, Store, StoreError, Stored, Writer},
};

pub(crate) struct Services {
    pub(crate) config: TableConfig,
    pub(crate) clock: Clock,
    pub(crate) store: Box<dyn TableStore>,
    pub(crate) cluster: Arc<Cluster>,
    pub(crate) bots: BotPool,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) notifier: Notifier,
    /// Sent with each snapshot, so that a page from another build reloads.
    pub(crate) web_build: &'static str,
    /// Cancelled once the node takes no new sockets.
    pub(crate) stopping: CancellationToken,
}

/// The methods of [`Store`] and [`Writer`] that a live table uses.
pub(crate) trait TableStore: Send + Sync {
    fn is_shared(&self) -> bool;
    fn append(&self, entry: Append) -> BoxFuture<'_, Stored>;
    fn opening(&self, code: TableCode) -> BoxFuture<'_, Result<Option<Opening>, StoreError>>;
    fn page(&self, code: TableCode, from: u64) -> BoxFuture<'_, Result<Page, StoreError>>;
    fn deal_seq(&self, code: TableCode, game: u32) -> BoxFuture<'_, Result<Option<u64>, StoreError>>;
}

pub(crate) struct SqlTableStore {
    pub(crate) store: Store,
    pub(crate) writer: Writer,
}

impl TableStore for SqlTableStore {
    fn is_shared(&self) -> bool {
        self.store.is_shared()
    }

    fn append(&self, entry: Append) -> BoxFuture<'_, Stored> {
        Box::pin(self.writer.append(entry))
    }

    fn opening(&self, code: TableCode) -> BoxFuture<'_, Result<Option<Opening>, StoreError>> {
        Box::pin(self.store.opening(code))
    }

    fn page(&self, code: TableCode, from: u64) -> BoxFuture<'_, Result<Page, StoreError>> {
        Box::pin(self.store.page(code, from))
    }

    fn deal_seq(&self, code: TableCode, game: u32) -> BoxFuture<'_, Result<Option<u64>, StoreError>> {
        Box::pin(self.store.deal_seq(code, game))
    }
}
