//! The routes for visitors without a link, and for reports.

use std::{str::FromStr, sync::Arc};

use axum::{
    Json,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode},
    response::Response,
};
use pegs_protocol::{NewReport, PlayNow, PublicTables, Status, TableCreated};
use serde::Deserialize;

use super::{
    Failure,
    extract::{Body, Caller, Key, Plain},
};
use crate::{
    clock,
    limits::{Cost, Work},
    public::{Matchmaker, PublicLists, Television},
    store::{Cursor, Store},
};

#[derive(Deserialize)]
pub(super) struct ListQuery {
    status: Option<Status>,
    #[serde(default)]
    active: bool,
    after: Option<String>,
}

pub(super) async fn list(
    State(lists): State<Arc<PublicLists>>,
    _: Caller,
    Plain(Query(query)): Plain<Query<ListQuery>>,
) -> Result<Json<PublicTables>, Failure> {
    let after = query.after.as_deref().map(Cursor::from_str).transpose()?.unwrap_or_default();
    Ok(Json(lists.list(query.status, query.active, &after).await?))
}

pub(super) async fn play(
    State(matchmaker): State<Arc<Matchmaker>>,
    Caller { address, limits, payer, .. }: Caller,
    Key(key): Key,
    Body(asked): Body<PlayNow>,
) -> Result<Json<TableCreated>, Failure> {
    limits.store(address, Cost::NEWCOMER).and_then(|()| payer.charge(Work::WRITE))?;
    // A table that starts by itself has nobody else to charge for its game.
    let admit_table = || limits.new_table(address).and_then(|()| limits.store(address, Cost::GAME));
    Ok(Json(matchmaker.play(&asked, &key, address, admit_table).await?))
}

#[derive(Deserialize)]
pub(super) struct FeaturedQuery {
    following: Option<String>,
}

pub(super) async fn featured(
    State(television): State<Arc<Television>>,
    caller: Caller,
    Plain(Query(query)): Plain<Query<FeaturedQuery>>,
    request: HeaderMap,
) -> Result<Response, Failure> {
    let frame = television.featured(query.following.and_then(|code| code.parse().ok())).await?;
    caller.compressed_json(frame, &request).await
}

pub(super) async fn report(
    State(store): State<Store>,
    caller: Caller,
    Plain(Path(code)): Plain<Path<String>>,
    Body(report): Body<NewReport>,
) -> Result<StatusCode, Failure> {
    let (handle, _) = caller.find(&code).await?;
    caller.limits.store(caller.address, Cost::REPORT).and_then(|()| caller.payer.charge(Work::WRITE))?;
    let table = handle.look().await?.table;
    store.add_report(table.code(), &table.reported(&report)?, clock::now()).await?;
    tracing::info!(table = %table.code(), "something was reported; `pegs reports` lists it");
    Ok(StatusCode::NO_CONTENT)
}
