//! What the greedy client has stored beforehand, as one address could over some weeks.

use std::{
    sync::Arc,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use reqwest::Method;
use serde_json::{Value, json};

use crate::load::{Circle, LongGame, Names, Seat, Target, sheets, table::patiently};

/// A circle keeps eight replaced tallies for undoing, beside the one in use.
const TALLIES: usize = 9;

pub struct Hoard {
    pub circle: Circle,
    pub names: Names,
    pub tally_bytes: usize,
    pub long_game: Arc<LongGame>,
    /// A game whose review has been made.
    pub(super) reviewed: Arc<LongGame>,
    /// One of the circle's tables, where its organiser is the host.
    pub(super) lobby: Seat,
    /// From the organiser's private link.
    pub(super) pass: String,
}

impl Hoard {
    pub async fn lay_in(
        target: &Target,
        (circle, names): (Circle, Names),
        tally_bytes: usize,
        [long_game, reviewed]: [Arc<LongGame>; 2],
    ) -> anyhow::Result<Self> {
        for played in 1..=TALLIES {
            circle.upload(target, "/tally", sheets::valid(tally_bytes, names, played)).done().await?;
        }
        let tomorrow = SystemTime::now().duration_since(UNIX_EPOCH)? + Duration::from_hours(24);
        circle.act(target, &json!({"type": "configure", "next_night": 1000 * tomorrow.as_secs()})).done().await?;
        let lobby = circle.ask(target, 0, Method::POST, "/tables").json(&json!({"seats": 8})).read().await?;
        let link: Value = circle.ask(target, 0, Method::POST, "/links").json(&json!({})).read().await?;
        patiently(await_review(target, &reviewed)).await?;
        let pass = link["pass"].as_str().unwrap_or_default().to_owned();
        Ok(Self { circle, names, tally_bytes, long_game, reviewed, lobby, pass })
    }
}

async fn await_review(target: &Target, game: &LongGame) -> anyhow::Result<()> {
    while target.ask(Method::GET, &game.path("/games/1/review")).read::<Value>().await?.get("turns").is_none() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    Ok(())
}
