//! The list of the tables in memory, which the registry adds to and each table's task leaves.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use pegs_protocol::TableCode;

use super::handle::{Inbox, TableHandle};
use crate::lock;

pub(super) type LoadedTables = Arc<Mutex<HashMap<TableCode, LoadedTable>>>;

pub(super) struct LoadedTable {
    pub(super) handle: TableHandle,
    /// How far the task has got, so that polling the store need not wake it.
    pub(super) seq: Arc<AtomicU64>,
}

/// A task's own place on the list.
#[derive(Clone)]
pub(super) struct Registration {
    tables: LoadedTables,
    code: TableCode,
    seq: Arc<AtomicU64>,
}

impl Registration {
    pub(super) const fn new(tables: LoadedTables, code: TableCode, seq: Arc<AtomicU64>) -> Self {
        Self { tables, code, seq }
    }

    pub(super) const fn code(&self) -> TableCode {
        self.code
    }

    pub(super) fn set_seq(&self, seq: u64) {
        self.seq.store(seq, Ordering::Relaxed);
    }

    /// A handle to this table, which keeps it in memory.
    pub(super) fn handle(&self) -> Option<TableHandle> {
        lock(&self.tables).get(&self.code).map(|table| table.handle.clone())
    }

    /// Leaves the list if nobody else holds a handle. The list stays locked meanwhile, so that nobody can get one.
    pub(super) fn remove_if_unused(&self, inbox: &Inbox) -> bool {
        let mut tables = lock(&self.tables);
        let unused = inbox.sender_strong_count() == 1 && inbox.is_empty();
        if unused {
            tables.remove(&self.code);
        }
        unused
    }

    pub(super) fn remove(&self) {
        lock(&self.tables).remove(&self.code);
    }
}
