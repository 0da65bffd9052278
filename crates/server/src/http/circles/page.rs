//! A circle's page, and what its buttons do.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::{HeaderMap, StatusCode},
    response::IntoResponse,
};
use pegs_circle::Circle;
use pegs_protocol::{
    Error, ErrorCode, Subscribe,
    circle::{ChangeList, CircleAction, CircleNow, CirclePage},
};
use serde::Deserialize;

use super::{
    caller::{CircleCaller, MaybeUndoing, MemberCaller},
    download::download,
};
use crate::{
    clock,
    config::Config,
    http::{
        Failure,
        extract::{Body, Plain},
        origin,
        push::Subscriber,
    },
    limits::Cost,
    store::TokenScope,
};

#[derive(Deserialize)]
pub(super) struct Reader {
    /// A screen on the wall doesn't show that its member is here.
    #[serde(default)]
    wall: bool,
}

pub(super) async fn page(
    MemberCaller(it, me): MemberCaller,
    Plain(Query(reader)): Plain<Query<Reader>>,
) -> Result<Json<CirclePage>, Failure> {
    Ok(Json(it.circles.page(&it.loaded, me, !reader.wall, &it.caller.payer).await?))
}

pub(super) async fn now(
    MemberCaller(it, me): MemberCaller,
    Plain(Query(reader)): Plain<Query<Reader>>,
) -> Result<Json<CircleNow>, Failure> {
    Ok(Json(it.circles.visit(&it.loaded, me, !reader.wall, &it.caller.payer).await?.0))
}

pub(super) async fn changes(MaybeUndoing(MemberCaller(it, me)): MaybeUndoing) -> Result<Json<ChangeList>, Failure> {
    Ok(Json(it.circle().changes(me, clock::now())?))
}

pub(super) async fn act(
    MaybeUndoing(MemberCaller(it, _)): MaybeUndoing,
    Body(action): Body<CircleAction>,
) -> Result<StatusCode, Failure> {
    it.charge(Cost::SEAT_REQUEST)?;
    it.circles.act(&it.loaded, it.caller.token, &action, &it.caller.payer).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn subscribe(
    MemberCaller(it, _): MemberCaller,
    subscriber: Subscriber,
    Body(asked): Body<Subscribe>,
) -> Result<StatusCode, Failure> {
    subscriber.save(&it.caller, TokenScope::Circle(it.code()), asked).await
}

pub(super) async fn delete(MemberCaller(it, me): MemberCaller) -> Result<StatusCode, Failure> {
    it.circles
        .change(it.code(), &it.caller.payer, move |circle: &mut Circle, _| circle.delete(me, clock::now()))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// It takes no token, since a calendar can't send one.
pub(super) async fn calendar(
    State(config): State<Arc<Config>>,
    it: CircleCaller,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let file = it.circle().calendar(page_address(&config, &headers, &it).as_deref(), clock::now());
    Ok(download("text/calendar", "night.ics", file.ok_or(Error::new(ErrorCode::NotFound, "no game night is set"))?))
}

pub(super) async fn calendar_feed(
    State(config): State<Arc<Config>>,
    it: CircleCaller,
    headers: HeaderMap,
) -> impl IntoResponse {
    let file = it.circle().calendar_feed(page_address(&config, &headers, &it).as_deref(), clock::now());
    download("text/calendar", "calendar.ics", file)
}

fn page_address(config: &Config, headers: &HeaderMap, it: &CircleCaller) -> Option<String> {
    origin::for_links(config, headers).map(|origin| format!("{origin}/c/{}", it.code()))
}
