//! Making a circle, and the ways into one.

use std::sync::Arc;

use axum::{Json, extract::State, http::StatusCode};
use pegs_circle::Circle;
use pegs_protocol::circle::{Admission, Door, MemberClaim, NewCircle, NewDevice, NewLink, NewMember, PrivateLink};
use pegs_table::Token;

use super::{Member, Visitor};
use crate::{
    circles::{CircleEvent, Circles},
    clock,
    http::{
        Failure,
        extract::{Body, Caller, Key},
    },
    limits::Cost,
};

type Admitted = Result<(StatusCode, Json<Admission>), Failure>;

pub(super) async fn create(
    State(circles): State<Arc<Circles>>,
    caller: Caller,
    Key(key): Key,
    Body(asked): Body<NewCircle>,
) -> Admitted {
    let admit = || caller.limits.new_circle(caller.address);
    let admission = match asked.table {
        Some(table) => {
            caller.find(table.as_str()).await?;
            circles.keep_group(table, caller.token, &asked, &key, admit).await?
        }
        None => circles.create(&asked, &key, admit).await?,
    };
    Ok((StatusCode::CREATED, Json(admission)))
}

pub(super) async fn door(it: Visitor) -> Json<Door> {
    Json(it.circle().door(it.caller.token.as_ref(), clock::now()))
}

pub(super) async fn join(it: Visitor, Key(key): Key, Body(asked): Body<NewMember>) -> Admitted {
    it.charge(Cost::NEWCOMER)?;
    let join = |circle: &mut Circle, device| circle.join(&asked.name, device);
    Ok((StatusCode::CREATED, Json(it.circles.admit(it.code(), asked.device.as_deref(), &key, join).await?)))
}

pub(super) async fn claim(it: Visitor, Key(key): Key, Body(asked): Body<MemberClaim>) -> Admitted {
    it.charge(Cost::SEAT_REQUEST)?;
    let (token, mut is_new) = (key.token(it.code()).hash(), false);
    let claim = |circle: &mut Circle, device| {
        is_new = !circle.knows(&token);
        circle.claim(asked.member, device)
    };
    let admission = it.circles.admit(it.code(), asked.device.as_deref(), &key, claim).await?;
    if is_new {
        it.circles.announce(CircleEvent::SomeoneWaits { circle: it.code(), member: admission.member }).await;
    }
    Ok((StatusCode::ACCEPTED, Json(admission)))
}

pub(super) async fn redeem(it: Visitor, Key(key): Key, Body(asked): Body<NewDevice>) -> Admitted {
    it.charge(Cost::SEAT_REQUEST)?;
    Ok((StatusCode::CREATED, Json(it.circles.redeem(it.code(), it.caller.token, asked.device.as_deref(), &key).await?)))
}

pub(super) async fn new_link(
    Member(it, me): Member,
    Body(asked): Body<NewLink>,
) -> Result<(StatusCode, Json<PrivateLink>), Failure> {
    it.charge(Cost::NEWCOMER)?;
    let (pass, member) = (Token::new(&mut rand::rng()), asked.member.unwrap_or(me.member));
    it.circles.change(it.code(), |circle, _| circle.set_link(me.member, member, pass.hash())).await?;
    Ok((StatusCode::CREATED, Json(PrivateLink { pass: pass.reveal() })))
}
