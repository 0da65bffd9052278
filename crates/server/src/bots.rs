//! The bots' searches, which run on the work pool and go before any work that can wait.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use pegs_bots::{Effort, Strategy};
use pegs_engine::{Action, Observation};
use pegs_protocol::{Answer, AnswerInfo, Level, Offer};
use pegs_review::Hint;
use tokio::time::{sleep, timeout};

use crate::work::WorkPool;

/// With this many searches waiting, or none done in this time, `strong` plays as `normal`.
const MAX_WAITING: usize = 128;
const SEARCH_TIMEOUT: Duration = Duration::from_secs(2);
/// How often work that can wait looks for a free thread.
const LOOK_AGAIN: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub(crate) struct Bots {
    pool: Arc<WorkPool>,
    waiting: Arc<AtomicUsize>,
}

struct Waiting(Arc<AtomicUsize>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Bots {
    pub(crate) fn new(pool: Arc<WorkPool>) -> Self {
        Self { pool, waiting: Arc::default() }
    }

    pub(crate) async fn choose(&self, level: Level, observation: Observation) -> Option<Action> {
        let strong = |seen: &Observation, effort| pegs_bots::choose(Strategy::Strong, seen, effort, &mut rand::rng());
        let strategy = match level {
            Level::Easy => Strategy::Easy,
            Level::Normal => Strategy::Normal,
            Level::Strong => match self.search(observation.clone(), strong).await {
                Some(action) => return Some(action),
                None => Strategy::Normal,
            },
        };
        // These take microseconds, less than handing them to another thread would.
        pegs_bots::choose(strategy, &observation, Effort::FULL, &mut rand::rng())
    }

    /// `strong`'s action with its reason, or `normal`'s without one. Either way it says what the action does.
    pub(crate) async fn hint(&self, observation: Observation, seed: u64) -> AnswerInfo {
        let advise = move |seen: &Observation, effort| pegs_review::advise(seen, effort, seed);
        let position = &observation.position;
        let (action, reason, advice) = match self.search(observation.clone(), advise).await {
            Some(Hint { action, advice, reason, .. }) => (Some(action), Some(reason), Some(advice)),
            None => {
                let action = self.choose(Level::Normal, observation.clone()).await;
                let advice = action.as_ref().and_then(|action| pegs_review::describe(position, action));
                (action, None, advice)
            }
        };
        // The turn's list may have left this play out.
        let choice = action.as_ref().and_then(|action| position.choice(action).ok());
        let legal = choice.map(|choice| vec![Offer::to(position.seat, choice, &position.board)]);
        AnswerInfo { answer: Answer { action, token: None }, reason, advice, legal }
    }

    /// Does a short piece of work once the searches leave a thread free. None if it panics.
    pub(crate) async fn when_free<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        while self.waiting.load(Ordering::Relaxed) >= self.pool.thread_count() {
            sleep(LOOK_AGAIN).await;
        }
        self.pool.spawn(work).await.ok()
    }

    async fn search<T: Send + 'static>(
        &self,
        observation: Observation,
        search: impl FnOnce(&Observation, Effort) -> Option<T> + Send + 'static,
    ) -> Option<T> {
        let ahead = self.waiting.fetch_add(1, Ordering::Relaxed);
        let waiting = Waiting(self.waiting.clone());
        if ahead >= MAX_WAITING {
            return None;
        }
        let effort = Effort::FULL.shared_by(ahead / self.pool.thread_count() + 1);
        let search = self.pool.spawn(move || {
            let _until_done = waiting;
            search(&observation, effort)
        });
        timeout(SEARCH_TIMEOUT, search).await.ok()?.ok()?
    }
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, sync::atomic::AtomicBool};

    use tokio::runtime::Handle;

    use super::*;
    use crate::limits::Limits;

    #[tokio::test(start_paused = true)]
    async fn work_that_can_wait_begins_only_when_the_searches_leave_a_thread_free() {
        let pool =
            Bots { pool: WorkPool::on(Handle::current(), 1, Arc::new(Limits::new(true))), waiting: Arc::new(1.into()) };
        let search = Waiting(pool.waiting.clone());
        let began = Arc::new(AtomicBool::new(false));
        let flag = began.clone();
        let mut work = pin!(pool.when_free(move || flag.store(true, Ordering::Relaxed)));
        assert!(timeout(Duration::from_secs(5), &mut work).await.is_err() && !began.load(Ordering::Relaxed));
        drop(search);
        assert!(work.await.is_some() && began.load(Ordering::Relaxed));
    }
}
