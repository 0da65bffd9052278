//! `GET /api/tables/{code}/games/{n}`.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use pegs_protocol::Error;

use super::{
    Failure,
    assets::takes,
    extract::{Caller, Plain},
};
use crate::{
    archive::{FinishedGame, Records},
    gzip::decompress,
    limits::Work,
};

/// About how many times longer our JSON becomes when it is unpacked.
const UNPACKED: usize = 8;

pub(super) async fn record(
    State(records): State<Arc<Records>>,
    caller: Caller,
    Plain(Path((code, game))): Plain<Path<(String, u32)>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let record = records.record(&caller.finished_game(&code, game).await?, &caller.payer).await?;
    caller.compressed_json(record.gzip.clone(), &headers).await
}

impl Caller {
    pub(super) async fn finished_game(&self, code: &str, game: u32) -> Result<FinishedGame, Error> {
        FinishedGame::new(self.find(code).await?.0.look().await?.table, game)
    }

    /// Answers with gzipped JSON, which is unpacked first only if the request doesn't accept gzip.
    pub(super) async fn compressed_json(&self, gzip: Bytes, headers: &HeaderMap) -> Result<Response, Failure> {
        let takes_gzip = takes(headers, "gzip");
        let body = if takes_gzip {
            self.payer.charge(Work::scan(gzip.len())).map(|()| gzip)?
        } else {
            let work = Work::json(UNPACKED * gzip.len());
            self.payer.run(work, move || decompress(&gzip)).await?.map_err(|_| Error::unavailable())?
        };
        let headers = [(header::CONTENT_TYPE, "application/json"), (header::VARY, "accept-encoding")];
        Ok((headers, AppendHeaders(takes_gzip.then_some((header::CONTENT_ENCODING, "gzip"))), body).into_response())
    }
}
