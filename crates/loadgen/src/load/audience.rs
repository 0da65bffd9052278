//! Spectators. They listen on a thread of their own, so that no player queues behind them in the generator.

use std::sync::{Arc, OnceLock};

use anyhow::Context;
use tokio::{
    runtime::{Builder, Runtime},
    sync::oneshot,
    task::JoinHandle,
    time::{Instant, timeout_at},
};

use super::{
    Table, Tally, Target, Timing, for_each_table, scan,
    socket::{Socket, WATCHING},
    table::{PATIENCE, patiently},
};

const JOINING_AT_ONCE: usize = 50;

pub struct Audience {
    runtime: Option<Runtime>,
    listeners: Vec<JoinHandle<Tally>>,
    timing: Arc<OnceLock<Timing>>,
}

impl Audience {
    /// Brings `each` spectators to every table. The seats stay away meanwhile, as nobody reads their sockets.
    pub async fn gather(target: &Target, tables: &mut [Table], each: usize) -> anyhow::Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let thread = runtime.handle().clone();
        let mut audience = Self { runtime: Some(runtime), listeners: Vec::new(), timing: Arc::default() };
        for table in tables.iter_mut().filter(|_| each > 0) {
            table.disconnect();
            let join = |number| {
                let (target, code, timing) = (target.clone(), table.code().to_owned(), audience.timing.clone());
                let (joined, has_joined) = oneshot::channel();
                audience.listeners.push(thread.spawn(async move {
                    let mut tally = Tally::default();
                    match patiently(Socket::open(&target, number, &code, WATCHING)).await {
                        Err(error) => drop(joined.send(Err(error))),
                        Ok((socket, _)) => {
                            drop(joined.send(Ok(())));
                            listen(socket, &timing, &mut tally).await.unwrap_or_else(|error| tally.fail(&error));
                        }
                    }
                    tally
                }));
                async { has_joined.await?.context("a spectator can't join") }
            };
            for_each_table(each, JOINING_AT_ONCE, join).await?;
            table.connect(target).await?;
        }
        Ok(audience)
    }

    /// What the spectators hear in the window: `moves` counts deliveries. Waits are right for one paced table.
    pub async fn hear(mut self, timing: &Timing) -> anyhow::Result<Tally> {
        self.timing.get_or_init(|| timing.clone());
        let mut total = Tally::default();
        for listener in self.listeners.drain(..) {
            total.add(listener.await?);
        }
        Ok(total)
    }
}

impl Drop for Audience {
    fn drop(&mut self) {
        // A plain drop would block, which a runtime refuses to do inside another.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

async fn listen(mut socket: Socket, timing: &OnceLock<Timing>, tally: &mut Tally) -> anyhow::Result<()> {
    let mut moves = 0;
    loop {
        let until = timing.get().map_or_else(|| Instant::now() + PATIENCE, |timing| timing.window.end);
        let Ok(text) = timeout_at(until, socket.hear()).await else { return Ok(()) };
        let text = text?;
        let Some(Timing { pace, start, window }) = timing.get() else { continue };
        if !scan::EVENT.is_in(&text) || scan::DEALT.is_in(&text) {
            continue;
        }
        if window.contains(&Instant::now()) {
            tally.moves += 1;
            tally.bytes += text.len() as u64;
            if let Some(pace) = *pace {
                tally.wait((*start + pace * moves).elapsed());
            }
        }
        moves += 1;
    }
}
