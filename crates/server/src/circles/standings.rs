//! What is read of a circle: its page, its standings and its history.

use std::ops::RangeInclusive;

use pegs_circle::{Counter, GAMES_FOR_TEAMS, GameResult, HistoryFile, Separator, SignedIn, Standings, Visit};
use pegs_protocol::{
    Error,
    circle::{CircleNow, CirclePage, GameList, ReplayAddress},
};

use super::{Circles, Loaded};
use crate::clock::{self, Millis};

/// How many results are read at a time.
const BATCH: u64 = 500;
const HISTORY_PAGE: u64 = 30;
/// How many of the latest games the history's file holds.
const GAMES_IN_FILE: u64 = 100_000;
/// A device that keeps its page open is written down this often.
const VISIT_EVERY: Millis = 15_000;

impl Circles {
    pub(crate) async fn page(&self, loaded: &Loaded, you: SignedIn) -> Result<CirclePage, Error> {
        let (now, visits) = self.visit(loaded, you).await?;
        Ok(loaded.circle.page(you, &self.standings(loaded).await?, &visits, now))
    }

    /// Notes that a member is here, and says who else is.
    pub(crate) async fn visit(&self, loaded: &Loaded, you: SignedIn) -> Result<(CircleNow, Vec<Visit>), Error> {
        let (circle, now) = (&loaded.circle, clock::now());
        let mut visits = self.store.visits(circle.code()).await?;
        if !visits.iter().any(|&(device, at)| device == you.device && now < at + VISIT_EVERY) {
            // The page is shown even while nothing can be written.
            self.store.note_visit(circle.code(), you.device, now).await.ok();
            visits.push((you.device, now));
        }
        let (tables, version) = (self.tables_of(circle).await?.in_use, format!("{}.{}", loaded.revision, loaded.games));
        Ok((circle.now(you.member, &tables, &visits, version, now), visits))
    }

    /// The kept standings, and the results that have come since. Only a recount reads the whole history.
    pub(crate) async fn standings<T: Counter>(&self, loaded: &Loaded) -> Result<Standings<T>, Error> {
        let (circle, code) = (&loaded.circle, loaded.circle.code());
        let kept = self.store.standings(code, T::NAME).await?;
        let mut standings = Standings::<T>::resume(circle, kept.as_deref());
        if standings.games() < loaded.games {
            for batch in batches(standings.games() + 1..=loaded.games) {
                let results = self.results(loaded, batch).await?;
                self.metrics.results_counted.inc_by(results.len() as u64);
                results.iter().for_each(|(_, result, _)| standings.add(circle, result));
            }
            self.store.keep_standings(code, T::NAME, &standings.encode()).await.ok();
        }
        Ok(standings)
    }

    pub(crate) async fn history(&self, loaded: &Loaded, before: Option<u64>) -> Result<GameList, Error> {
        let numbers =
            latest(HISTORY_PAGE, before.map_or(loaded.games, |before| loaded.games.min(before.saturating_sub(1))));
        let next = Some(*numbers.start()).filter(|&first| first > 1);
        let results = self.results(loaded, numbers).await?;
        let games =
            results.iter().rev().map(|(number, result, replay)| loaded.circle.past_game(*number, result, *replay));
        Ok(GameList { games: games.collect(), next })
    }

    pub(crate) async fn history_file(&self, loaded: &Loaded, separator: Separator) -> Result<Vec<u8>, Error> {
        let mut file = HistoryFile::new(&loaded.circle, separator);
        for batch in batches(latest(GAMES_IN_FILE, loaded.games)) {
            self.results(loaded, batch).await?.iter().for_each(|(number, result, _)| file.add(*number, result));
        }
        Ok(file.finish())
    }

    /// Newest first.
    pub(super) async fn latest_games(&self, loaded: &Loaded) -> Result<Vec<GameResult>, Error> {
        let results = self.results(loaded, latest(GAMES_FOR_TEAMS as u64, loaded.games)).await?;
        Ok(results.into_iter().rev().map(|(_, result, _)| result).collect())
    }

    /// A damaged result is a game that nobody played, so that the rest can still be shown.
    async fn results(
        &self,
        loaded: &Loaded,
        numbers: RangeInclusive<u64>,
    ) -> Result<Vec<(u64, GameResult, Option<ReplayAddress>)>, Error> {
        let code = loaded.circle.code();
        let results = self.store.results(code, numbers).await?.into_iter().map(|stored| {
            let result = GameResult::decode(&stored.body).unwrap_or_else(|_| {
                tracing::error!(circle = %code, game = stored.number, "a result is damaged, and counts for nobody");
                GameResult::new(Vec::new(), None, 0)
            });
            (stored.number, result, stored.replay)
        });
        Ok(results.collect())
    }
}

/// So many numbers up to `last`, or all from 1.
const fn latest(count: u64, last: u64) -> RangeInclusive<u64> {
    last.saturating_sub(count) + 1..=last
}

fn batches(numbers: RangeInclusive<u64>) -> Vec<RangeInclusive<u64>> {
    let last = *numbers.end();
    numbers.step_by(BATCH as usize).map(|first| first..=last.min(first + BATCH - 1)).collect()
}
