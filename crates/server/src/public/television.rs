//! The featured game. Each answer is made at most once a second, however many visitors ask for it.

use std::{sync::Arc, time::Duration};

use axum::body::Bytes;
use pegs_protocol::{ClientView, Error, Event, FeaturedGame, TableCode};
use pegs_table::{Shown, view};
use tokio::{sync::Mutex, time::Instant};

use super::{PublicLists, exhibition::Exhibition};
use crate::{clock, gzip, live::TableRegistry};

const FRESH_FOR: Duration = Duration::from_secs(1);
/// A round of four seats.
const TURNS_SHOWN: usize = 4;

/// A [`FeaturedGame`] as gzipped JSON.
type Frame = Bytes;

pub(crate) struct Television {
    lists: Arc<PublicLists>,
    tables: Arc<TableRegistry>,
    programme: Mutex<Programme>,
}

/// What can be shown until it is next renewed.
#[derive(Default)]
struct Programme {
    renew_at: Option<Instant>,
    /// The games that can be shown, the most interesting last, each with its frame once somebody has asked for it.
    games: Vec<(TableCode, Option<Frame>)>,
    exhibition: Option<Exhibition>,
    exhibition_frame: Option<Frame>,
}

impl Television {
    pub(crate) fn new(lists: Arc<PublicLists>, tables: Arc<TableRegistry>) -> Arc<Self> {
        Arc::new(Self { lists, tables, programme: Mutex::default() })
    }

    /// The game that is being followed, while it is worth it; otherwise the most interesting one, or the exhibition.
    pub(crate) async fn featured(&self, following: Option<TableCode>) -> Result<Frame, Error> {
        let programme = &mut *self.programme.lock().await;
        if programme.renew_at.is_none_or(|at| at <= Instant::now()) {
            self.renew(programme).await;
        }
        let games = &mut programme.games;
        // Only one is tried for each request, since every visitor waits meanwhile.
        if let Some(at) = games.iter().position(|&(code, _)| Some(code) == following).or(games.len().checked_sub(1)) {
            let (code, frame) = &mut games[at];
            if frame.is_none() {
                *frame = self.live_frame(*code).await;
            }
            match frame.clone() {
                Some(frame) => return Ok(frame),
                None => drop(games.remove(at)),
            }
        }
        if programme.exhibition_frame.is_none() {
            let earlier = programme.exhibition.take();
            let advanced = tokio::task::spawn_blocking(|| Exhibition::at(earlier, clock::now())).await;
            let exhibition = programme.exhibition.insert(advanced.map_err(|_| Error::unavailable())??);
            programme.exhibition_frame = frame(&FeaturedGame {
                exhibition: true,
                view: public_view(exhibition.shown()),
                chances: exhibition.chances().to_vec(),
            });
        }
        programme.exhibition_frame.clone().ok_or_else(Error::unavailable)
    }

    /// While the store is away there is only the exhibition.
    async fn renew(&self, programme: &mut Programme) {
        let activities = self.lists.activities().await.unwrap_or_default();
        let now = clock::now();
        let mut games: Vec<_> =
            activities.iter().filter_map(|(&code, it)| Some((it.interest_at(now)?, code))).collect();
        // The code breaks ties, so that all nodes choose the same game.
        games.sort_by_cached_key(|&(interest, code)| (interest, String::from(code)));
        programme.games = games.into_iter().map(|(_, code)| (code, None)).collect();
        (programme.renew_at, programme.exhibition_frame) = (Some(Instant::now() + FRESH_FOR), None);
    }

    /// None if the table can't be read, or has just been made private.
    async fn live_frame(&self, code: TableCode) -> Option<Frame> {
        let live = self.tables.open(code).ok()?.look().await.ok().filter(|live| live.table.is_listed())?;
        let view = public_view(Shown { table: &live.table, presence: live.presence });
        frame(&FeaturedGame { exhibition: false, view, chances: Vec::new() })
    }
}

/// What the players have typed stays off the front page, but for their names.
fn public_view(shown: Shown<'_>) -> ClientView {
    let mut view = view(shown, None);
    view.chat.clear();
    view.table.requests.clear();
    view.table.call_link = None;
    let turns = view.log.into_iter().filter(|(_, logged)| !matches!(logged.event, Event::Notice(_)));
    view.log = turns.rev().take(TURNS_SHOWN).collect();
    view
}

fn frame(game: &FeaturedGame) -> Option<Frame> {
    gzip::json(game).ok()
}
