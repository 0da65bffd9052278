//! Reviews of finished games: made one at a time, whenever no bot needs the thread, and then kept in the store.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::body::Bytes;
use moka::future::Cache;
use pegs_protocol::{Error, Reason, Review, ReviewProgress, ServedRecord, TableCode};
use pegs_review::Reviewer;

use super::records::{CacheKey, FinishedGame, KEPT_FOR, Record, Records};
use crate::{
    bots::Bots,
    gzip,
    limits::{Address, Work},
    lock,
    store::Store,
    work::{Payer, cache},
};

/// The reviews that may wait or be under way at one node, and how many of them one address may have asked for.
const MAX_QUEUED: usize = 16;
const MAX_QUEUED_PER_ADDRESS: usize = 4;
/// A best move and three mistakes.
const MOMENTS_PER_PLAYER: usize = 4;

/// A table, and which of its games.
type GameId = (TableCode, u32);

pub(crate) struct Reviews {
    records: Arc<Records>,
    store: Store,
    bots: Bots,
    /// As gzipped JSON.
    made: Cache<CacheKey, Bytes>,
    queue: Mutex<HashMap<GameId, Job>>,
    /// Held by the review under way. Tokio's lock is granted in the order asked.
    working: tokio::sync::Mutex<()>,
}

struct Job {
    asked_by: Address,
    progress: ReviewProgress,
}

pub(crate) enum ReviewState {
    Making(ReviewProgress),
    /// As gzipped JSON.
    Made(Bytes),
}

impl Reviews {
    pub(crate) fn new(records: Arc<Records>, store: Store, bots: Bots) -> Arc<Self> {
        Arc::new(Self {
            records,
            store,
            bots,
            made: cache(KEPT_FOR, Bytes::len),
            queue: Mutex::default(),
            working: tokio::sync::Mutex::default(),
        })
    }

    /// A game's review. One that has not been made is queued, unless `admit`, given the number of turns, refuses.
    pub(crate) async fn review(
        self: &Arc<Self>,
        game: &FinishedGame,
        (asked_by, payer): (Address, &Payer),
        admit: impl FnOnce(usize) -> Result<(), Error>,
    ) -> Result<ReviewState, Error> {
        let id @ (code, number) = game.id();
        if let Some(job) = lock(&self.queue).get(&id) {
            return Ok(ReviewState::Making(job.progress));
        }
        match self.made.try_get_with(game.key(), self.stored_review(game, payer)).await.map_err(Arc::unwrap_or_clone) {
            Ok(review) => return Ok(ReviewState::Made(review)),
            Err(Some(error)) => return Err(error),
            Err(None) => check_room(&lock(&self.queue), asked_by)?,
        }
        let record = self.records.record(game, payer).await?;
        let (turns, of) = (record.credited.record.turns.len(), record.clone());
        let reviewer =
            payer.run(Work::entries(turns), move || Reviewer::of(&of.credited.record)).await?.map_err(|why| {
                tracing::error!(table = %code, "game {number} can't be reviewed: {why}");
                Reason::TableDamaged
            })?;

        let (mut queue, progress) = (lock(&self.queue), reviewer.progress());
        if !queue.contains_key(&id) {
            check_room(&queue, asked_by)?;
            admit(turns)?;
            queue.insert(id, Job { asked_by, progress });
            let reviews = self.clone();
            tokio::spawn(async move {
                reviews.make_review(id, reviewer, record).await;
                lock(&reviews.queue).remove(&id);
            });
        }
        Ok(ReviewState::Making(progress))
    }

    /// Fails with `None` if no review is stored. That counts as an error so that the cache doesn't remember it.
    async fn stored_review(&self, game: &FinishedGame, payer: &Payer) -> Result<Bytes, Option<Error>> {
        let (code, number) = game.id();
        let json = self.store.review(code, number).await.map_err(Error::from)?.ok_or(None)?;
        let (work, is_current) = (Work::json(4 * json.len()), json.starts_with(&current_opening()));
        if is_current && !game.has_removed_names() {
            return Ok(payer
                .run(work, move || gzip::compress(json.as_bytes()).map_err(|_| Error::unavailable()))
                .await??);
        }
        let record = self.records.record(game, payer).await?;
        let ServedRecord { record: pegs_protocol::Record { turns, .. }, players, .. } = &record.credited;
        let facts = Work::entries(turns.len()) + Work::comparisons(MOMENTS_PER_PLAYER * players.len());
        let work = if is_current { work } else { work + facts };
        Ok(payer.run(work, move || gzip::json(&up_to_date(&json, &record.credited)?)).await??)
    }

    /// After a failure nothing is kept, so the next request tries again.
    async fn make_review(&self, id @ (code, game): GameId, mut reviewer: Reviewer, record: Arc<Record>) -> Option<()> {
        let Self { bots, queue, working, .. } = self;
        let _working = working.lock().await;
        let mut is_unfinished = true;
        while is_unfinished {
            (is_unfinished, reviewer) = bots.when_free(move || (reviewer.judge_next(), reviewer)).await?;
            lock(queue).get_mut(&id)?.progress = reviewer.progress();
        }
        let review =
            bots.when_free(move || serde_json::to_string(&reviewer.into_review(Some(&record.credited)))).await?.ok()?;
        let kept = self.store.keep_review(code, game, &review).await;
        kept.inspect_err(|error| tracing::warn!(table = %code, %error, "a review could not be stored")).ok()
    }
}

/// How the JSON of a review begins, unless an earlier release made it.
fn current_opening() -> String {
    format!(r#"{{"version":{},"#, Review::VERSION)
}

/// A stored review may have a name that the operator has removed since, or lack facts because an earlier release made it.
fn up_to_date(stored: &str, credited: &ServedRecord) -> Result<Review, Error> {
    let mut review: Review = serde_json::from_str(stored).map_err(|_| Reason::TableDamaged)?;
    review.seats.clone_from(&credited.record.seats);
    review.players.iter_mut().zip(&credited.players).for_each(|(reviewed, named)| reviewed.player = named.clone());
    if review.version < Review::VERSION {
        Reviewer::of(&credited.record).map_err(|_| Reason::TableDamaged)?.add_facts(&mut review);
    }
    Ok(review)
}

fn check_room(queue: &HashMap<GameId, Job>, asked_by: Address) -> Result<(), Error> {
    let own = queue.values().filter(|job| job.asked_by == asked_by).count();
    if queue.len() < MAX_QUEUED && own < MAX_QUEUED_PER_ADDRESS { Ok(()) } else { Err(Reason::ReviewsBusy.into()) }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderMap;

    use super::*;

    #[test]
    fn one_address_fills_only_its_share_of_the_queue_and_many_fill_no_more_than_all() {
        let mut queue = HashMap::new();
        for (last_byte, number) in (0..10).flat_map(|last_byte| (0..10).map(move |number| (last_byte, number))) {
            let asked_by = Address::of_request([192, 0, 2, last_byte].into(), &HeaderMap::new(), &[]);
            if check_room(&queue, asked_by).is_ok() {
                let job = Job { asked_by, progress: ReviewProgress { done: 0, total: 0 } };
                queue.insert((TableCode::from_random(last_byte.into()), number), job);
            }
            assert!(last_byte > 0 || queue.len() <= MAX_QUEUED_PER_ADDRESS);
        }
        assert_eq!(queue.len(), MAX_QUEUED);
    }
}
