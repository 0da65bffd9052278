//! The opening handshake, as section 4.2 of RFC 6455 has it.

use axum::{
    Extension, Json,
    extract::Request,
    http::{HeaderMap, HeaderName, Method, StatusCode, Version, header},
    response::{IntoResponse, Response},
};
use data_encoding::BASE64;
use pegs_protocol::{Error, ErrorBody};
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

const VERSION: &str = "13";
const KEY_BYTES: usize = 16;

/// The answer to a request for a WebSocket: 101, or 426 for another version of the protocol.
pub(super) fn answer(request: &Request) -> Result<Response, Error> {
    let headers = request.headers();
    let require = |holds: bool, otherwise: &'static str| holds.then_some(()).ok_or(Error::bad_request(otherwise));
    require(lists(headers, header::UPGRADE, "websocket"), "this address takes a WebSocket")?;
    let is_get = request.method() == Method::GET && request.version() == Version::HTTP_11;
    require(is_get, "a WebSocket opens with a GET in HTTP/1.1")?;
    require(only(headers, header::HOST).is_some(), "a WebSocket needs one Host header")?;
    require(lists(headers, header::CONNECTION, "upgrade"), "a WebSocket needs Connection: Upgrade")?;
    require(headers.contains_key(header::SEC_WEBSOCKET_VERSION), "a WebSocket needs Sec-WebSocket-Version: 13")?;
    if only(headers, header::SEC_WEBSOCKET_VERSION) != Some(VERSION.as_bytes()) {
        let error = Error::bad_request("this server speaks only version 13 of WebSocket");
        let offer = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, VERSION)];
        return Ok(
            (StatusCode::UPGRADE_REQUIRED, offer, Extension(error.clone()), Json(ErrorBody { error })).into_response()
        );
    }
    let key = only(headers, header::SEC_WEBSOCKET_KEY).unwrap_or_default();
    require(is_key(key), "a WebSocket needs one Sec-WebSocket-Key of 16 bytes in base64")?;

    let accept = derive_accept_key(key);
    let headers =
        [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_ACCEPT, &accept)];
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers).into_response())
}

/// The RFC's own example of a key has stray bits after its last byte, so those are let through.
fn is_key(key: &[u8]) -> bool {
    let mut lenient = BASE64.specification();
    lenient.check_trailing_bits = false;
    key.len() == BASE64.encode_len(KEY_BYTES)
        && lenient.encoding().is_ok_and(|base64| base64.decode(key).is_ok_and(|key| key.len() == KEY_BYTES))
}

/// The value of a header that is there exactly once.
fn only(headers: &HeaderMap, name: HeaderName) -> Option<&[u8]> {
    let mut values = headers.get_all(name).into_iter();
    values.next().filter(|_| values.next().is_none()).map(|value| value.as_bytes())
}

/// Whether a header's comma-separated items, on any of its lines, include this one.
fn lists(headers: &HeaderMap, name: HeaderName, item: &str) -> bool {
    let mut items = headers.get_all(name).into_iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    items.any(|it| it.trim_ascii().eq_ignore_ascii_case(item.as_bytes()))
}
