//! A club night, and games on wooden boards.

use axum::{Json, http::StatusCode};
use pegs_circle::Circle;
use pegs_protocol::circle::{CheckIn, NewNight, NewResult, NewRound, NightAction, NightPage, Round};

use super::caller::MemberCaller;
use crate::{
    clock,
    http::{
        Failure,
        extract::{Body, Key},
    },
    limits::{Cost, Work},
};

type Created<T> = Result<(StatusCode, Json<T>), Failure>;

pub(super) async fn page(MemberCaller(it, me): MemberCaller) -> Result<Json<NightPage>, Failure> {
    Ok(Json(it.circles.night(&it.loaded, me, &it.caller.payer).await?))
}

pub(super) async fn knockout(MemberCaller(it, me): MemberCaller) -> Result<Json<NightPage>, Failure> {
    let (circle, work) = (it.loaded.circle.clone(), Work::json(it.loaded.bytes));
    Ok(Json(it.caller.payer.run(work, move || circle.knockout_page(me, clock::now())).await??))
}

pub(super) async fn next_pairings(MemberCaller(it, _): MemberCaller) -> Result<Json<Round>, Failure> {
    Ok(Json(it.circles.next_pairings(&it.loaded, &it.caller.payer).await?))
}

pub(super) async fn open(
    MemberCaller(it, me): MemberCaller,
    Key(key): Key,
    Body(asked): Body<NewNight>,
) -> Created<NightPage> {
    it.charge(Cost::NEWCOMER)?;
    let key = key.token(it.code()).hash();
    let open = move |circle: &mut Circle, _| circle.open_night(me, &asked, key, clock::now());
    it.circles.change(it.code(), &it.caller.payer, open).await?;
    let night = it.circles.night(&it.circles.load(it.code()).await?, me, &it.caller.payer).await?;
    Ok((StatusCode::CREATED, Json(night)))
}

pub(super) async fn check_in(
    MemberCaller(it, me): MemberCaller,
    Body(asked): Body<CheckIn>,
) -> Result<StatusCode, Failure> {
    it.charge(Cost::SEAT_REQUEST)?;
    let check_in = move |circle: &mut Circle, _| circle.check_in(me, &asked, clock::now());
    it.circles.change(it.code(), &it.caller.payer, check_in).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn start_round(
    MemberCaller(it, me): MemberCaller,
    Key(key): Key,
    Body(asked): Body<NewRound>,
) -> Created<Round> {
    it.charge(Cost::of_round(it.circle().members().len()))?;
    // Its tables deal by themselves, so their games are charged here.
    let (limits, address) = (it.caller.limits.clone(), it.caller.address);
    let admit = move |tables: usize| limits.store(address, Cost::of_games(tables));
    let round = it.circles.start_round(&it.loaded, (me, asked, &key), &it.caller.payer, admit).await?;
    Ok((StatusCode::CREATED, Json(round)))
}

pub(super) async fn act(
    MemberCaller(it, me): MemberCaller,
    Body(action): Body<NightAction>,
) -> Result<StatusCode, Failure> {
    it.charge(if matches!(action, NightAction::Wooden { on: false, .. }) { Cost::GAME } else { Cost::SEAT_REQUEST })?;
    it.circles.act_at_night(&it.loaded, me, action, &it.caller.payer).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn record(
    MemberCaller(it, me): MemberCaller,
    Key(key): Key,
    Body(asked): Body<NewResult>,
) -> Created<NewResult> {
    it.charge(Cost::NEWCOMER)?;
    it.circles.record(&it.loaded, (me, asked.clone(), &key), &it.caller.payer).await?;
    Ok((StatusCode::CREATED, Json(asked)))
}
