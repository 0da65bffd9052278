//! A circle's history of games.

use std::{ops::RangeInclusive, sync::Arc};

use axum::body::Bytes;
use pegs_circle::{GAMES_FOR_TEAMS, GameResult, HistoryFile, Separator};
use pegs_protocol::{
    Error,
    circle::{CircleCode, GameList, ReplayAddress},
};

use super::{Circles, Loaded};
use crate::{limits::Work, store::StoredResult, work::Payer};

/// How many results are read at a time.
const BATCH: u64 = 500;
const HISTORY_PAGE: u64 = 30;
/// How many of the latest games the history's file holds.
const GAMES_IN_FILE: u64 = 100_000;

pub(super) struct NumberedResult {
    pub(super) number: u64,
    pub(super) result: GameResult,
    replay: Option<ReplayAddress>,
}

impl Circles {
    pub(crate) async fn history(&self, loaded: &Loaded, before: Option<u64>, payer: &Payer) -> Result<GameList, Error> {
        let numbers =
            latest(HISTORY_PAGE, before.map_or(loaded.games, |before| loaded.games.min(before.saturating_sub(1))));
        let next = Some(*numbers.start()).filter(|&first| first > 1);
        let games = self.fold_results(loaded, numbers, payer, Vec::new(), |_, games| games).await?;
        let games = games.iter().rev().map(|game| loaded.circle.past_game(game.number, &game.result, game.replay));
        Ok(GameList { games: games.collect(), next })
    }

    /// Everyone who asks pays for the whole file, which is as costly to send as to make.
    pub(crate) async fn history_file(
        &self,
        loaded: &Loaded,
        separator: Separator,
        payer: &Payer,
    ) -> Result<Bytes, Error> {
        let payer = payer.prepay(Work::results(loaded.games.min(GAMES_IN_FILE)))?;
        let make = async {
            let mut file = HistoryFile::new(&loaded.circle, separator).finish();
            for batch in batches(latest(GAMES_IN_FILE, loaded.games)) {
                let circle = loaded.circle.clone();
                let add = move |mut file: Vec<u8>, games: Vec<NumberedResult>| {
                    let mut piece = HistoryFile::continued(&circle, separator);
                    games.iter().for_each(|game| piece.add(game.number, &game.result));
                    file.extend(piece.finish());
                    file
                };
                file = self.fold_results(loaded, batch, &payer, file, add).await?;
            }
            Ok::<_, Error>(file.into())
        };
        let key = (loaded.circle.code(), loaded.revision, loaded.games, separator);
        self.history_files.try_get_with(key, make).await.map_err(Arc::unwrap_or_clone)
    }

    /// Newest first.
    pub(super) async fn latest_games(&self, loaded: &Loaded, payer: &Payer) -> Result<Vec<GameResult>, Error> {
        let newest_first = |_, games: Vec<NumberedResult>| games.into_iter().rev().map(|game| game.result).collect();
        self.fold_results(loaded, latest(GAMES_FOR_TEAMS as u64, loaded.games), payer, Vec::new(), newest_first).await
    }

    /// Reads up to a batch of results, and has `add` take them into `sum` on the work pool.
    pub(super) async fn fold_results<T: Send + 'static>(
        &self,
        loaded: &Loaded,
        numbers: RangeInclusive<u64>,
        payer: &Payer,
        sum: T,
        add: impl FnOnce(T, Vec<NumberedResult>) -> T + Send + 'static,
    ) -> Result<T, Error> {
        if numbers.is_empty() {
            return Ok(sum);
        }
        let (code, work) = (loaded.circle.code(), Work::results(numbers.end() - numbers.start() + 1));
        let (payer, stored) = (payer.prepay(work)?, self.store().results(code, numbers).await?);
        payer.run(work, move || add(sum, stored.into_iter().map(|stored| decode(code, stored)).collect())).await
    }
}

/// A damaged result is a game that nobody played, so that the rest can still be shown.
fn decode(circle: CircleCode, StoredResult { number, body, replay }: StoredResult) -> NumberedResult {
    let result = GameResult::decode(&body).unwrap_or_else(|_| {
        tracing::error!(%circle, game = number, "a result is damaged, and counts for nobody");
        GameResult::new(Vec::new(), None, 0)
    });
    NumberedResult { number, result, replay }
}

/// So many numbers up to `last`, or all from 1.
const fn latest(count: u64, last: u64) -> RangeInclusive<u64> {
    last.saturating_sub(count) + 1..=last
}

pub(super) fn batches(numbers: RangeInclusive<u64>) -> Vec<RangeInclusive<u64>> {
    let last = *numbers.end();
    numbers.step_by(BATCH as usize).map(|first| first..=last.min(first + BATCH - 1)).collect()
}
