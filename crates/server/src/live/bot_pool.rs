//! Where bots search: on threads of their own, at the lowest priority, so that they never delay a person's move.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread::available_parallelism,
    time::Duration,
};

use pegs_bots::{Effort, Strategy};
use pegs_engine::{Action, Observation};
use pegs_protocol::Level;
use tokio::{runtime, time::timeout};

/// With this many searches waiting, or none done in this time, `strong` plays as `normal`.
const MAX_WAITING: usize = 128;
const SEARCH_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(crate) struct BotPool {
    threads: runtime::Handle,
    count: usize,
    waiting: Arc<AtomicUsize>,
}

struct Waiting(Arc<AtomicUsize>);

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl BotPool {
    pub(crate) fn new() -> std::io::Result<Self> {
        let count = available_parallelism().map_or(1, NonZero::get).div_ceil(2);
        let mut builder = runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(count).thread_name("bot").on_thread_start(lower_priority).build()?;
        // It lasts as long as the process, and a runtime can't be dropped inside another.
        let threads = Box::leak(Box::new(runtime)).handle().clone();
        Ok(Self { threads, count, waiting: Arc::default() })
    }

    pub(super) async fn choose(&self, level: Level, observation: Observation) -> Option<Action> {
        let strategy = match level {
            Level::Easy => Strategy::Easy,
            Level::Normal => Strategy::Normal,
            Level::Strong => match self.search(observation.clone()).await {
                Some(action) => return Some(action),
                None => Strategy::Normal,
            },
        };
        // These take microseconds, less than handing them to another thread would.
        pegs_bots::choose(strategy, &observation, Effort::FULL, &mut rand::rng())
    }

    async fn search(&self, observation: Observation) -> Option<Action> {
        let ahead = self.waiting.fetch_add(1, Ordering::Relaxed);
        let waiting = Waiting(self.waiting.clone());
        if ahead >= MAX_WAITING {
            return None;
        }
        let effort = Effort::FULL.shared_by(ahead / self.count + 1);
        let search = self.threads.spawn(async move {
            let _until_done = waiting;
            pegs_bots::choose(Strategy::Strong, &observation, effort, &mut rand::rng())
        });
        timeout(SEARCH_TIMEOUT, search).await.ok()?.ok()?
    }
}

/// Only Linux gives each thread a priority of its own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::setpriority_process(None, 19).ok();
}
