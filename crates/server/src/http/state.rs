//! What the routes are given. Each handler extracts only the parts that it uses.

use std::sync::Arc;

use axum::extract::FromRef;
use tokio_util::sync::CancellationToken;

use crate::{
    archive::{Records, Reviews},
    circles::Circles,
    config::Config,
    limits::Limits,
    live::TableRegistry,
    metrics::Metrics,
    notify::Push,
    public::{Matchmaker, PublicLists, Television},
    store::{Store, Writer},
    work::WorkPool,
    ws::Sockets,
};

pub(crate) struct AppState {
    pub(crate) config: Arc<Config>,
    pub(crate) store: Store,
    pub(crate) writer: Writer,
    pub(crate) tables: Arc<TableRegistry>,
    pub(crate) records: Arc<Records>,
    pub(crate) reviews: Arc<Reviews>,
    pub(crate) circles: Arc<Circles>,
    pub(crate) lists: Arc<PublicLists>,
    pub(crate) matchmaker: Arc<Matchmaker>,
    pub(crate) television: Arc<Television>,
    pub(crate) push: Arc<Push>,
    pub(crate) work: Arc<WorkPool>,
    pub(crate) sockets: Arc<Sockets>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) stopping: CancellationToken,
}

/// The router's state, which is cloned for every request.
#[derive(Clone)]
pub(super) struct SharedState(pub(super) Arc<AppState>);

macro_rules! extractable {
    ($($field:ident: $type:ty),+ $(,)?) => {$(
        impl FromRef<SharedState> for $type {
            fn from_ref(state: &SharedState) -> Self {
                state.0.$field.clone()
            }
        }
    )+};
}

extractable!(
    config: Arc<Config>,
    store: Store,
    writer: Writer,
    tables: Arc<TableRegistry>,
    records: Arc<Records>,
    reviews: Arc<Reviews>,
    circles: Arc<Circles>,
    lists: Arc<PublicLists>,
    matchmaker: Arc<Matchmaker>,
    television: Arc<Television>,
    push: Arc<Push>,
    sockets: Arc<Sockets>,
    limits: Arc<Limits>,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
);
