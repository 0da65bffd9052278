//! The routes that look back on a game: its review, and practising from one of its turns.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use pegs_protocol::{Error, NewPractice, TableCreated};
use pegs_table::Practice;

use super::{
    Failure,
    extract::{Body, Caller, Key, Plain},
    records::{compressed_json, finished_game, not_over},
};
use crate::{
    gzip::compress,
    limits::Cost,
    live::{self, ReviewState, Reviews},
    store::Store,
};

type Game = Plain<Path<(String, u32)>>;

pub(super) async fn review(
    State(reviews): State<Arc<Reviews>>,
    caller: Caller,
    Plain(Path((code, game))): Game,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let code = finished_game(&caller, &code, game).await?;
    Ok(match reviews.ask((code, game), caller.address, || caller.limits.store(caller.address, Cost::GAME)).await? {
        ReviewState::Making(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
        ReviewState::Made(json) => {
            compressed_json(compress(json.as_bytes()).map_err(|_| Error::unavailable())?, &headers)?
        }
    })
}

pub(super) async fn practice(
    State(store): State<Store>,
    caller: Caller,
    Plain(Path((code, game))): Game,
    Key(key): Key,
    Body(asked): Body<NewPractice>,
) -> Result<(StatusCode, Json<TableCreated>), Failure> {
    let code = finished_game(&caller, &code, game).await?;
    let record = live::record(&store, code, game).await?.ok_or_else(not_over)?.record;
    let game =
        pegs_review::game_before(&record, asked.turn).map_err(|why| Error::bad_request(format!("turn: {why}")))?;
    let practice = Practice { name: asked.name, game, colours: record.seats.iter().map(|seat| seat.colour).collect() };
    let admit = || {
        caller.limits.new_table(caller.address)?;
        caller.limits.store(caller.address, Cost::GAME)
    };
    Ok((StatusCode::CREATED, Json(caller.tables.create_practice(&practice, &key, admit).await?)))
}
