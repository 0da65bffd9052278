//! A circle's tally in detail: pairs, the history, the chart, the files to download, and the one to upload.

use axum::{
    Extension, Json,
    extract::{Query, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use pegs_circle::{Circle, MAX_TALLY_BYTES, Separator, Standings, Totals};
use pegs_protocol::{
    Error, MemberId, Reason,
    circle::{
        Chart, CirclePermission, GameList, Ladder, PairList, SeasonList, Tally, TallyColumns, TallyReading,
        TallyRefusal,
    },
};
use serde::Deserialize;

use super::{caller::MemberCaller, download::download};
use crate::{
    clock,
    http::{
        Failure,
        extract::{Plain, read_body},
    },
    limits::{Cost, Work},
};

#[derive(Deserialize)]
pub(super) struct Filter {
    member: Option<u64>,
    period: Option<Period>,
    before: Option<u64>,
    #[serde(default)]
    separator: Separator,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Period {
    All,
    Year,
}

type Asked = Plain<Query<Filter>>;
type Chosen = Plain<Query<TallyColumns>>;

pub(super) async fn pairs(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Json<PairList>, Failure> {
    let this_year = (asked.period == Some(Period::Year)).then(clock::now);
    let pairs = move |circle: &Circle, sums: &_| circle.pairs(sums, asked.member.map(MemberId), this_year);
    Ok(Json(it.circles.with_standings(&it.loaded, &it.caller.payer, pairs).await?))
}

pub(super) async fn games(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Json<GameList>, Failure> {
    Ok(Json(it.circles.history(&it.loaded, asked.before, &it.caller.payer).await?))
}

pub(super) async fn chart(MemberCaller(it, _): MemberCaller) -> Result<Json<Chart>, Failure> {
    Ok(Json(it.circles.with_standings(&it.loaded, &it.caller.payer, Circle::chart).await?))
}

pub(super) async fn seasons(MemberCaller(it, _): MemberCaller) -> Result<Json<SeasonList>, Failure> {
    Ok(Json(it.circles.with_standings(&it.loaded, &it.caller.payer, Circle::seasons).await?))
}

pub(super) async fn ladder(MemberCaller(it, _): MemberCaller) -> Result<Json<Ladder>, Failure> {
    Ok(Json(it.circles.with_standings(&it.loaded, &it.caller.payer, Circle::ladder).await?))
}

pub(super) async fn seasons_file(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Response, Failure> {
    let write = move |circle: &Circle, seasons: &_| circle.seasons_csv(seasons, asked.separator);
    let file = it.circles.with_standings(&it.loaded, &it.caller.payer, write).await?;
    Ok(download("text/csv", "seasons.csv", file).into_response())
}

pub(super) async fn ladder_file(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Response, Failure> {
    let write = move |circle: &Circle, ratings: &_| circle.ladder_csv(ratings, asked.separator);
    let file = it.circles.with_standings(&it.loaded, &it.caller.payer, write).await?;
    Ok(download("text/csv", "ladder.csv", file).into_response())
}

pub(super) async fn night_file(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Response, Failure> {
    let (circle, work) = (it.loaded.circle.clone(), Work::json(it.loaded.bytes));
    let file = it.caller.payer.run(work, move || circle.night_csv(asked.separator)).await?;
    Ok(download("text/csv", "night.csv", file).into_response())
}

pub(super) async fn standings_file(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Response, Failure> {
    let write = move |circle: &Circle, totals: &_| circle.standings_csv(totals, asked.separator, clock::now());
    let file = it.circles.with_standings(&it.loaded, &it.caller.payer, write).await?;
    Ok(download("text/csv", "standings.csv", file).into_response())
}

pub(super) async fn history_file(
    MemberCaller(it, _): MemberCaller,
    Plain(Query(asked)): Asked,
) -> Result<Response, Failure> {
    let file = it.circles.history_file(&it.loaded, asked.separator, &it.caller.payer).await?;
    Ok(download("text/csv", "history.csv", file).into_response())
}

pub(super) async fn kept(MemberCaller(it, _): MemberCaller) -> Json<Tally> {
    Json(it.circle().tally())
}

pub(super) async fn preview(
    member: MemberCaller,
    Plain(Query(columns)): Chosen,
    request: Request,
) -> Result<Json<TallyReading>, Failure> {
    Ok(Json(read_upload(&member, columns, request).await?))
}

pub(super) async fn replace(
    member: MemberCaller,
    Plain(Query(columns)): Chosen,
    request: Request,
) -> Result<Response, Failure> {
    let (reading, MemberCaller(it, me)) = (read_upload(&member, columns, request).await?, member);
    let read = reading.clone();
    let replace = move |circle: &mut Circle, _| circle.replace_tally(me, &read, clock::now());
    match it.circles.change(it.code(), &it.caller.payer, replace).await {
        Err(error) if error.is(Reason::BadTally) => {
            let refusal = TallyRefusal { error: error.clone(), problems: reading.problems };
            Ok((StatusCode::BAD_REQUEST, Extension(error), Json(refusal)).into_response())
        }
        replaced => Ok(replaced.map(|()| Json(reading).into_response())?),
    }
}

async fn read_upload(
    MemberCaller(it, me): &MemberCaller,
    columns: TallyColumns,
    request: Request,
) -> Result<TallyReading, Error> {
    it.circle().allows(*me, CirclePermission::Organise, clock::now())?;
    let file = read_body(request, MAX_TALLY_BYTES).await.map_err(|error| {
        let message = format!("a tally file has at most {MAX_TALLY_BYTES} bytes").into();
        if error.is(Reason::TooLarge) { Error { message, ..error } } else { error }
    })?;
    it.charge(Cost::of_tally(file.len()))?;
    let (circle, work) = (it.loaded.circle.clone(), Work::tally(file.len()) + Work::json(it.loaded.bytes));
    let totals =
        it.circles.with_standings(&it.loaded, &it.caller.payer, |_, totals: &Standings<Totals>| totals.clone()).await?;
    it.caller.payer.run(work, move || circle.read_tally_with(&file, columns, &totals)).await
}
