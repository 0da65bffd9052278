//! Reviews of finished games: made one at a time, whenever no bot needs the thread, and then kept in the store.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use pegs_protocol::{CreditedRecord, Error, ErrorCode, Reason, ReviewProgress, TableCode};
use pegs_review::Reviewer;

use super::{BotPool, history};
use crate::{limits::Address, lock, store::Store};

/// The reviews that may wait or be under way at one node, and how many of them one address may have asked for.
const MAX_QUEUED: usize = 16;
const MAX_QUEUED_PER_ADDRESS: usize = 4;

/// A table, and which of its games.
type GameId = (TableCode, u32);

pub(crate) struct Reviews {
    store: Store,
    bots: BotPool,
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
    /// As JSON.
    Made(String),
}

impl Reviews {
    pub(crate) fn new(store: Store, bots: BotPool) -> Arc<Self> {
        Arc::new(Self { store, bots, queue: Mutex::default(), working: tokio::sync::Mutex::default() })
    }

    /// A finished game's review, which is queued if it has not been made. `admit` may still refuse that.
    pub(crate) async fn ask(
        self: &Arc<Self>,
        id @ (code, game): GameId,
        asked_by: Address,
        admit: impl FnOnce() -> Result<(), Error>,
    ) -> Result<ReviewState, Error> {
        if let Some(job) = lock(&self.queue).get(&id) {
            return Ok(ReviewState::Making(job.progress));
        }
        let kept = self.store.review(code, game).await.map_err(|error| history::unreachable_store(code, &error))?;
        if let Some(review) = kept {
            return Ok(ReviewState::Made(review));
        }
        check_room(&lock(&self.queue), asked_by)?;
        let not_over = || Error::new(ErrorCode::GameNotOver, "a game is reviewed once it is over");
        let record = history::record(&self.store, code, game).await?.ok_or_else(not_over)?;
        let reviewer = Reviewer::new(&record.record).map_err(|why| {
            tracing::error!(table = %code, "game {game} can't be reviewed: {why}");
            Reason::TableDamaged
        })?;

        let (mut queue, progress) = (lock(&self.queue), reviewer.progress());
        if !queue.contains_key(&id) {
            check_room(&queue, asked_by)?;
            admit()?;
            queue.insert(id, Job { asked_by, progress });
            let reviews = self.clone();
            tokio::spawn(async move {
                reviews.make(id, reviewer, record).await;
                lock(&reviews.queue).remove(&id);
            });
        }
        Ok(ReviewState::Making(progress))
    }

    /// After a failure nothing is kept, so the next request tries again.
    async fn make(&self, id @ (code, game): GameId, mut reviewer: Reviewer, record: CreditedRecord) -> Option<()> {
        let _working = self.working.lock().await;
        let mut is_unfinished = true;
        while is_unfinished {
            (is_unfinished, reviewer) = self.bots.when_free(move || (reviewer.judge_next(), reviewer)).await?;
            lock(&self.queue).get_mut(&id)?.progress = reviewer.progress();
        }
        let review = self.bots.when_free(move || serde_json::to_string(&reviewer.finish(Some(&record)))).await?.ok()?;
        let kept = self.store.keep_review(code, game, &review).await;
        kept.inspect_err(|error| tracing::warn!(table = %code, %error, "a review could not be stored")).ok()
    }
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
