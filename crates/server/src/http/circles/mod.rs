//! The routes under `/api/circles`.

mod entry;
mod seats;
mod tally;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{FromRequestParts, RawPathParams, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::IntoResponse,
    routing::{get, post},
};
use pegs_circle::{Circle, SignedIn};
use pegs_protocol::{
    Error, ErrorCode, Subscribe,
    circle::{CircleAction, CircleCode, CircleNow, CirclePage},
};

pub(super) use self::seats::AtTable;
use super::{
    Failure, SharedState,
    extract::{Body, Caller, Plain},
    origin,
    push::Subscriber,
};
use crate::{
    circles::{Circles, Loaded, no_such_circle},
    clock,
    config::Config,
    limits::Cost,
    store::Place,
};

pub(super) fn routes() -> Router<SharedState> {
    let circle = Router::new()
        .route("/", get(page).delete(delete))
        .route("/now", get(now))
        .route("/actions", post(act))
        .route("/night.ics", get(calendar))
        .route("/door", get(entry::door))
        .route("/members", post(entry::join))
        .route("/claims", post(entry::claim))
        .route("/devices", post(entry::redeem))
        .route("/links", post(entry::new_link))
        .route("/subscriptions", post(subscribe))
        .route("/sit", post(seats::sit))
        .route("/tables", post(seats::open_table))
        .route("/tables/{table}/teams", post(seats::make_teams))
        .route("/pairs", get(tally::pairs))
        .route("/games", get(tally::games))
        .route("/chart", get(tally::chart))
        .route("/standings.csv", get(tally::standings_file))
        .route("/history.csv", get(tally::history_file))
        .route("/tally", get(tally::kept).post(tally::replace))
        .route("/tally/preview", post(tally::preview));
    Router::new().route("/api/circles", post(entry::create)).nest("/api/circles/{code}", circle)
}

/// Anyone who has a circle's code, which is looked up within the limit on guessing.
pub(super) struct Visitor {
    caller: Caller,
    circles: Arc<Circles>,
    loaded: Loaded,
}

impl Visitor {
    const fn circle(&self) -> &Circle {
        &self.loaded.circle
    }

    const fn code(&self) -> CircleCode {
        self.circle().code()
    }

    fn charge(&self, cost: Cost) -> Result<(), Error> {
        self.caller.limits.store(self.caller.address, cost)
    }
}

impl FromRequestParts<SharedState> for Visitor {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        let (caller, circles) = (Caller::from_request_parts(parts, state).await?, state.0.circles.clone());
        let Plain(path) = Plain::<RawPathParams>::from_request_parts(parts, state).await?;
        let code = path.iter().next().map_or("", |(_, code)| super::pages::without_punctuation(code));
        let find = async { circles.load(code.parse().map_err(|_| no_such_circle())?).await };
        let loaded =
            caller.look_up(find, |it: &Loaded| caller.token.is_some_and(|token| it.circle.knows(&token))).await?;
        Ok(Self { caller, circles, loaded })
    }
}

/// A visitor who shows a member's token.
struct Member(Visitor, SignedIn);

impl FromRequestParts<SharedState> for Member {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        let visitor = Visitor::from_request_parts(parts, state).await?;
        let me = visitor.circle().sign_in(visitor.caller.token.as_ref())?;
        Ok(Self(visitor, me))
    }
}

async fn page(Member(it, me): Member) -> Result<Json<CirclePage>, Failure> {
    Ok(Json(it.circles.page(&it.loaded, me).await?))
}

async fn now(Member(it, me): Member) -> Result<Json<CircleNow>, Failure> {
    Ok(Json(it.circles.visit(&it.loaded, me).await?.0))
}

async fn act(Member(it, _): Member, Body(action): Body<CircleAction>) -> Result<StatusCode, Failure> {
    it.charge(Cost::SEAT_REQUEST)?;
    it.circles.act(it.code(), it.caller.token, &action).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn subscribe(
    Member(it, _): Member,
    subscriber: Subscriber,
    Body(asked): Body<Subscribe>,
) -> Result<StatusCode, Failure> {
    subscriber.save(&it.caller, Place::Circle(it.code()), asked).await
}

async fn delete(Member(it, me): Member) -> Result<StatusCode, Failure> {
    it.circle().as_organiser(me.member)?;
    it.circles.delete(it.code()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// It takes no token, since a calendar can't send one.
async fn calendar(
    State(config): State<Arc<Config>>,
    it: Visitor,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let page = origin::for_links(&config, &headers).map(|origin| format!("{origin}/c/{}", it.code()));
    let file = it.circle().calendar(page.as_deref(), clock::now());
    Ok(download("text/calendar", "night.ics", file.ok_or(Error::new(ErrorCode::NotFound, "no game night is set"))?))
}

fn download<File: IntoResponse>(media_type: &str, name: &str, file: File) -> impl IntoResponse + use<File> {
    let headers = [
        (header::CONTENT_TYPE, format!("{media_type}; charset=utf-8")),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, file)
}
