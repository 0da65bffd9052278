//! A store in memory, with short pages so that every load takes several.

use std::{collections::HashMap, future::ready, sync::Mutex};

use futures_util::future::BoxFuture;
use pegs_protocol::TableCode;

use crate::{
    history::TableStore,
    lock,
    store::{Append, Opening, Page, StoreError, Stored},
};

/// The store panics when it is given an entry with this text.
pub(super) const PANICS: &str = "boom goes the store";
const PAGE_ENTRIES: usize = 3;

#[derive(Default)]
pub(super) struct MemoryStore(Mutex<HashMap<TableCode, Vec<Append>>>);

impl TableStore for MemoryStore {
    fn is_shared(&self) -> bool {
        false
    }

    fn append(&self, entry: Append) -> BoxFuture<'_, Stored> {
        assert!(!entry.write.body.contains(PANICS), "the test asked for a panic");
        let mut tables = lock(&self.0);
        let entries = tables.entry(entry.write.code).or_default();
        if entry.write.seq != entries.len() as u64 + 1 {
            return Box::pin(ready(Stored::Conflict));
        }
        entries.push(entry);
        Box::pin(ready(Stored::Yes))
    }

    fn opening(&self, code: TableCode) -> BoxFuture<'_, Result<Option<Opening>, StoreError>> {
        let opening = lock(&self.0).get(&code).map(|entries| {
            let start = entries.iter().rposition(|entry| entry.checkpoint || entry.write.game.is_some()).unwrap_or(0);
            let chat = entries[..start].iter().filter(|entry| entry.chat).map(row).collect();
            Opening { from: start as u64 + 1, chat, page: first_page(&entries[start..]) }
        });
        Box::pin(ready(Ok(opening)))
    }

    fn page(&self, code: TableCode, from: u64) -> BoxFuture<'_, Result<Page, StoreError>> {
        let page = lock(&self.0).get(&code).and_then(|entries| entries.get(from as usize - 1..)).map(first_page);
        Box::pin(ready(Ok(page.unwrap_or_default())))
    }

    fn deal_seq(&self, code: TableCode, game: u32) -> BoxFuture<'_, Result<Option<u64>, StoreError>> {
        let deal = |entries: &Vec<Append>| Some(entries.iter().find(|it| it.write.game == Some(game))?.write.seq);
        Box::pin(ready(Ok(lock(&self.0).get(&code).and_then(deal))))
    }
}

fn first_page(entries: &[Append]) -> Page {
    Page { entries: entries.iter().take(PAGE_ENTRIES).map(row).collect(), more: entries.len() > PAGE_ENTRIES }
}

fn row(entry: &Append) -> (u64, String) {
    (entry.write.seq, entry.write.body.clone())
}
