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
    circle::{ChangeList, CircleAction, CircleCode, CircleNow, CirclePage},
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
    limits::{Cost, Work},
    store::Place,
};

pub(super) fn routes() -> Router<SharedState> {
    let circle = Router::new()
        .route("/", get(page).delete(delete))
        .route("/now", get(now))
        .route("/actions", post(act))
        .route("/changes", get(changes))
        .route("/night.ics", get(calendar))
        .route("/door", get(entry::door))
        .route("/members", post(entry::join))
        .route("/claims", post(entry::claim).delete(entry::withdraw))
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
    fn circle(&self) -> &Circle {
        &self.loaded.circle
    }

    fn code(&self) -> CircleCode {
        self.circle().code()
    }

    fn charge(&self, cost: Cost) -> Result<(), Error> {
        self.caller.limits.store(self.caller.address, cost)
    }

    /// A deleted circle is found only if it `may_be_deleted`, and by one of its organisers.
    async fn find(parts: &mut Parts, state: &SharedState, may_be_deleted: bool) -> Result<Self, Failure> {
        let (caller, circles) = (Caller::from_request_parts(parts, state).await?, state.0.circles.clone());
        let Plain(path) = Plain::<RawPathParams>::from_request_parts(parts, state).await?;
        let code = path.iter().next().map_or("", |(_, code)| super::pages::without_punctuation(code));
        let organises = |circle: &Circle| {
            circle.sign_in(caller.token.as_ref()).and_then(|me| circle.as_organiser(me.member)).is_ok()
        };
        let find = async {
            let found = circles.find_even_if_deleted(code.parse().map_err(|_| no_such_circle())?).await?;
            found
                .filter(|it| !it.circle.is_deleted() || may_be_deleted && organises(&it.circle))
                .ok_or_else(no_such_circle)
        };
        let loaded =
            caller.look_up(find, |it: &Loaded| caller.token.is_some_and(|token| it.circle.knows(&token))).await?;
        caller.payer.charge(Work::scan(loaded.bytes))?;
        Ok(Self { caller, circles, loaded })
    }

    fn signed_in(self) -> Result<Member, Failure> {
        let me = self.circle().sign_in(self.caller.token.as_ref())?;
        Ok(Member(self, me))
    }
}

impl FromRequestParts<SharedState> for Visitor {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        Self::find(parts, state, false).await
    }
}

/// A visitor who shows a member's token.
struct Member(Visitor, SignedIn);

impl FromRequestParts<SharedState> for Member {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        Visitor::find(parts, state, false).await?.signed_in()
    }
}

/// A member, or an organiser of a deleted circle, who may undo that.
struct MaybeUndoing(Member);

impl FromRequestParts<SharedState> for MaybeUndoing {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        Visitor::find(parts, state, true).await?.signed_in().map(Self)
    }
}

async fn page(Member(it, me): Member) -> Result<Json<CirclePage>, Failure> {
    Ok(Json(it.circles.page(&it.loaded, me, &it.caller.payer).await?))
}

async fn now(Member(it, me): Member) -> Result<Json<CircleNow>, Failure> {
    Ok(Json(it.circles.visit(&it.loaded, me, &it.caller.payer).await?.0))
}

async fn changes(MaybeUndoing(Member(it, me)): MaybeUndoing) -> Result<Json<ChangeList>, Failure> {
    Ok(Json(it.circle().changes(me, clock::now())?))
}

async fn act(
    MaybeUndoing(Member(it, _)): MaybeUndoing,
    Body(action): Body<CircleAction>,
) -> Result<StatusCode, Failure> {
    it.charge(Cost::SEAT_REQUEST)?;
    it.circles.act(&it.loaded, it.caller.token, &action, &it.caller.payer).await?;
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
    it.circles
        .change(it.code(), &it.caller.payer, move |circle: &mut Circle, _| circle.delete(me, clock::now()))
        .await?;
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
