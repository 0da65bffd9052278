//! Many tables playing at once.

use std::{ops::Range, time::Duration};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::{
    task::JoinHandle,
    time::{Instant, sleep_until},
};

use super::{Sample, Shape, Table, Tally, Target};
use crate::usage::Usage;

const OPENING_AT_ONCE: usize = 100;

/// When moves are made, and which of them are counted.
#[derive(Debug, Clone)]
pub struct Timing {
    /// The time between a table's moves; flat out if there is none.
    pub pace: Option<Duration>,
    pub start: Instant,
    pub window: Range<Instant>,
}

impl Timing {
    /// A window of `length` that follows a warm-up a quarter as long, which begins now.
    pub fn from_now(pace: Option<Duration>, length: Duration) -> Self {
        let start = Instant::now();
        let opens = start + length / 4;
        Self { pace, start, window: opens..opens + length }
    }

    /// What these processes spend in the window.
    pub async fn usage(&self, pids: &[u32]) -> Usage {
        sleep_until(self.window.start).await;
        let before = Usage::of(pids);
        sleep_until(self.window.end).await;
        Usage::of(pids).since(before)
    }
}

pub struct Crowd {
    pub tables: Vec<Table>,
}

/// Runs `work` for each number below `count`, so many at a time, and stops at the first error.
pub async fn for_each_table<T: Send + 'static, Work>(
    count: usize,
    at_once: usize,
    mut work: impl FnMut(usize) -> Work,
) -> anyhow::Result<Vec<T>>
where
    Work: Future<Output = anyhow::Result<T>> + Send + 'static,
{
    let tasks = stream::iter(0..count).map(|number| tokio::spawn(work(number))).buffer_unordered(at_once);
    tasks.map(|joined| joined?).try_collect().await
}

impl Crowd {
    pub async fn gather(target: &Target, shape: Shape, count: usize) -> anyhow::Result<Self> {
        let open = |number| {
            let target = target.for_table(number);
            async move { Table::open(&target, shape).await }
        };
        Ok(Self { tables: for_each_table(count, OPENING_AT_ONCE, open).await? })
    }

    /// Plays until the window closes. A table that meets an error is counted, and leaves the crowd.
    pub async fn play(&mut self, target: &Target, timing: &Timing) -> anyhow::Result<Sample> {
        let count = self.tables.len() as f64;
        let spawn = |(number, mut table): (usize, Table)| {
            let timing = timing.clone();
            // Paced tables are spread evenly over the pace.
            let first = timing.start + timing.pace.unwrap_or_default().mul_f64(number as f64 / count);
            tokio::spawn(async move {
                let mut tally = Tally::default();
                let played = keep_playing(&mut table, first, &timing, &mut tally).await;
                (played.map(|()| table), tally)
            })
        };
        let tasks: Vec<JoinHandle<_>> = self.tables.drain(..).enumerate().map(spawn).collect();
        let server = timing.usage(&target.pids).await;

        let mut total = Tally::default();
        for task in tasks {
            let (played, tally) = task.await?;
            total.add(tally);
            match played {
                Ok(table) => self.tables.push(table),
                Err(error) => total.fail(&error),
            }
        }
        Ok(Sample { tally: total, length: timing.window.end - timing.window.start, server })
    }
}

async fn keep_playing(table: &mut Table, mut due: Instant, timing: &Timing, tally: &mut Tally) -> anyhow::Result<()> {
    let Timing { pace, window, .. } = timing;
    while due < window.end {
        if Instant::now() < window.end {
            let bot_moves = table.await_turn().await?;
            match pace {
                Some(_) => sleep_until(due).await,
                None => due = Instant::now(),
            }
            table.act().await?;
            let bytes = table.take_bytes_heard() as u64;
            if window.contains(&Instant::now()) {
                tally.add(Tally { moves: 1, bot_moves, bytes, ..Tally::default() });
            }
        } else if pace.is_none() {
            break;
        }
        // A move that a stall kept from being made at all still counts with the time that it has waited.
        if window.contains(&due) {
            tally.wait(due.elapsed());
        }
        due += pace.unwrap_or_default();
    }
    Ok(())
}
