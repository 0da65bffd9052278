//! Circles, between the routes and the store. The store is the only arbiter: each request checks which revision it has,
//! and a change counts only if nobody has stored another meanwhile.

mod changing;
mod events;
mod founding;
mod history;
mod reading;
mod seating;
mod standings;
mod tables;

use std::sync::Arc;

use pegs_protocol::{Error, ErrorCode, circle::CircleCode};

pub(crate) use self::{
    events::CircleEvent,
    founding::Applicant,
    reading::Loaded,
    seating::{Player, seat_of},
};
use crate::{
    cluster::Cluster,
    history::SqlTableStore,
    live::TableRegistry,
    metrics::Metrics,
    notify::Notifier,
    store::Store,
    work::{Payer, Queues, WorkPool},
};

/// Every member of the largest circle may press a button at once, on several devices.
const LONGEST_QUEUE: usize = 1024;

pub(crate) struct Circles {
    store: Store,
    histories: SqlTableStore,
    tables: Arc<TableRegistry>,
    cluster: Arc<Cluster>,
    notifier: Notifier,
    metrics: Arc<Metrics>,
    /// Pays for what is done once for everyone, whoever happens to ask first.
    server: Payer,
    queues: Queues<(CircleCode, Task)>,
    revisions: reading::Revisions,
    history_files: history::Files,
}

/// What one node does for a circle one at a time, so that requests don't race each other or repeat each other's work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    Changing,
    Seating,
    /// Of the standings with this name.
    Counting(&'static str),
    Vetting,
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
            store: histories.store.clone(),
            histories,
            tables,
            cluster,
            notifier,
            metrics,
            server: work.server(),
            queues: Queues::new(LONGEST_QUEUE),
            revisions: reading::revisions(),
            history_files: history::files(),
        })
    }
}

pub(crate) fn no_such_circle() -> Error {
    Error::new(ErrorCode::NotFound, "no circle has this code")
}
