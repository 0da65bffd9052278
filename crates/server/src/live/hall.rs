//! Which tables are in memory.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
};

use futures_util::future::join_all;
use pegs_protocol::{Error, Reason, TableCode};
use tokio::sync::mpsc;

use super::{
    handle::{Inbox, Message, TableHandle},
    task,
};
use crate::{cluster::Announcement, lock, node::Node};

const INBOX: usize = 64;

#[derive(Default)]
pub(crate) struct Hall {
    tables: Mutex<HashMap<TableCode, Listed>>,
}

struct Listed {
    handle: TableHandle,
    /// How far the task has got, so that polling the store need not disturb it.
    seq: Arc<AtomicU64>,
}

impl TableHandle {
    /// The way to a table, whose task is started if need be. Whether it exists shows in the first answer.
    pub(crate) fn open(node: &Arc<Node>, code: TableCode) -> Result<Self, Error> {
        let mut tables = lock(&node.hall.tables);
        if let Some(listed) = tables.get(&code) {
            return Ok(listed.handle.clone());
        }
        if tables.len() >= node.options.max_tables {
            return Err(Reason::ServerFull.into());
        }
        let (sender, inbox) = mpsc::channel(INBOX);
        let (handle, seq) = (Self(sender), Arc::new(AtomicU64::new(0)));
        tables.insert(code, Listed { handle: handle.clone(), seq: seq.clone() });
        tokio::spawn(task::run(node.clone(), code, inbox, seq));
        Ok(handle)
    }
}

impl Hall {
    pub(crate) fn len(&self) -> usize {
        lock(&self.tables).len()
    }

    pub(crate) fn codes(&self) -> Vec<TableCode> {
        lock(&self.tables).keys().copied().collect()
    }

    /// Tells a table what another node said of it. A busy table misses it, and learns the same from a later one.
    pub(crate) fn overheard(&self, announcement: Announcement) {
        if let Some(listed) = lock(&self.tables).get(&announcement.code) {
            listed.handle.nudge(Message::Heard(announcement));
        }
    }

    /// Tells a table where the store stands, unless it is there already.
    pub(crate) fn polled(&self, code: TableCode, head: u64) {
        let is_behind = |listed: &&Listed| head == 0 || head > listed.seq.load(Ordering::Relaxed);
        if let Some(listed) = lock(&self.tables).get(&code).filter(is_behind) {
            listed.handle.nudge(Message::Reached(head));
        }
    }

    /// Has every table look at which nodes are alive, and say who is here.
    pub(crate) fn review_presence(&self) {
        self.handles().iter().for_each(|handle| handle.nudge(Message::ReviewPresence));
    }

    pub(crate) async fn dismiss_everyone(&self) {
        join_all(self.handles().iter().map(|handle| handle.send(Message::Dismiss))).await;
    }

    /// Lets a table go if nobody holds a way to it. Under the lock, nobody can get one meanwhile.
    pub(super) fn release_if_unused(&self, code: TableCode, inbox: &Inbox) -> bool {
        let mut tables = lock(&self.tables);
        let unused = inbox.sender_strong_count() == 1 && inbox.is_empty();
        if unused {
            tables.remove(&code);
        }
        unused
    }

    pub(super) fn release(&self, code: TableCode) {
        lock(&self.tables).remove(&code);
    }

    fn handles(&self) -> Vec<TableHandle> {
        lock(&self.tables).values().map(|listed| listed.handle.clone()).collect()
    }
}
