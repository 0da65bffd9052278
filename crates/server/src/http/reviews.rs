//! The routes that look back on a game: its review, practising from one of its turns, and grading a move tried there.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use pegs_protocol::{Comparison, Error, NewComparison, NewPractice, TableCreated};
use pegs_table::Practice;

use super::{
    Failure,
    extract::{Body, Caller, Key, Plain},
};
use crate::{
    archive::{Records, ReviewState, Reviews},
    limits::{Cost, Work},
};

type GamePath = Plain<Path<(String, u32)>>;

pub(super) async fn review(
    State(reviews): State<Arc<Reviews>>,
    caller: Caller,
    Plain(Path((code, game))): GamePath,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let game = caller.finished_game(&code, game).await?;
    let admit = |turns| caller.limits.store(caller.address, Cost::of_review(turns));
    match reviews.review(&game, (caller.address, &caller.payer), admit).await? {
        ReviewState::Making(progress) => Ok((StatusCode::ACCEPTED, Json(progress)).into_response()),
        ReviewState::Made(gzip) => caller.compressed_json(gzip, &headers).await,
    }
}

pub(super) async fn practice(
    State(records): State<Arc<Records>>,
    caller: Caller,
    Plain(Path((code, game))): GamePath,
    Key(key): Key,
    Body(asked): Body<NewPractice>,
) -> Result<(StatusCode, Json<TableCreated>), Failure> {
    let record = records.record(&caller.finished_game(&code, game).await?, &caller.payer).await?;
    let sitters = record.credited.record.seats.clone();
    let colours = sitters.iter().map(|seat| seat.colour).collect();
    // A turn past the end is refused before any is replayed.
    let work = Work::entries(if asked.turn < record.credited.record.turns.len() { asked.turn } else { 0 });
    let game =
        caller.payer.run(work, move || pegs_review::game_before_turn(&record.credited.record, asked.turn)).await?;
    let game = game.map_err(|why| Error::bad_request(format!("turn: {why}")))?;
    let practice = Practice { name: asked.name, game, colours };
    let admit = || {
        caller.limits.new_table(caller.address)?;
        caller.limits.store(caller.address, Cost::GAME)
    };
    Ok((
        StatusCode::CREATED,
        Json(caller.tables.create_practice(&practice, &asked.seats, &sitters, &key, admit).await?),
    ))
}

pub(super) async fn comparison(
    State(records): State<Arc<Records>>,
    caller: Caller,
    Plain(Path((code, game))): GamePath,
    Body(NewComparison { turn, action, against, .. }): Body<NewComparison>,
) -> Result<Json<Comparison>, Failure> {
    let record = records.record(&caller.finished_game(&code, game).await?, &caller.payer).await?;
    let work = Work::entries(turn.min(record.credited.record.turns.len())) + Work::comparisons(1);
    let compare = move || pegs_review::compare_at_turn(&record.credited.record, turn, &action, &against);
    Ok(Json(caller.payer.run(work, compare).await?.map_err(|why| Error::bad_request(why.to_string()))?))
}
