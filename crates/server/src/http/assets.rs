//! The routes for the page's files.
//!
//! The page itself is never cached, and the addresses of its files contain a hash of them all. So the files are
//! cached for good, and an upgrade can't leave a browser with a stale one.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use pegs_protocol::{Error, ErrorCode};

use super::{Failure, extract::Plain};
use crate::{
    config::Config,
    gzip,
    site::{BUILD, Content, Site},
};

pub(super) fn site(config: &Config) -> Site<'_> {
    Site::new(config.web_dir.as_deref())
}

/// Whether a request's `Accept-Encoding` names this one.
pub(super) fn takes(request: &HeaderMap, encoding: &str) -> bool {
    let listed = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    listed.split(',').any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        name.trim() == encoding && weight.trim().strip_prefix("q=").and_then(|it| it.parse().ok()) != Some(0.0)
    })
}

/// An answer that is made for each request, compressed if the request accepts that.
pub(super) fn packed(request: &HeaderMap, media_type: &'static str, body: String) -> Response {
    let headers = [(header::CONTENT_TYPE, media_type), (header::VARY, "accept-encoding")];
    match takes(request, "gzip").then(|| gzip::compress(body.as_bytes()).ok()).flatten() {
        Some(packed) => (headers, [(header::CONTENT_ENCODING, "gzip")], packed).into_response(),
        None => (headers, body).into_response(),
    }
}

/// Its address names no build, because a messenger may fetch it long after it read the page.
pub(super) async fn preview_picture(State(config): State<Arc<Config>>) -> Result<Response, Failure> {
    picture(&config, "preview.png")
}

/// A PNG file, for an address that names no build.
pub(super) fn picture(config: &Config, path: &str) -> Result<Response, Failure> {
    let picture = site(config).file(path, |_| false)?.bytes;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=86400")], picture).into_response())
}

pub(super) async fn asset(
    State(config): State<Arc<Config>>,
    Plain(Path((build, path))): Plain<Path<(String, String)>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let lasts = config.web_dir.is_none();
    // During an upgrade, a page of another release may ask. This release's scripts would not fit the ones that it has.
    if lasts && build != BUILD {
        return Err(Error::new(ErrorCode::NotFound, "this file is of another release; reload the page").into());
    }
    let Content { bytes, encoding } = site(&config).file(&path, |encoding| takes(&headers, encoding))?;
    let headers = [
        (header::CONTENT_TYPE, content_type(&path)),
        (header::CACHE_CONTROL, if lasts { "max-age=31536000, immutable" } else { "no-store" }),
        (header::VARY, "accept-encoding"),
    ];
    Ok((headers, AppendHeaders(encoding.map(|name| (header::CONTENT_ENCODING, name))), bytes).into_response())
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "text/plain",
    }
}
