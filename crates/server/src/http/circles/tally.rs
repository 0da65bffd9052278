//! A circle's tally in detail: pairs, the history, the chart, the files to download, and the one to upload.

use axum::{
    Extension, Json,
    extract::{Query, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use pegs_circle::{Circle, MAX_TALLY_BYTES, Separator};
use pegs_protocol::{
    Error, MemberId, Reason,
    circle::{Chart, GameList, PairList, Tally, TallyReading, TallyRefusal},
};
use serde::Deserialize;

use super::{Member, download};
use crate::{
    clock,
    http::{
        Failure,
        extract::{Plain, read_body},
    },
    limits::Cost,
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

pub(super) async fn pairs(Member(it, _): Member, Plain(Query(asked)): Asked) -> Result<Json<PairList>, Failure> {
    let this_year = (asked.period == Some(Period::Year)).then(clock::now);
    Ok(Json(it.circle().pairs(&it.circles.standings(&it.loaded).await?, asked.member.map(MemberId), this_year)))
}

pub(super) async fn games(Member(it, _): Member, Plain(Query(asked)): Asked) -> Result<Json<GameList>, Failure> {
    Ok(Json(it.circles.history(&it.loaded, asked.before).await?))
}

pub(super) async fn chart(Member(it, _): Member) -> Result<Json<Chart>, Failure> {
    Ok(Json(it.circle().chart(&it.circles.standings(&it.loaded).await?)))
}

pub(super) async fn standings_file(Member(it, _): Member, Plain(Query(asked)): Asked) -> Result<Response, Failure> {
    let file = it.circle().standings_csv(&it.circles.standings(&it.loaded).await?, asked.separator, clock::now());
    Ok(download("text/csv", "standings.csv", file).into_response())
}

pub(super) async fn history_file(Member(it, _): Member, Plain(Query(asked)): Asked) -> Result<Response, Failure> {
    Ok(download("text/csv", "history.csv", it.circles.history_file(&it.loaded, asked.separator).await?).into_response())
}

pub(super) async fn kept(Member(it, _): Member) -> Json<Tally> {
    Json(it.circle().tally())
}

pub(super) async fn preview(member: Member, request: Request) -> Result<Json<TallyReading>, Failure> {
    let file = upload(&member, request).await?;
    Ok(Json(member.0.circle().read_tally(&file)))
}

pub(super) async fn replace(member: Member, request: Request) -> Result<Response, Failure> {
    let (file, Member(it, me)) = (upload(&member, request).await?, member);
    let mut problems = Vec::new();
    let keep = |circle: &mut Circle, _| {
        let reading = circle.read_tally(&file);
        problems.clone_from(&reading.problems);
        circle.keep_tally(me.member, &reading).map(|()| reading)
    };
    match it.circles.change(it.code(), keep).await {
        Err(error) if error.is(Reason::BadTally) => {
            Ok((StatusCode::BAD_REQUEST, Extension(error.clone()), Json(TallyRefusal { error, problems }))
                .into_response())
        }
        kept => Ok(Json(kept?).into_response()),
    }
}

/// A preview stores nothing, but is charged alike, which bounds the work of reading files.
async fn upload(Member(it, me): &Member, request: Request) -> Result<axum::body::Bytes, Error> {
    it.circle().as_organiser(me.member)?;
    let file = read_body(request, MAX_TALLY_BYTES).await.map_err(|error| {
        let message = format!("a tally file has at most {MAX_TALLY_BYTES} bytes").into();
        if error.is(Reason::TooLarge) { Error { message, ..error } } else { error }
    })?;
    it.charge(Cost::of_tally(file.len())).map(|()| file)
}
