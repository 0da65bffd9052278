//! What the handling of all circles shares.

use std::{sync::Arc, time::Duration};

use axum::body::Bytes;
use moka::future::Cache;
use pegs_circle::{Circle, Separator};
use pegs_protocol::{Error, ErrorCode, circle::CircleCode};

use crate::{
    cluster::Cluster,
    history::SqlTableStore,
    live::TableRegistry,
    metrics::Metrics,
    notify::Notifier,
    store::Store,
    work::{Payer, Queues, WorkPool, cache},
};

const REVISION_KEPT_FOR: Duration = Duration::from_secs(30);
/// A history file is kept only for those who ask at about the same time.
const FILE_KEPT_FOR: Duration = Duration::from_secs(5);
/// Every member of the largest circle may press a button at once, on several devices.
const LONGEST_QUEUE: usize = 1024;

pub(crate) struct Circles {
    pub(super) histories: SqlTableStore,
    pub(super) tables: Arc<TableRegistry>,
    pub(super) cluster: Arc<Cluster>,
    pub(super) notifier: Notifier,
    pub(super) metrics: Arc<Metrics>,
    /// Pays for what is done once for everyone, whoever happens to ask first.
    pub(super) server: Payer,
    pub(super) queues: Queues<(CircleCode, Task)>,
    /// By a circle's code and revision.
    pub(super) revisions: Cache<(CircleCode, u64), Loaded>,
    /// By a circle's code, revision and number of games.
    pub(super) history_files: Cache<(CircleCode, u64, u64, Separator), Bytes>,
}

/// A circle as it was read.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub(crate) circle: Arc<Circle>,
    pub(super) revision: u64,
    /// How many games its history has.
    pub(super) games: u64,
    /// Its stored length. Work on the circle is charged by that.
    pub(crate) bytes: usize,
}

/// What one node does for a circle one at a time, so that requests don't race each other or repeat each other's work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Changing,
    Seating,
    /// Counting the standings with this name.
    Counting(&'static str),
    Vetting,
    CallingTime,
}

impl Circles {
    pub(crate) fn new(
        histories: SqlTableStore,
        tables: Arc<TableRegistry>,
        cluster: Arc<Cluster>,
        notifier: Notifier,
        metrics: Arc<Metrics>,
        work: &Arc<WorkPool>,
    ) -> Arc<Self> {
        Arc::new(Self {
            histories,
            tables,
            cluster,
            notifier,
            metrics,
            server: work.server(),
            queues: Queues::new(LONGEST_QUEUE),
            revisions: cache(REVISION_KEPT_FOR, |loaded: &Loaded| loaded.bytes),
            history_files: cache(FILE_KEPT_FOR, Bytes::len),
        })
    }

    pub(super) const fn store(&self) -> &Store {
        &self.histories.store
    }
}

pub(crate) fn no_such_circle() -> Error {
    Error::new(ErrorCode::NotFound, "no circle has this code")
}
