//! A circle's tables, and its members' way to a seat.

use std::sync::Arc;

use axum::{
    Json,
    extract::{FromRequestParts, Path},
    http::{HeaderMap, StatusCode, request::Parts},
};
use pegs_circle::SignedIn;
use pegs_protocol::{
    Error, JoinTable, SeatAsked, SeatGiven, SeatRequest, TableCreated, TableInfo,
    circle::{CircleCode, MakeTeams, NewCircleTable, SitDown},
};
use pegs_table::{CircleInput, Table, TokenHash};

use super::caller::MemberCaller;
use crate::{
    circles::{Circles, SeatApplicant, seat_of},
    http::{
        Failure, SharedState,
        extract::{Body, Caller, Key, Plain, bearer},
    },
    limits::Cost,
};

fn applicant(caller: &Caller, circle: CircleCode, me: SignedIn, secret: Option<&str>) -> SeatApplicant {
    SeatApplicant {
        circle,
        me,
        secret: secret.unwrap_or_default().to_owned(),
        address: caller.address,
        payer: caller.payer.clone(),
        limits: caller.limits.clone(),
    }
}

pub(super) async fn sit(
    MemberCaller(it, me): MemberCaller,
    headers: HeaderMap,
    Body(asked): Body<SitDown>,
) -> Result<Json<TableCreated>, Failure> {
    it.charge(Cost::SEAT_REQUEST)?;
    Ok(Json(it.circles.sit(&applicant(&it.caller, it.code(), me, bearer(&headers)), asked.table).await?))
}

pub(super) async fn regroup(MemberCaller(it, me): MemberCaller) -> Result<StatusCode, Failure> {
    it.charge(Cost::SEAT_REQUEST)?;
    it.circles.regroup(&applicant(&it.caller, it.code(), me, None)).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn open_table(
    MemberCaller(it, me): MemberCaller,
    Key(key): Key,
    headers: HeaderMap,
    Body(asked): Body<NewCircleTable>,
) -> Result<(StatusCode, Json<TableCreated>), Failure> {
    Ok((
        StatusCode::CREATED,
        Json(it.circles.open_table(&applicant(&it.caller, it.code(), me, bearer(&headers)), &asked, &key).await?),
    ))
}

pub(super) async fn make_teams(
    MemberCaller(it, me): MemberCaller,
    Plain(Path((_, table))): Plain<Path<(String, String)>>,
    Body(asked): Body<MakeTeams>,
) -> Result<StatusCode, Failure> {
    it.charge(Cost::NEWCOMER)?;
    it.circles.make_teams(&it.loaded, me.member, table.parse()?, asked.teams, &it.caller.payer).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Someone at a table's own routes, who may be showing a token of its circle. Anyone else comes as a guest.
pub(in crate::http) struct AtTable {
    circles: Arc<Circles>,
    secret: Option<String>,
}

impl FromRequestParts<SharedState> for AtTable {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        Ok(Self { circles: state.0.circles.clone(), secret: bearer(&parts.headers).map(str::to_owned) })
    }
}

impl AtTable {
    /// Seats the caller as a member of the table's circle. None if they are a guest.
    pub(in crate::http) async fn join(
        self,
        caller: &Caller,
        table: &TableInfo,
        asked: &JoinTable,
    ) -> Result<Option<SeatGiven>, Error> {
        let Some((applicant, table)) = self.member(caller, table).await? else { return Ok(None) };
        let (table, token) =
            self.circles.arrive(&applicant, &table, |who| CircleInput::Join(who, asked.clone())).await?;
        seat_of(&table, token).map(|TableCreated { token, seat, .. }| Some(SeatGiven { token, seat }))
    }

    /// Asks for a seat as a member of the table's circle. None if the caller is a guest.
    pub(in crate::http) async fn ask(
        self,
        caller: &Caller,
        table: &TableInfo,
        asked: &SeatRequest,
    ) -> Result<Option<SeatAsked>, Error> {
        let Some((applicant, table)) = self.member(caller, table).await? else { return Ok(None) };
        let (table, token) =
            self.circles.arrive(&applicant, &table, |who| CircleInput::AskForSeat(who, asked.clone())).await?;
        let request = table.admitted_at(&token.hash()).ok_or_else(Error::bad_token)?;
        Ok(Some(SeatAsked { token: token.reveal(), request }))
    }

    async fn member(&self, caller: &Caller, table: &TableInfo) -> Result<Option<(SeatApplicant, Table)>, Error> {
        let Some(secret) = self.secret.clone().filter(|_| table.in_circle.is_some()) else { return Ok(None) };
        let table = self.circles.look(table.code).await?.table;
        let Some(circle) = table.circle() else { return Ok(None) };
        let me = self.circles.find(circle).await?.and_then(|it| it.circle.device_with(&TokenHash::of(&secret)));
        Ok(me.map(|me| (applicant(caller, circle, me, Some(&secret)), table)))
    }
}
