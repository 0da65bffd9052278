//! Extractors that find the circle in a request's path, and say who is asking.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, RawPathParams},
    http::request::Parts,
};
use pegs_circle::{Circle, SignedIn};
use pegs_protocol::{Error, circle::CircleCode};

use crate::{
    circles::{Circles, Loaded, no_such_circle},
    http::{
        Failure, SharedState,
        extract::{Caller, Plain},
        lookup::without_punctuation,
    },
    limits::{Cost, Work},
};

/// Anyone who has a circle's code, which is looked up within the limit on guessing.
pub(in crate::http) struct CircleCaller {
    pub(super) caller: Caller,
    pub(super) circles: Arc<Circles>,
    pub(super) loaded: Loaded,
}

impl CircleCaller {
    pub(super) fn circle(&self) -> &Circle {
        &self.loaded.circle
    }

    pub(super) fn code(&self) -> CircleCode {
        self.circle().code()
    }

    pub(super) fn charge(&self, cost: Cost) -> Result<(), Error> {
        self.caller.limits.store(self.caller.address, cost)
    }

    /// With `may_be_deleted`, a deleted circle is found too, but only for one of its organisers.
    async fn find(parts: &mut Parts, state: &SharedState, may_be_deleted: bool) -> Result<Self, Failure> {
        let (caller, circles) = (Caller::from_request_parts(parts, state).await?, state.0.circles.clone());
        let Plain(path) = Plain::<RawPathParams>::from_request_parts(parts, state).await?;
        let code = path.iter().next().map_or("", |(_, code)| without_punctuation(code));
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

    fn signed_in(self) -> Result<MemberCaller, Failure> {
        let me = self.circle().sign_in(self.caller.token.as_ref())?;
        Ok(MemberCaller(self, me))
    }
}

impl FromRequestParts<SharedState> for CircleCaller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        Self::find(parts, state, false).await
    }
}

/// A caller who shows a member's token.
pub(super) struct MemberCaller(pub(super) CircleCaller, pub(super) SignedIn);

impl FromRequestParts<SharedState> for MemberCaller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        CircleCaller::find(parts, state, false).await?.signed_in()
    }
}

/// A member. If the circle has been deleted they must be an organiser, who may undo the deletion.
pub(super) struct MaybeUndoing(pub(super) MemberCaller);

impl FromRequestParts<SharedState> for MaybeUndoing {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &SharedState) -> Result<Self, Failure> {
        CircleCaller::find(parts, state, true).await?.signed_in().map(Self)
    }
}
