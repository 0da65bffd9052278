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
}

/// One of the HTML files, with the addresses of this build's files filled in.
pub(super) fn template(config: &Config, path: &str) -> Result<String, Error> {
    let (page, _) = file(config, path, false)?;
    Ok(String::from_utf8_lossy(&page).replace("{{assets}}", "/assets/{{build}}").replace("{{build}}", WEB_BUILD))
}

/// Its address names no build, because a messenger may fetch it long after it read the page.
pub(super) async fn preview_picture(State(config): State<Arc<Config>>) -> Result<Response, Failure> {
    let (picture, _) = file(&config, "preview.png", false)?;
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
    let encodings = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let (content, is_gzip) = file(&config, &path, encodings.contains("gzip"))?;
    let headers = [
        (header::CONTENT_TYPE, content_type(&path)),
        (header::CACHE_CONTROL, if lasts { "max-age=31536000, immutable" } else { "no-store" }),
        (header::VARY, "accept-encoding"),
    ];
    Ok((headers, AppendHeaders(is_gzip.then_some((header::CONTENT_ENCODING, "gzip"))), content).into_response())
}

/// A file's content, and whether that is compressed.
fn file(config: &Config, path: &str, takes_gzip: bool) -> Result<(Cow<'static, [u8]>, bool), Error> {
    let found = match &config.web_dir {
        None => ASSETS
            .iter()
            .find(|asset| asset.path == path)
            .map(|asset| (Cow::Borrowed(if takes_gzip { asset.gzip } else { asset.plain }), takes_gzip)),
        Some(folder) => {
            let is_inside = std::path::Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            is_inside.then(|| std::fs::read(folder.join(path)).ok()).flatten().map(|content| (content.into(), false))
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
