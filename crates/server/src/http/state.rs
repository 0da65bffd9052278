//! What the routes are given. Each handler extracts only the parts that it uses.

use std::sync::Arc;

use axum::extract::FromRef;
use tokio_util::sync::CancellationToken;

use super::RecordCache;
use crate::{
    circles::Circles,
    config::Config,
    limits::Limits,
    live::{Reviews, TableRegistry},
    metrics::Metrics,
    notify::Push,
    public::PublicPlay,
    store::{Store, Writer},
    ws::Sockets,
};

pub(crate) struct AppState {
    pub(crate) config: Arc<Config>,
    pub(crate) store: Store,
    pub(crate) writer: Writer,
    pub(crate) tables: Arc<TableRegistry>,
    pub(crate) records: Arc<RecordCache>,
    pub(crate) circles: Arc<Circles>,
    pub(crate) public: Arc<PublicPlay>,
    pub(crate) push: Arc<Push>,
    pub(crate) reviews: Arc<Reviews>,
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
    records: Arc<RecordCache>,
    circles: Arc<Circles>,
    public: Arc<PublicPlay>,
    push: Arc<Push>,
    reviews: Arc<Reviews>,
    sockets: Arc<Sockets>,
    limits: Arc<Limits>,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
);
