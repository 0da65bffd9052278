//! `POST /api/device`: a copy of a device's tokens in a cookie, which outlasts Safari's clearing of what scripts store.
//!
//! Only this route is sent the cookie, and all it does is hand the tokens back. The cookie authorises nothing.

use axum::{
    Json,
    http::{HeaderMap, header},
    response::IntoResponse,
};
use pegs_protocol::{DeviceSeat, DeviceSeats, DeviceUpdate, Error};

use super::{
    Failure,
    extract::{Body, Caller},
};

const NAME: &str = "pegs_seats";
const MAX_SEATS: usize = 40;
/// Browsers drop a cookie of more than 4,096 bytes, attributes included.
const MAX_BYTES: usize = 3800;
/// 400 days, the most that browsers allow. Each visit renews it.
const ATTRIBUTES: &str = "Path=/api/device; Max-Age=34560000; HttpOnly; SameSite=Strict";

pub(super) async fn seats(
    _: Caller,
    headers: HeaderMap,
    Body(update): Body<DeviceUpdate>,
) -> Result<impl IntoResponse, Failure> {
    let text = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    // A request from another site would come without the cookie, and our answer would then overwrite the cookie.
    // Browsers don't let other sites send this content type, so requiring it prevents that.
    if !text(header::CONTENT_TYPE).any(|kind| kind.starts_with("application/json")) {
        return Err(Error::bad_request("this address takes Content-Type: application/json").into());
    }
    if !update.keep.iter().all(is_plain) {
        return Err(Error::bad_request("keep: a code or a token is 1 to 64 letters and digits").into());
    }
    let mut cookies = text(header::COOKIE).flat_map(|cookies| cookies.split(';'));
    let stored = cookies.find_map(|cookie| cookie.trim().strip_prefix(NAME)?.strip_prefix('=')).unwrap_or_default();
    let stored = stored.split('~').filter_map(|seat| seat.split_once('.'));
    let stored = stored.map(|(code, token)| DeviceSeat { code: code.to_owned(), token: token.to_owned() });

    let (mut seats, mut value) = (Vec::new(), String::new());
    for seat in update.keep.into_iter().chain(stored.filter(is_plain)) {
        let spelt = format!("{}.{}~", seat.code, seat.token);
        let has_room = seats.len() < MAX_SEATS && value.len() + spelt.len() <= MAX_BYTES;
        if has_room && !seats.contains(&seat) && !update.forget.contains(&seat.token) {
            value.push_str(&spelt);
            seats.push(seat);
        }
    }
    let secure = if text(header::ORIGIN).any(|origin| origin.starts_with("https:")) { "; Secure" } else { "" };
    let cookie =
        if seats.is_empty() { "; Path=/api/device; Max-Age=0".to_owned() } else { format!("{value}; {ATTRIBUTES}") };
    Ok(([(header::SET_COOKIE, format!("{NAME}={cookie}{secure}"))], Json(DeviceSeats { seats })))
}

fn is_plain(DeviceSeat { code, token }: &DeviceSeat) -> bool {
    [code, token].iter().all(|text| (1..=64).contains(&text.len()) && text.bytes().all(|it| it.is_ascii_alphanumeric()))
}
