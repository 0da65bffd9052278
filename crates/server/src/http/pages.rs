//! What a browser gets when it opens an address: the page, a way to it, or a page that leads home.

use std::sync::Arc;

use axum::{
    extract::{Path, Request, State},
    http::{HeaderMap, Method, StatusCode, Uri, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use pegs_protocol::{Error, ErrorCode, TableCode, TableInfo};
use percent_encoding::percent_decode_str;

use super::{
    Failure, assets,
    circles::CircleCaller,
    extract::{Caller, Plain},
    lookup::without_punctuation,
    origin,
};
use crate::{
    config::Config,
    site::{self, Details, Preloads},
};

pub(super) async fn front_page(State(config): State<Arc<Config>>, headers: HeaderMap) -> Result<Response, Failure> {
    page(&config, &headers, "index.html", Preloads { first: &["main", "home"], next: &[] }, None)
}

pub(super) async fn tv_page(State(config): State<Arc<Config>>, headers: HeaderMap) -> Result<Response, Failure> {
    page(&config, &headers, "index.html", Preloads { first: &["main", "tv", "table"], next: &[] }, None)
}

pub(super) async fn rules_page(State(config): State<Arc<Config>>, headers: HeaderMap) -> Result<Response, Failure> {
    page(&config, &headers, "index.html", Preloads { first: &["main", "rules"], next: &[] }, None)
}

/// The page, whatever the status: it explains a wrong code, and lets in a player whose address has guessed too much.
pub(super) async fn table_page(
    State(config): State<Arc<Config>>,
    caller: Result<Caller, Failure>,
    Plain(Path(code)): Plain<Path<String>>,
    headers: HeaderMap,
) -> Result<(StatusCode, Response), Failure> {
    let found = async { Ok::<_, Failure>(caller?.find(without_punctuation(&code)).await?) };
    let (status, table) = match found.await {
        Ok((_, found)) => (StatusCode::OK, Some(found.table)),
        Err(Failure(status, _)) => (status, None),
    };
    // Only the browser knows whether it has a seat. If it has none, it will need the table's screen next.
    let preloads = Preloads { first: &["main", "landing"], next: &["table", "lobby"] };
    Ok((status, page(&config, &headers, "index.html", preloads, table.as_ref().and_then(inviter))?))
}

fn inviter(table: &TableInfo) -> Option<&str> {
    Some(&table.seats.get(&table.away_host.or(table.host)?)?.name)
}

/// The page, whatever the status, as for a table.
pub(super) async fn circle_page(
    State(config): State<Arc<Config>>,
    visitor: Result<CircleCaller, Failure>,
    headers: HeaderMap,
) -> Result<(StatusCode, Response), Failure> {
    let status = visitor.map_or_else(|Failure(status, _)| status, |_| StatusCode::OK);
    Ok((status, page(&config, &headers, "index.html", Preloads { first: &["main", "circle"], next: &[] }, None)?))
}

/// Sends a table's or a circle's link that was typed or copied loosely to its proper address. No table is looked up, so this tells
/// a guesser nothing.
pub(super) async fn unknown_address(method: Method, uri: Uri) -> Result<Redirect, Failure> {
    let path = match uri.path().split('/').filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
        _ if ![Method::GET, Method::HEAD].contains(&method) => None,
        ["t" | "T", code, ..] => Some(format!("/t/{code}")),
        ["c" | "C", code, ..] => Some(format!("/c/{code}")),
        [name] if name.eq_ignore_ascii_case("tv") => Some("/tv".to_owned()),
        [code] => {
            let typed = percent_decode_str(code).decode_utf8_lossy();
            without_punctuation(&typed).parse::<TableCode>().ok().map(|code| format!("/t/{code}"))
        }
        _ => None,
    };
    let path = path.ok_or_else(|| Error::new(ErrorCode::NotFound, "there is nothing at this address"))?;
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Ok(Redirect::temporary(&format!("{path}{query}")))
}

/// Replaces a JSON error with a page, for a browser that asked for one outside the API.
pub(super) async fn explain_failure(State(config): State<Arc<Config>>, request: Request, next: Next) -> Response {
    let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if !accepted.contains("text/html") || request.uri().path().starts_with("/api/") {
        return next.run(request).await;
    }
    let headers = request.headers().clone();
    let response = next.run(request).await;
    if response.extensions().get::<Error>().is_none() {
        return response;
    }
    match page(&config, &headers, "error.html", Preloads::default(), None) {
        Ok(page) => (response.status(), response.extensions().clone(), page).into_response(),
        Err(_) => response,
    }
}

/// The reader's languages. Many messengers fetch a link's preview from the sender's device, and so name the sender's.
pub(super) fn languages(request: &HeaderMap) -> &str {
    request.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn page(
    config: &Config,
    request: &HeaderMap,
    file: &str,
    preloads: Preloads,
    inviter: Option<&str>,
) -> Result<Response, Failure> {
    let origin = origin::for_links(config, request).unwrap_or_default();
    let details = Details { languages: languages(request), origin: &origin, inviter, preloads };
    let page = site::render(assets::site(config), file, &details)?;
    let policies = [
        (header::CONTENT_SECURITY_POLICY, security_policy(request)),
        (header::REFERRER_POLICY, "no-referrer".to_owned()),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
    ];
    // Its list of modules makes it long, and packs well.
    Ok((policies, assets::packed(request, "text/html; charset=utf-8", page)).into_response())
}

fn security_policy(request: &HeaderMap) -> String {
    // Older WebKit doesn't count WebSockets as 'self'. A policy has no way to name an IPv6 address.
    let host = origin::host(request).filter(|host| !host.contains(['[', ']']));
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; manifest-src 'self'; \
         font-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
}
