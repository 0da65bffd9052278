//! Which handler answers each of a circle's addresses.

use axum::{
    Router,
    routing::{get, post},
};

use super::{entry, night, page, seats, tally};
use crate::http::SharedState;

pub(in crate::http) fn routes() -> Router<SharedState> {
    let circle = Router::new()
        .route("/", get(page::page).delete(page::delete))
        .route("/now", get(page::now))
        .route("/actions", post(page::act))
        .route("/changes", get(page::changes))
        .route("/night.ics", get(page::calendar))
        .route("/calendar.ics", get(page::calendar_feed))
        .route("/door", get(entry::door))
        .route("/members", post(entry::join))
        .route("/claims", post(entry::claim).delete(entry::withdraw))
        .route("/devices", post(entry::redeem))
        .route("/links", post(entry::new_link))
        .route("/subscriptions", post(page::subscribe))
        .route("/sit", post(seats::sit))
        .route("/regroup", post(seats::regroup))
        .route("/tables", post(seats::open_table))
        .route("/tables/{table}/teams", post(seats::make_teams))
        .route("/results", post(night::record))
        .route("/night", get(night::page).post(night::open))
        .route("/night/check-in", post(night::check_in))
        .route("/night/rounds", post(night::start_round))
        .route("/night/knockout", get(night::knockout))
        .route("/night/next", get(night::next_pairings))
        .route("/night/actions", post(night::act))
        .route("/seasons", get(tally::seasons))
        .route("/ladder", get(tally::ladder))
        .route("/pairs", get(tally::pairs))
        .route("/games", get(tally::games))
        .route("/chart", get(tally::chart))
        .route("/standings.csv", get(tally::standings_file))
        .route("/history.csv", get(tally::history_file))
        .route("/seasons.csv", get(tally::seasons_file))
        .route("/ladder.csv", get(tally::ladder_file))
        .route("/night.csv", get(tally::night_file))
        .route("/tally", get(tally::kept).post(tally::replace))
        .route("/tally/preview", post(tally::preview));
    Router::new().route("/api/circles", post(entry::create)).nest("/api/circles/{code}", circle)
}
