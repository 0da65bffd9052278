//! What `/metrics` reports.

use pegs_protocol::Error;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) tables: Gauge,
    pub(crate) sockets: Gauge,
    pub(crate) moves: Counter,
    pub(crate) hint_searches: Counter,
    pub(crate) games_reread: Counter,
    pub(crate) circles_made: Counter,
    pub(crate) results_stored: Counter,
    pub(crate) results_counted: Counter,
    pub(crate) commit_seconds: Histogram,
    pub(crate) move_seconds: Histogram,
    notifications: Family<[(&'static str, &'static str); 1], Counter>,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let latency = || Histogram::new(exponential_buckets(0.000_125, 2.0, 16));
        let mut this = Self {
            registry: Registry::with_prefix("pegs"),
            tables: Gauge::default(),
            sockets: Gauge::default(),
            moves: Counter::default(),
            hint_searches: Counter::default(),
            games_reread: Counter::default(),
            circles_made: Counter::default(),
            results_stored: Counter::default(),
            results_counted: Counter::default(),
            commit_seconds: latency(),
            move_seconds: latency(),
            notifications: Family::default(),
            refusals: Family::default(),
        };
        let registry = &mut this.registry;
        registry.register("tables", "Tables in memory", this.tables.clone());
        registry.register("sockets", "Open WebSockets", this.sockets.clone());
        registry.register("moves", "Moves stored by this node", this.moves.clone());
        registry.register("hint_searches", "Searches made for hints", this.hint_searches.clone());
        registry.register("games_reread", "Games read anew for a record or a curve", this.games_reread.clone());
        registry.register("circles_made", "Circles made at this node", this.circles_made.clone());
        registry.register("results_stored", "Games that ended here for a circle", this.results_stored.clone());
        registry.register(
            "results_counted",
            "Results read to bring standings up to date",
            this.results_counted.clone(),
        );
        registry.register("commit_seconds", "Time to commit one batch", this.commit_seconds.clone());
        registry.register("move_seconds", "Time from reading an act to sending its diffs", this.move_seconds.clone());
        registry.register("notifications", "Push messages, by outcome", this.notifications.clone());
        registry.register("refusals", "Errors sent to clients, by code", this.refusals.clone());
        this
    }

    pub(crate) fn refused(&self, error: &Error) {
        let code = serde_json::json!(error.code).as_str().unwrap_or_default().to_owned();
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    pub(crate) fn pushed(&self, outcome: &'static str) {
        self.notifications.get_or_create(&[("outcome", outcome)]).inc();
    }

    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a string can't fail");
        text
    }
}
