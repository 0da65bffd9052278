//! The featured game. Each answer is made at most once a second, however many visitors ask for it.

use std::{collections::HashMap, time::Duration};

use axum::body::Bytes;
use pegs_protocol::{Error, Event, FeaturedGame, TableCode};
use pegs_table::{Shown, view};
use tokio::time::Instant;

use super::{PublicPlay, exhibition::Exhibition};
use crate::{clock, gzip};

const FRESH_FOR: Duration = Duration::from_secs(1);
/// A round of four seats.
const TURNS_SHOWN: usize = 4;

/// A [`FeaturedGame`] as gzipped JSON.
type Frame = Bytes;

#[derive(Default)]
pub(super) struct Television {
    renew_at: Option<Instant>,
    /// The games that can be shown, each with its frame once somebody has asked for it.
    games: HashMap<TableCode, Option<Frame>>,
    best: Option<TableCode>,
    exhibition: Option<Exhibition>,
    exhibition_frame: Option<Frame>,
}

impl PublicPlay {
    /// The game that is being followed, while it is worth it; otherwise the most interesting one, or the exhibition.
    pub(crate) async fn featured(&self, following: Option<TableCode>) -> Result<Frame, Error> {
        let television = &mut *self.television.lock().await;
        if television.renew_at.is_none_or(|at| at <= Instant::now()) {
            self.renew(television).await;
        }
        let code = following.filter(|code| television.games.contains_key(code)).or(television.best);
        if let Some((code, frame)) = code.and_then(|code| Some((code, television.games.get_mut(&code)?))) {
            if frame.is_none() {
                *frame = self.live_frame(code).await;
            }
            match frame.clone() {
                Some(frame) => return Ok(frame),
                None => drop(television.games.remove(&code)),
            }
        }
        if television.exhibition_frame.is_none() {
            let earlier = television.exhibition.take();
            let advanced = tokio::task::spawn_blocking(|| Exhibition::at(earlier, clock::now())).await;
            let exhibition = television.exhibition.insert(advanced.map_err(|_| Error::unavailable())??);
            television.exhibition_frame = frame(exhibition.shown(), true);
        }
        television.exhibition_frame.clone().ok_or_else(Error::unavailable)
    }

    /// While the store is away there is only the exhibition.
    async fn renew(&self, television: &mut Television) {
        let activities = self.activities().await.unwrap_or_default();
        let games = activities.iter().filter_map(|(&code, activity)| Some((code, activity.interest?)));
        television.games = games.clone().map(|(code, _)| (code, None)).collect();
        // Nodes agree on a tie, too.
        television.best = games.max_by_key(|&(code, interest)| (interest, String::from(code))).map(|(code, _)| code);
        (television.renew_at, television.exhibition_frame) = (Some(Instant::now() + FRESH_FOR), None);
    }

    /// None if the table can't be read, or has just been made private.
    async fn live_frame(&self, code: TableCode) -> Option<Frame> {
        let live = self.tables.open(code).ok()?.look().await.ok()?;
        frame(Shown { table: &live.table, presence: live.presence }, false).filter(|_| live.table.is_listed())
    }
}

/// What the players have typed stays off the front page, but for their names.
fn frame(shown: Shown<'_>, exhibition: bool) -> Option<Frame> {
    let mut view = view(shown, None);
    view.chat.clear();
    view.table.requests.clear();
    view.table.call_link = None;
    let turns = view.log.into_iter().filter(|(_, logged)| !matches!(logged.event, Event::Notice(_)));
    view.log = turns.rev().take(TURNS_SHOWN).collect();
    gzip::compress(&serde_json::to_vec(&FeaturedGame { exhibition, view }).ok()?).ok()
}
