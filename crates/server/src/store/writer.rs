//! Group commit: one task stores the waiting entries of all tables together, so that they share one flush to disk.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
    time::Duration,
};

use prometheus_client::metrics::histogram::Histogram;
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep, timeout},
};

use super::{
    Append, STORE_TIMEOUT, Store,
    committer::{Committer, LEASE},
    dialect::Insertion,
    pacing::Pacing,
};
use crate::lock;

const MAX_BATCH: usize = 1024;
/// For this long after a commit, its result is taken to say whether the store is ready.
const RECENT: Duration = Duration::from_millis(250);
const CHECK_FILES_EVERY: Duration = Duration::from_millis(500);
/// The pause before an entry of a locked table is tried again. It doubles each time.
const FIRST_RETRY: Duration = Duration::from_millis(1);
const SLOWEST_RETRY: Duration = Duration::from_millis(100);

/// What became of a write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    /// It is on disk.
    Yes,
    /// The table already has an entry of that number, or is gone.
    Conflict,
    /// The database failed, before or after storing it.
    Unknown,
}

/// A handle to the task that commits. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Writer {
    queue: mpsc::Sender<Job>,
    health: Arc<Health>,
}

/// If the entry's table is locked, the entry comes back as the error, to be tried again.
type Reply = oneshot::Sender<Result<Stored, Box<Append>>>;

enum Job {
    Append(Append, Reply),
    /// Asks whether a commit would succeed. It shares the queue, so a busy store can't keep it waiting.
    Probe(oneshot::Sender<bool>),
}

/// Whether the latest commit or probe succeeded, and when it ended.
#[derive(Debug, Default)]
struct Health(Mutex<Option<(bool, Instant)>>);

impl Writer {
    /// Starts the task, which reports how long each commit takes, in seconds.
    pub fn start(store: Store, commit_seconds: Histogram) -> Self {
        let (queue, jobs) = mpsc::channel(MAX_BATCH);
        let health = Arc::<Health>::default();
        let pacing = Pacing::new(store.is_shared());
        tokio::spawn(run(Committer::new(store), pacing, jobs, health.clone(), commit_seconds));
        Self { queue, health }
    }

    /// Stores an entry. A table must have the answer before it writes again.
    pub async fn append(&self, entry: impl Into<Append>) -> Stored {
        let (mut entry, mut pause, mut waited) = (entry.into(), FIRST_RETRY, Duration::ZERO);
        while waited < STORE_TIMEOUT {
            let (reply, answer) = oneshot::channel();
            self.queue.send(Job::Append(entry, reply)).await.ok();
            match answer.await.unwrap_or(Ok(Stored::Unknown)) {
                Ok(stored) => return stored,
                Err(returned) => entry = *returned,
            }
            Box::pin(sleep(pause)).await;
            (waited, pause) = (waited + pause, SLOWEST_RETRY.min(2 * pause));
        }
        Stored::Unknown
    }

    /// Whether entries can be stored. A recent commit answers that, and otherwise a probe.
    pub async fn is_ready(&self) -> bool {
        if let Some((succeeded, _)) = lock(&self.health.0).filter(|(_, at)| at.elapsed() < RECENT) {
            return succeeded;
        }
        let (reply, answer) = oneshot::channel();
        self.queue.send(Job::Probe(reply)).await.ok();
        answer.await.unwrap_or(false)
    }
}

async fn run(
    mut committer: Committer,
    mut pacing: Pacing,
    mut queue: mpsc::Receiver<Job>,
    health: Arc<Health>,
    seconds: Histogram,
) {
    let mut jobs = Vec::new();
    loop {
        let wait = if committer.has_connection() { LEASE } else { CHECK_FILES_EVERY };
        let received = tokio::select! {
            biased;
            () = committer.is_wanted() => None,
            received = timeout(wait, queue.recv_many(&mut jobs, MAX_BATCH)) => received.ok(),
        };
        match received {
            Some(0) => return,
            Some(_) => {}
            None => {
                if let Err(error) = committer.rest() {
                    health.record(Some(&error));
                }
                continue;
            }
        }
        let (batch, replies, probes) = sort_out(&mut jobs);
        let began = Instant::now();
        let result = committer.commit(&batch).await;
        if !batch.is_empty() {
            seconds.observe(began.elapsed().as_secs_f64());
        }
        health.record(result.as_ref().err());
        for probe in probes {
            probe.send(result.is_ok()).ok();
        }
        let pause = pacing.pause_after(began.elapsed(), queue.len());
        for (index, (entry, reply)) in batch.into_iter().zip(replies).enumerate() {
            let answer = match result.as_ref().map(|outcomes| outcomes[index]) {
                Ok(Insertion::Inserted) => Ok(Stored::Yes),
                Ok(Insertion::Conflict) => Ok(Stored::Conflict),
                Ok(Insertion::Locked) => Err(Box::new(entry)),
                Err(_) => Ok(Stored::Unknown),
            };
            reply.send(answer).ok();
        }
        // A full batch has nothing to wait for.
        if !pause.is_zero() && queue.len() < MAX_BATCH {
            sleep(pause).await;
        }
    }
}

/// Splits jobs into a batch with one entry a table at most, its replies, and the probes.
fn sort_out(jobs: &mut Vec<Job>) -> (Vec<Append>, Vec<Reply>, Vec<oneshot::Sender<bool>>) {
    let (mut batch, mut replies, mut probes) =
        (Vec::with_capacity(jobs.len()), Vec::with_capacity(jobs.len()), Vec::new());
    let mut tables = HashSet::with_capacity(jobs.len());
    for job in jobs.drain(..) {
        match job {
            Job::Append(entry, reply) if tables.insert(entry.write.code) => {
                batch.push(entry);
                replies.push(reply);
            }
            Job::Append(entry, reply) => drop(reply.send(Err(Box::new(entry)))),
            Job::Probe(reply) => probes.push(reply),
        }
    }
    (batch, replies, probes)
}

impl Health {
    /// Logs only a change, so that an outage is one line.
    fn record(&self, error: Option<&anyhow::Error>) {
        let before = lock(&self.0).replace((error.is_none(), Instant::now()));
        match (error, before.is_none_or(|(succeeded, _)| succeeded)) {
            (Some(error), true) => tracing::error!(%error, "the database can't store moves"),
            (None, false) => tracing::info!("the database stores moves again"),
            _ => {}
        }
    }
}
