//! The web client, embedded by `build.rs`.
//!
//! The page is never cached, and names its files by the hash of them all. They are cached for good, and an upgrade
//! can't leave a browser with a stale one.

use std::{borrow::Cow, path::Component, sync::Arc};

use axum::{
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, Html, IntoResponse, Response},
};
use pegs_protocol::{Error, ErrorCode};

use super::{
    Failure,
    extract::{Caller, Plain},
};
use crate::config::Config;

pub(crate) const WEB_BUILD: &str = env!("WEB_BUILD");

const ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

struct Asset {
    path: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
}

pub(super) async fn front_page(State(config): State<Arc<Config>>, headers: HeaderMap) -> Result<Response, Failure> {
    let (page, _) = file(&config, "index.html", false)?;
    let page =
        String::from_utf8_lossy(&page).replace("{{assets}}", "/assets/{{build}}").replace("{{build}}", WEB_BUILD);
    let policies = [
        (header::CONTENT_SECURITY_POLICY, security_policy(&headers)),
        (header::REFERRER_POLICY, "no-referrer".to_owned()),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
    ];
    Ok((policies, Html(page)).into_response())
}

/// The page, whatever the status: it explains a wrong code, and lets in a player whose address has guessed too much.
pub(super) async fn table_page(
    State(config): State<Arc<Config>>,
    caller: Result<Caller, Failure>,
    Plain(Path(code)): Plain<Path<String>>,
    headers: HeaderMap,
) -> Result<(StatusCode, Response), Failure> {
    let found = async { Ok::<_, Failure>(caller?.find(&code).await?) };
    let status = found.await.map_or_else(|Failure(status, _)| status, |_| StatusCode::OK);
    Ok((status, front_page(State(config), headers).await?))
}

pub(super) async fn asset(
    State(config): State<Arc<Config>>,
    Plain(Path((build, path))): Plain<Path<(String, String)>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let encodings = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let (content, is_gzip) = file(&config, &path, encodings.contains("gzip"))?;
    // In a rolling upgrade another release's page may ask; what it gets here must not stick.
    let lasts = build == WEB_BUILD && config.web_dir.is_none();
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

fn security_policy(request: &HeaderMap) -> String {
    // Safari before 15.4 doesn't count WebSockets as 'self'.
    let is_plain = |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
    let host = request.get(header::HOST).and_then(|host| host.to_str().ok()).filter(is_plain);
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; \
         connect-src 'self'{sockets}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
}
