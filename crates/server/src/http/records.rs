//! `GET /api/tables/{code}/games/{n}`. When a game ends every page asks for its record, which is built once for all.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::{
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use pegs_protocol::{Error, ErrorCode, PreviewInfo, Status, TableCode};
use tokio::sync::OnceCell;

use super::{
    Failure,
    assets::takes,
    extract::{Caller, Plain},
};
use crate::{
    gzip::{compress, decompress},
    live, lock,
    store::Store,
};

const RECORDS_KEPT: usize = 64;
const KEPT_FOR: Duration = Duration::from_secs(30);

/// The records that were asked for last, compressed; the oldest first.
#[derive(Default)]
pub(crate) struct RecordCache(Mutex<VecDeque<Cached>>);

struct Cached {
    game: (TableCode, u32),
    since: Instant,
    gzip: Arc<OnceCell<Bytes>>,
}

impl RecordCache {
    fn cell(&self, game: (TableCode, u32)) -> Arc<OnceCell<Bytes>> {
        let mut kept = lock(&self.0);
        kept.retain(|cached| cached.since.elapsed() < KEPT_FOR);
        if let Some(cached) = kept.iter().find(|cached| cached.game == game) {
            return cached.gzip.clone();
        }
        if kept.len() >= RECORDS_KEPT {
            kept.pop_front();
        }
        let gzip = Arc::<OnceCell<_>>::default();
        kept.push_back(Cached { game, since: Instant::now(), gzip: gzip.clone() });
        gzip
    }
}

pub(super) async fn record(
    State(store): State<Store>,
    State(cache): State<Arc<RecordCache>>,
    caller: Caller,
    Plain(Path((code, game))): Plain<Path<(String, u32)>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let code = finished_game(&caller, &code, game).await?;
    let build = || async {
        let record = live::record(&store, code, game).await?.ok_or_else(not_over)?;
        compress(&serde_json::to_vec(&record).map_err(|_| Error::unavailable())?).map_err(|_| Error::unavailable())
    };
    compressed_json(cache.cell((code, game)).get_or_try_init(build).await?.clone(), &headers)
}

/// The table's code, if it has had this game and the game is over.
pub(super) async fn finished_game(caller: &Caller, code: &str, game: u32) -> Result<TableCode, Error> {
    let (_, PreviewInfo { table, .. }) = caller.find(code).await?;
    if !(1..=table.games).contains(&game) {
        return Err(Error::new(ErrorCode::NotFound, format!("this table has had no game {game}")));
    }
    if game == table.games && table.status == Status::Playing { Err(not_over()) } else { Ok(table.code) }
}

pub(super) fn not_over() -> Error {
    Error::new(ErrorCode::GameNotOver, "a game's record is shown once the game is over")
}

/// Sends it as it is if the request takes gzip.
pub(super) fn compressed_json(gzip: Bytes, headers: &HeaderMap) -> Result<Response, Failure> {
    let takes_gzip = takes(headers, "gzip");
    let body = if takes_gzip { gzip } else { decompress(&gzip).map_err(|_| Error::unavailable())? };
    let headers = [(header::CONTENT_TYPE, "application/json"), (header::VARY, "accept-encoding")];
    Ok((headers, AppendHeaders(takes_gzip.then_some((header::CONTENT_ENCODING, "gzip"))), body).into_response())
}
