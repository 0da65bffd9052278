//! The routes under `/api/tables`.

use std::{str::FromStr, sync::Arc};

use axum::{
    Json,
    extract::{Path, Query, Request, State},
    http::StatusCode,
    response::Response,
};
use pegs_engine::Seat;
use pegs_protocol::{
    Error, ErrorCode, GameRecord, JoinTable, NewTable, Reason, SeatAsked, SeatGiven, SeatRequest, Status, TableCode,
    TableCreated, TableList, TablePreview,
};
use serde::Deserialize;

use super::{
    Failure,
    extract::{Body, Caller, Plain},
};
use crate::{
    clock,
    node::Node,
    store::{Cursor, Stored},
    table::{Entry, Table, game_record},
    token::Token,
    ws,
};

type Code = Plain<Path<String>>;

/// With a million tables stored, one new code in 3,400 is taken.
const CODE_ATTEMPTS: usize = 5;

pub(super) async fn create(
    State(node): State<Arc<Node>>,
    caller: Caller,
    Body(asked): Body<NewTable>,
) -> Result<(StatusCode, Json<TableCreated>), Failure> {
    let token = Token::new(&mut rand::rng());
    let entry = Entry::new(clock::now(), Table::create(&asked, token.hash())?);
    if node.hall.len() >= node.options.max_tables {
        return Err(Error::from(Reason::ServerFull).into());
    }
    node.limits.new_table(caller.address)?;
    for _ in 0..CODE_ATTEMPTS {
        let code = TableCode::from_random(rand::random());
        match node.writer.append(Table::blank(code).write(&entry)).await {
            Stored::Yes => {
                tracing::debug!(table = %code, "created");
                return Ok((
                    StatusCode::CREATED,
                    Json(TableCreated { code, token: token.reveal(), seat: Seat::FIRST }),
                ));
            }
            Stored::Beaten => {}
            Stored::Unknown => break,
        }
    }
    Err(Error::unavailable().into())
}

#[derive(Deserialize)]
pub(super) struct Page {
    status: Option<Status>,
    after: Option<String>,
}

pub(super) async fn list(
    State(node): State<Arc<Node>>,
    _: Caller,
    Plain(Query(page)): Plain<Query<Page>>,
) -> Result<Json<TableList>, Failure> {
    let after = page.after.as_deref().map(Cursor::from_str).transpose()?.unwrap_or_default();
    Ok(Json(node.store.public_tables(page.status, &after).await?))
}

pub(super) async fn preview(
    State(node): State<Arc<Node>>,
    caller: Caller,
    Plain(Path(code)): Code,
) -> Result<Json<TablePreview>, Failure> {
    let (_, table) = caller.find(&node, &code).await?;
    Ok(Json(TablePreview { table }))
}

pub(super) async fn join(
    State(node): State<Arc<Node>>,
    caller: Caller,
    Plain(Path(code)): Code,
    Body(asked): Body<JoinTable>,
) -> Result<Json<SeatGiven>, Failure> {
    let (table, _) = caller.find(&node, &code).await?;
    Ok(Json(table.join(asked).await?))
}

pub(super) async fn ask_for_seat(
    State(node): State<Arc<Node>>,
    caller: Caller,
    Plain(Path(code)): Code,
    Body(asked): Body<SeatRequest>,
) -> Result<(StatusCode, Json<SeatAsked>), Failure> {
    let (table, _) = caller.find(&node, &code).await?;
    Ok((StatusCode::ACCEPTED, Json(table.ask_for_seat(asked).await?)))
}

pub(super) async fn record(
    State(node): State<Arc<Node>>,
    caller: Caller,
    Plain(Path((code, game))): Plain<Path<(String, u32)>>,
) -> Result<Json<GameRecord>, Failure> {
    let (_, table) = caller.find(&node, &code).await?;
    let not_over = || Error::new(ErrorCode::GameNotOver, "a game's record is shown once the game is over");
    if !(1..=table.games).contains(&game) {
        return Err(Error::new(ErrorCode::NotFound, format!("this table has had no game {game}")).into());
    }
    if game == table.games && table.status == Status::Playing {
        return Err(not_over().into());
    }
    let rows = node.store.game_entries(table.code, game).await?;
    Ok(Json(game_record(table.code, &rows).map_err(|damage| damage.report(table.code))?.ok_or_else(not_over)?))
}

pub(super) async fn socket(
    State(node): State<Arc<Node>>,
    caller: Caller,
    Plain(Path(code)): Code,
    request: Request,
) -> Result<Response, Failure> {
    let code = match (caller.find(&node, &code).await, code.parse()) {
        (Ok((_, table)), _) => table.code,
        // The token that would excuse the guesses comes with the hello, so any code that could exist gets that far.
        (Err(error), Ok(code)) if error.is(Reason::TooManyGuesses) => code,
        (Err(error), _) => return Err(error.into()),
    };
    if node.is_draining() {
        return Err(Error::new(ErrorCode::Unavailable, "this server is stopping; try again").into());
    }
    Ok(ws::upgrade(node, code, caller.address, request)?)
}
