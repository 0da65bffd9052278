//! The web client, embedded by `build.rs`.
//!
//! The page is never cached, and names its files by the hash of them all. They are cached for good, and an upgrade
//! can't leave a browser with a stale one.

use std::{borrow::Cow, path::Component, sync::Arc};

use axum::{
    extract::{Path, State},
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use pegs_protocol::{Error, ErrorCode};

use super::{Failure, extract::Plain};
use crate::config::Config;

pub(crate) const WEB_BUILD: &str = env!("WEB_BUILD");

const ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

struct Asset {
    path: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
    brotli: &'static [u8],
}

/// A file's content, and its `Content-Encoding` if it is compressed.
type Content = (Cow<'static, [u8]>, Option<&'static str>);

impl Asset {
    /// The smallest form that the request takes. Browsers take Brotli only over HTTPS and from their own machine.
    fn content(&self, request: &HeaderMap) -> Content {
        let mut compressed = [("br", self.brotli), ("gzip", self.gzip)].into_iter();
        let taken = compressed.find(|(encoding, _)| takes(request, encoding));
        taken.map_or((self.plain.into(), None), |(encoding, bytes)| (bytes.into(), Some(encoding)))
    }
}

/// Whether a request's `Accept-Encoding` names this one.
pub(super) fn takes(request: &HeaderMap, encoding: &str) -> bool {
    let listed = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    listed.split(',').any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        name.trim() == encoding && weight.trim().strip_prefix("q=").and_then(|it| it.parse().ok()) != Some(0.0)
    })
}

/// One of the HTML files, with the addresses of this build's files filled in.
pub(super) fn template(config: &Config, path: &str) -> Result<String, Error> {
    let (page, _) = file(config, path, &HeaderMap::new())?;
    Ok(String::from_utf8_lossy(&page).replace("{{assets}}", "/assets/{{build}}").replace("{{build}}", WEB_BUILD))
}

/// Its address names no build, because a messenger may fetch it long after it read the page.
pub(super) async fn preview_picture(State(config): State<Arc<Config>>) -> Result<Response, Failure> {
    picture(&config, "preview.png")
}

/// A PNG file, for an address that names no build.
pub(super) fn picture(config: &Config, path: &str) -> Result<Response, Failure> {
    let (picture, _) = file(config, path, &HeaderMap::new())?;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=86400")], picture).into_response())
}

pub(super) async fn asset(
    State(config): State<Arc<Config>>,
    Plain(Path((build, path))): Plain<Path<(String, String)>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let lasts = config.web_dir.is_none();
    // In an upgrade another release's page may ask, and this one's scripts would not fit those it has.
    if lasts && build != WEB_BUILD {
        return Err(Error::new(ErrorCode::NotFound, "this file is of another release; reload the page").into());
    }
    let (content, encoding) = file(&config, &path, &headers)?;
    let headers = [
        (header::CONTENT_TYPE, content_type(&path)),
        (header::CACHE_CONTROL, if lasts { "max-age=31536000, immutable" } else { "no-store" }),
        (header::VARY, "accept-encoding"),
    ];
    Ok((headers, AppendHeaders(encoding.map(|name| (header::CONTENT_ENCODING, name))), content).into_response())
}

fn file(config: &Config, path: &str, request: &HeaderMap) -> Result<Content, Error> {
    let found = match &config.web_dir {
        None => ASSETS.iter().find(|asset| asset.path == path).map(|asset| asset.content(request)),
        Some(folder) => {
            let is_inside = std::path::Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            is_inside.then(|| std::fs::read(folder.join(path)).ok()).flatten().map(|content| (content.into(), None))
        }
    };
    found.ok_or_else(|| Error::new(ErrorCode::NotFound, "there is no such file"))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "text/plain",
    }
}
