//! Reading requests. Unlike axum's own extractors, these refuse with our JSON error.

use std::{net::IpAddr, sync::Arc};

use axum::{
    body::{Bytes, to_bytes},
    extract::{FromRequest, FromRequestParts, Request},
    http::{HeaderMap, header, request::Parts},
};
use encoding_rs::UTF_8;
use pegs_protocol::{Error, MAX_MESSAGE_BYTES, Reason, parse_json};
use pegs_table::{IdempotencyKey, TokenHash};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::{Failure, SharedState};
use crate::{
    limits::{Address, CLIENT_TIMEOUT, Limits},
    live::TableRegistry,
    work::Payer,
};

/// The other end of a request's connection, which the listener attaches.
#[derive(Clone, Copy)]
pub(super) struct PeerIp(pub(super) IpAddr);

/// Who is asking. Extracting it counts the request against their address.
pub(super) struct Caller {
    pub(super) address: Address,
    pub(super) token: Option<TokenHash>,
    pub(super) limits: Arc<Limits>,
    pub(super) payer: Payer,
    pub(super) tables: Arc<TableRegistry>,
}

impl FromRequestParts<SharedState> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, SharedState(state): &SharedState) -> Result<Self, Failure> {
        let PeerIp(peer) = *parts.extensions.get().ok_or_else(|| Error::bad_request("the request has no sender"))?;
        let address = Address::of_request(peer, &parts.headers, &state.config.trusted_proxies);
        state.limits.request(address)?;
        Ok(Self {
            address,
            token: bearer(&parts.headers).map(TokenHash::of),
            limits: state.limits.clone(),
            payer: state.work.payer(address),
            tables: state.tables.clone(),
        })
    }
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}

pub(super) async fn read_body(request: Request, max_bytes: usize) -> Result<Bytes, Error> {
    let bytes = timeout(CLIENT_TIMEOUT, to_bytes(request.into_body(), max_bytes)).await;
    bytes.map_err(|_| Error::from(Reason::TooSlow))?.map_err(|_| Error::from(Reason::TooLarge))
}

/// The request's `Idempotency-Key`, or else a fresh one.
pub(super) struct Key(pub(super) IdempotencyKey);

impl<S: Sync> FromRequestParts<S> for Key {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        Ok(Self(match parts.headers.get("idempotency-key") {
            Some(key) => key.to_str().map_err(|_| Error::from(Reason::BadKey))?.parse()?,
            None => IdempotencyKey::random(&mut rand::rng()),
        }))
    }
}

/// A JSON object. The `Content-Type` is not checked: no cookie authorises anything, so another site's form gains
/// nothing.
pub(super) struct Body<T>(pub(super) T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let bytes = read_body(request, MAX_MESSAGE_BYTES).await?;
        let (text, _, is_malformed) = UTF_8.decode(&bytes);
        if is_malformed {
            return Err(Error::bad_request("the body is not UTF-8").into());
        }
        let json = text.as_bytes();
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err(Error::bad_request("the body must be a JSON object").into());
        }
        // Parsed as a `Value` first to enforce the limit on nesting, which `T` ignores inside a field that it skips.
        parse_json::<serde_json::Value>(json)?;
        Ok(Self(parse_json(json)?))
    }
}

/// One of axum's own extractors, with its rejection turned into our JSON error.
pub(super) struct Plain<T>(pub(super) T);

impl<S: Send + Sync, T: FromRequestParts<S, Rejection: ToString>> FromRequestParts<S> for Plain<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let extracted = T::from_request_parts(parts, state).await;
        extracted.map(Self).map_err(|rejection| Error::bad_request(rejection.to_string()).into())
    }
}
