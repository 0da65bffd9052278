//! The routes under `/api/tables`.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, Request, State},
    http::StatusCode,
    response::Response,
};
use pegs_protocol::{
    Claim, CreateTable, JoinTable, PreviewInfo, Reason, SeatAsked, SeatGiven, SeatRequest, TableCreated,
};

use super::{
    Failure,
    circles::AtTable,
    extract::{Body, Caller, Key, Plain},
};
use crate::{limits::Cost, ws::Sockets};

type Code = Plain<Path<String>>;

pub(super) async fn create(
    caller: Caller,
    Key(key): Key,
    Body(asked): Body<CreateTable>,
) -> Result<(StatusCode, Json<TableCreated>), Failure> {
    let created = caller.tables.create(&asked, &key, || caller.limits.new_table(caller.address)).await?;
    Ok((StatusCode::CREATED, Json(created)))
}

pub(super) async fn preview(caller: Caller, Plain(Path(code)): Code) -> Result<Json<PreviewInfo>, Failure> {
    let (_, preview) = caller.find(&code).await?;
    Ok(Json(preview))
}

pub(super) async fn join(
    caller: Caller,
    Plain(Path(code)): Code,
    Key(key): Key,
    circle: AtTable,
    Body(asked): Body<JoinTable>,
) -> Result<Json<SeatGiven>, Failure> {
    let (table, preview) = caller.find(&code).await?;
    caller.limits.store(caller.address, Cost::NEWCOMER)?;
    if let Some(given) = circle.join(&caller, &preview.table, &asked).await? {
        return Ok(Json(given));
    }
    Ok(Json(table.join(asked, key.token(preview.table.code), caller.address).await?))
}

pub(super) async fn ask_for_seat(
    caller: Caller,
    Plain(Path(code)): Code,
    Key(key): Key,
    circle: AtTable,
    Body(asked): Body<SeatRequest>,
) -> Result<(StatusCode, Json<SeatAsked>), Failure> {
    let (table, preview) = caller.find(&code).await?;
    caller.limits.store(caller.address, Cost::SEAT_REQUEST)?;
    if let Some(waiting) = circle.ask(&caller, &preview.table, &asked).await? {
        return Ok((StatusCode::ACCEPTED, Json(waiting)));
    }
    Ok((StatusCode::ACCEPTED, Json(table.ask_for_seat(asked, key.token(preview.table.code), caller.address).await?)))
}

pub(super) async fn claim(
    caller: Caller,
    Plain(Path(code)): Code,
    Key(key): Key,
    Body(claim): Body<Claim>,
) -> Result<(StatusCode, Json<SeatAsked>), Failure> {
    let (table, preview) = caller.find(&code).await?;
    caller.limits.store(caller.address, Cost::SEAT_REQUEST)?;
    Ok((StatusCode::ACCEPTED, Json(table.claim(claim, key.token(preview.table.code), caller.address).await?)))
}

pub(super) async fn socket(
    State(sockets): State<Arc<Sockets>>,
    caller: Caller,
    Plain(Path(code)): Code,
    request: Request,
) -> Result<Response, Failure> {
    let code = match (caller.find(&code).await, code.parse()) {
        (Ok((_, preview)), _) => preview.table.code,
        // A player's token exempts them from the limit on guessing, but it only arrives with the `hello`. So the socket
        // is opened for any well-formed code.
        (Err(error), Ok(code)) if error.is(Reason::TooManyGuesses) => code,
        (Err(error), _) => return Err(error.into()),
    };
    Ok(sockets.upgrade(code, caller.address, request)?)
}
