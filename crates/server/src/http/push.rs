//! The routes for Web Push.

use std::sync::Arc;

use axum::{
    Json,
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, request::Parts},
};
use pegs_protocol::{Error, NudgeInfo, PushInfo, Subscribe, Unsubscribe};

use super::{
    Failure, SharedState,
    extract::{Body, Caller, Plain},
    origin,
};
use crate::{
    clock,
    limits::{Cost, Work},
    notify::{Notification, Push},
    store::{Store, TokenScope},
};

pub(super) async fn info(State(push): State<Arc<Push>>, _: Caller) -> Result<Json<PushInfo>, Failure> {
    Ok(Json(PushInfo { key: push.public_key().await? }))
}

/// Stores a subscription, for the routes of both tables and circles.
pub(super) struct Subscriber {
    push: Arc<Push>,
    store: Store,
    /// The address at which the browser reached this server. Earlier releases send it to the push service as it is
    /// stored, so it is stored as https.
    site: String,
}

impl FromRequestParts<SharedState> for Subscriber {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, SharedState(state): &SharedState) -> Result<Self, Failure> {
        let site = origin::for_links(&state.config, &parts.headers);
        let site = site.ok_or_else(|| Error::bad_request("the request has no Host header"))?;
        Ok(Self { push: state.push.clone(), store: state.store.clone(), site: site.replacen("http://", "https://", 1) })
    }
}

impl Subscriber {
    pub(super) async fn save(
        self,
        caller: &Caller,
        place: TokenScope,
        asked: Subscribe,
    ) -> Result<StatusCode, Failure> {
        let subscription = self.push.check(caller.token.ok_or_else(Error::bad_token)?, asked, self.site)?;
        caller.limits.store(caller.address, Cost::SEAT_REQUEST).and_then(|()| caller.payer.charge(Work::WRITE))?;
        self.store.subscribe(place, &subscription, clock::now()).await?;
        Ok(StatusCode::NO_CONTENT)
    }
}

pub(super) async fn subscribe(
    caller: Caller,
    subscriber: Subscriber,
    Plain(Path(code)): Plain<Path<String>>,
    Body(asked): Body<Subscribe>,
) -> Result<StatusCode, Failure> {
    let (_, preview) = caller.find(&code).await?;
    preview.you.ok_or_else(Error::bad_token)?;
    subscriber.save(&caller, TokenScope::Table(code.parse()?), asked).await
}

/// Only the browser and its push service know an endpoint, so this route needs no token.
pub(super) async fn unsubscribe(
    State(store): State<Store>,
    caller: Caller,
    Body(Unsubscribe { endpoint }): Body<Unsubscribe>,
) -> Result<StatusCode, Failure> {
    caller.payer.charge(Work::WRITE)?;
    // PostgreSQL refuses a text that contains NUL, and no stored endpoint contains one.
    if !endpoint.contains('\0') {
        store.unsubscribe_endpoint(&endpoint).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn nudge(
    State(push): State<Arc<Push>>,
    caller: Caller,
    Plain(Path(code)): Plain<Path<String>>,
) -> Result<Json<NudgeInfo>, Failure> {
    let now = caller.find(&code).await?.0.look().await?;
    let reminder = now.table.nudge(&caller.token.ok_or_else(Error::bad_token)?, &now.presence)?;
    Ok(Json(push.nudge(Notification::of_reminder(&now.table, reminder)).await?))
}
