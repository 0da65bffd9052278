//! Where a table's entries are kept. A test keeps them in memory.

use futures_util::future::BoxFuture;
use pegs_protocol::TableCode;

use crate::store::{Append, Opening, Page, Store, StoreError, Stored, Writer};

/// The methods of [`Store`] and [`Writer`] that a table's history uses.
pub(crate) trait TableStore: Send + Sync {
    fn is_shared(&self) -> bool;
    fn append(&self, entry: Append) -> BoxFuture<'_, Stored>;
    fn opening(&self, code: TableCode) -> BoxFuture<'_, Result<Option<Opening>, StoreError>>;
    fn page(&self, code: TableCode, from: u64) -> BoxFuture<'_, Result<Page, StoreError>>;
    fn deal_seq(&self, code: TableCode, game: u32) -> BoxFuture<'_, Result<Option<u64>, StoreError>>;
}

#[derive(Clone)]
pub(crate) struct SqlTableStore {
    pub(crate) store: Store,
    pub(crate) writer: Writer,
}

impl TableStore for SqlTableStore {
    fn is_shared(&self) -> bool {
        self.store.is_shared()
    }

    fn append(&self, entry: Append) -> BoxFuture<'_, Stored> {
        if entry.founding.is_some() {
            Box::pin(self.store.found_circle(entry))
        } else {
            Box::pin(self.writer.append(entry))
        }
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
