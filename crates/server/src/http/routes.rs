//! Which handler answers each address.

use std::sync::Arc;

use axum::{
    Router,
    http::StatusCode,
    middleware,
    routing::{get, post},
};
use pegs_protocol::Error;
use tokio::net::TcpListener;

use super::{
    AppState, Failure, SharedState, app, assets, circles, device, failure, listener, pages, public, push, records,
    reviews, service, tables,
};

pub(crate) async fn serve(listener: TcpListener, state: AppState) {
    let (config, limits, metrics) = (state.config.clone(), state.limits.clone(), state.metrics.clone());
    listener::accept(listener, router(SharedState(Arc::new(state))), &config.trusted_proxies, &limits, &metrics).await;
}

fn router(state: SharedState) -> Router {
    Router::new()
        .route("/api/tables", get(public::list).post(tables::create))
        .route("/api/tables/{code}", get(tables::preview))
        .route("/api/tables/{code}/join", post(tables::join))
        .route("/api/tables/{code}/requests", post(tables::ask_for_seat))
        .route("/api/tables/{code}/claims", post(tables::claim))
        .route("/api/tables/{code}/games/{n}", get(records::record))
        .route("/api/tables/{code}/games/{n}/review", get(reviews::review))
        .route("/api/tables/{code}/games/{n}/practice", post(reviews::practice))
        .route("/api/tables/{code}/games/{n}/comparison", post(reviews::comparison))
        .route("/api/tables/{code}/ws", get(tables::socket))
        .route("/api/tables/{code}/reports", post(public::report))
        .route("/api/play", post(public::play))
        .route("/api/tv", get(public::featured))
        .merge(circles::routes())
        .route("/api/tables/{code}/subscriptions", post(push::subscribe))
        .route("/api/tables/{code}/nudge", post(push::nudge))
        .route("/api/push", get(push::info))
        .route("/api/push/unsubscribe", post(push::unsubscribe))
        .route("/api/config", get(service::config))
        .route("/api/sheets", post(service::read_sheet))
        .route("/api/device", post(device::seats))
        .route("/api/qr", post(service::qr_code))
        .route("/", get(pages::front_page))
        .route("/rules", get(pages::rules_page))
        .route("/tv", get(pages::tv_page))
        .route("/t/{code}", get(pages::table_page))
        .route("/t/{code}/", get(pages::table_page))
        .route("/c/{code}", get(pages::circle_page))
        .route("/c/{code}/", get(pages::circle_page))
        .route("/assets/{build}/{*path}", get(assets::asset))
        .route("/preview.png", get(assets::preview_picture))
        .route("/manifest.webmanifest", get(app::manifest))
        .route("/service-worker.js", get(app::service_worker))
        .route("/icons/{name}", get(app::icon))
        .route("/healthz", get(service::health))
        .route("/readyz", get(service::readiness))
        .route("/metrics", get(service::metrics))
        .fallback(pages::unknown_address)
        .method_not_allowed_fallback(async || {
            Failure(StatusCode::METHOD_NOT_ALLOWED, Error::bad_request("this address doesn't take that method"))
        })
        .layer(middleware::from_fn_with_state(state.clone(), pages::explain_failure))
        .layer(middleware::map_response_with_state(state.clone(), failure::finish))
        .with_state(state)
}
