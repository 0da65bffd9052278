//! The HTTP request that carries one message to a push service (RFC 8030).

use std::ops::Range;

use axum::http::{HeaderValue, Request, header};
use data_encoding::BASE64URL_NOPAD;
use http_body_util::Full;
use hyper::body::Bytes;
use sha2::{Digest, Sha256};
use web_push_native::WebPushBuilder;

use super::{notification::Notification, subscription::Subscription};

/// Where the header of the encrypted body gives the record size (RFC 8188).
const RECORD_SIZE_FIELD: Range<usize> = 16..20;
/// A message is one sentence, so its record is far smaller than this.
const RECORD_SIZE: u32 = 4096;
/// In base64url these are 32 characters, the most that a topic may have.
const TOPIC_BYTES: usize = 24;

pub(super) fn build(
    notification: &Notification,
    to: &Subscription,
    authorization: String,
) -> anyhow::Result<Request<Full<Bytes>>> {
    let builder = WebPushBuilder::new(to.endpoint.uri.clone(), to.public_key, to.auth);
    let builder = builder.with_valid_duration(notification.subject.lifetime());
    let mut request = builder.build(notification.message(&to.language, &to.stored)?)?;
    // The library gives the record's exact size, but RFC 8291 requires a larger one. The field is not encrypted.
    request.body_mut()[RECORD_SIZE_FIELD].copy_from_slice(&RECORD_SIZE.to_be_bytes());

    let headers = request.headers_mut();
    headers.insert(header::AUTHORIZATION, authorization.try_into()?);
    headers.insert("topic", topic(notification, to).try_into()?);
    // A phone that is saving its battery holds back messages of any lower urgency.
    headers.insert("urgency", HeaderValue::from_static("high"));
    Ok(request.map(Full::from))
}

/// A message replaces an earlier one with the same topic that the service has not yet delivered.
///
/// The token stands for the table or circle, whose code is short enough to be guessed from a hash.
/// The endpoint keeps the service from seeing that two browsers belong to one person.
fn topic(notification: &Notification, to: &Subscription) -> String {
    let parts = [&to.stored.token, &to.stored.endpoint, notification.subject.topic()];
    BASE64URL_NOPAD.encode(&Sha256::digest(parts.join("\n"))[..TOPIC_BYTES])
}
