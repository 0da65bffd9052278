//! The HTTP routes.

mod assets;
mod extract;
mod failure;
mod listener;
mod lookup;
mod service;
mod tables;

use std::sync::Arc;

use axum::{
    Router,
    http::StatusCode,
    middleware,
    routing::{get, post},
};
use pegs_protocol::{Error, ErrorCode};

use self::failure::Failure;
pub(crate) use self::{assets::WEB_BUILD, listener::serve};
use crate::node::Node;

fn router(node: Arc<Node>) -> Router {
    Router::new()
        .route("/api/tables", get(tables::list).post(tables::create))
        .route("/api/tables/{code}", get(tables::preview))
        .route("/api/tables/{code}/join", post(tables::join))
        .route("/api/tables/{code}/requests", post(tables::ask_for_seat))
        .route("/api/tables/{code}/games/{n}", get(tables::record))
        .route("/api/tables/{code}/ws", get(tables::socket))
        .route("/api/config", get(service::config))
        .route("/api/qr", post(service::qr_code))
        .route("/", get(assets::front_page))
        .route("/t/{code}", get(assets::table_page))
        .route("/t/{code}/", get(assets::table_page))
        .route("/assets/{build}/{*path}", get(assets::asset))
        .route("/healthz", get(service::health))
        .route("/readyz", get(service::readiness))
        .route("/metrics", get(service::metrics))
        .fallback(async || Failure::from(Error::new(ErrorCode::NotFound, "there is nothing at this address")))
        .method_not_allowed_fallback(async || {
            Failure(StatusCode::METHOD_NOT_ALLOWED, Error::bad_request("this address doesn't take that method"))
        })
        .layer(middleware::map_response_with_state(node.clone(), failure::finish))
        .with_state(node)
}
