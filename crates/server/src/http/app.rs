//! What makes the page an app on a home screen. These addresses name no build, because a device keeps them for good.

use std::sync::Arc;

use axum::{
    extract::{Path, Query, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;

use super::{Failure, assets, extract::Plain, pages};
use crate::{
    config::Config,
    site::{self, Details},
};

#[derive(Deserialize)]
pub(super) struct AddedAt {
    /// The page's path when the app is added.
    #[serde(default)]
    at: String,
}

/// Its `start_url` names the table or circle, for an app that starts with nothing of the browser's storage.
pub(super) async fn manifest(
    State(config): State<Arc<Config>>,
    Plain(Query(AddedAt { at })): Plain<Query<AddedAt>>,
) -> Result<Response, Failure> {
    let is_plain = |code: &str| (1..=32).contains(&code.len()) && code.bytes().all(|it| it.is_ascii_alphanumeric());
    let is_place = ["/t/", "/c/"].iter().any(|prefix| at.strip_prefix(prefix).is_some_and(is_plain));
    let manifest = assets::site(&config).text("manifest.webmanifest")?;
    let manifest = manifest.replace("{{place}}", if is_place { &at } else { "/" });
    Ok(([(header::CONTENT_TYPE, "application/manifest+json")], manifest).into_response())
}

/// At the root, so that it may serve every address. It carries the page that it shows offline.
pub(super) async fn service_worker(State(config): State<Arc<Config>>, headers: HeaderMap) -> Result<Response, Failure> {
    let site = assets::site(&config);
    let details = Details { languages: pages::languages(&headers), ..Details::default() };
    let offline_page = serde_json::Value::from(site::render(site, "offline.html", &details)?);
    let script = site.text("service-worker.js")?.replace("'{{offline_page}}'", &offline_page.to_string());
    Ok(([(header::CONTENT_TYPE, "text/javascript"), (header::CACHE_CONTROL, "no-cache")], script).into_response())
}

pub(super) async fn icon(
    State(config): State<Arc<Config>>,
    Plain(Path(name)): Plain<Path<String>>,
) -> Result<Response, Failure> {
    assets::picture(&config, &format!("icons/{name}"))
}
