//! Making a circle, and the ways into one.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use pegs_circle::Circle;
use pegs_protocol::{
    Error,
    circle::{Admission, Door, MemberClaim, NewCircle, NewDevice, NewLink, NewMember, PrivateLink},
};
use pegs_table::{IdempotencyKey, Token};

use super::caller::{CircleCaller, MemberCaller};
use crate::{
    circles::{Applicant, CircleEvent, Circles},
    clock,
    http::{
        Failure,
        extract::{Body, Caller, Key},
    },
    limits::Cost,
};

type Admitted = Result<(StatusCode, Json<Admission>), Failure>;

fn applicant<'a>(
    caller: &Caller,
    key: &'a IdempotencyKey,
    label: &'a Option<String>,
    browser: &'a Option<String>,
) -> Applicant<'a> {
    Applicant {
        key,
        label: label.as_deref(),
        browser: browser.as_deref(),
        address: caller.address,
        payer: caller.payer.clone(),
    }
}

pub(super) async fn create(
    State(circles): State<Arc<Circles>>,
    caller: Caller,
    Key(key): Key,
    Body(asked): Body<NewCircle>,
) -> Admitted {
    let admit = || caller.limits.new_circle(caller.address);
    let who = applicant(&caller, &key, &asked.device, &asked.browser);
    let admission = match asked.table {
        Some(table) => {
            caller.find(table.as_str()).await?;
            circles.keep_group(table, caller.token.ok_or_else(Error::bad_token)?, &asked, &who, admit).await?
        }
        None => circles.create(&asked, &who, admit).await?,
    };
    Ok((StatusCode::CREATED, Json(admission)))
}

pub(super) async fn door(it: CircleCaller) -> Json<Door> {
    Json(it.circle().door(it.caller.token.as_ref(), clock::now()))
}

pub(super) async fn join(it: CircleCaller, Key(key): Key, Body(asked): Body<NewMember>) -> Admitted {
    it.charge(Cost::NEWCOMER)?;
    let name = asked.name.clone();
    let join = move |circle: &mut Circle, device| circle.join(&name, device);
    let who = applicant(&it.caller, &key, &asked.device, &asked.browser);
    Ok((StatusCode::CREATED, Json(it.circles.admit(it.code(), &who, join).await?)))
}

pub(super) async fn claim(it: CircleCaller, Key(key): Key, Body(asked): Body<MemberClaim>) -> Admitted {
    it.charge(Cost::SEAT_REQUEST)?;
    let token = key.token(it.code()).hash();
    let (is_new, member) = (!it.circle().knows(&token), asked.member);
    let claim = move |circle: &mut Circle, device| circle.claim(member, device);
    let who = applicant(&it.caller, &key, &asked.device, &asked.browser);
    let admission = it.circles.admit(it.code(), &who, claim).await?;
    if is_new {
        it.circles.announce(it.code(), CircleEvent::SomeoneWaits(token), admission.member).await;
    }
    Ok((StatusCode::ACCEPTED, Json(admission)))
}

pub(super) async fn withdraw(it: CircleCaller) -> Result<StatusCode, Failure> {
    let token = it.caller.token.ok_or_else(Error::bad_token)?;
    let withdraw = move |circle: &mut Circle, _| {
        circle.withdraw(&token);
        Ok(())
    };
    it.circles.change(it.code(), &it.caller.payer, withdraw).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn redeem(it: CircleCaller, Key(key): Key, Body(asked): Body<NewDevice>) -> Admitted {
    it.charge(Cost::SEAT_REQUEST)?;
    let who = applicant(&it.caller, &key, &asked.device, &asked.browser);
    Ok((StatusCode::CREATED, Json(it.circles.redeem(it.circle(), it.caller.token, &who).await?)))
}

pub(super) async fn new_link(
    MemberCaller(it, me): MemberCaller,
    Body(asked): Body<NewLink>,
) -> Result<(StatusCode, Json<PrivateLink>), Failure> {
    it.charge(Cost::NEWCOMER)?;
    let (pass, member) = (Token::new(&mut rand::rng()), asked.member.unwrap_or(me.member));
    let hash = pass.hash();
    let make = move |circle: &mut Circle, _| circle.make_link(me, member, hash, clock::now());
    it.circles.change(it.code(), &it.caller.payer, make).await?;
    Ok((StatusCode::CREATED, Json(PrivateLink { pass: pass.reveal() })))
}
