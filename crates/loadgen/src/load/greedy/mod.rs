//! One address that asks for the costliest things, as often as the limit on requests lets it.

mod deeds;
mod hoard;
mod outcomes;

use std::{ops::Range, sync::Arc, time::Duration};

use anyhow::Context;
use tokio::{
    runtime::Builder,
    sync::oneshot,
    task::JoinSet,
    time::{Instant, sleep_until},
};

pub use self::{deeds::Deed, hoard::Hoard, outcomes::Outcomes};
use super::Target;

/// How soon each of an address's requests comes back.
const REQUEST_EVERY: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub struct Greedy {
    pub hoard: Arc<Hoard>,
    pub deeds: Vec<Deed>,
}

impl Greedy {
    /// Does the deeds in turn throughout the window, from a new address, without waiting for any answer.
    pub async fn run(
        &self,
        server: &Target,
        window: Range<Instant>,
        mut outcomes: Outcomes,
    ) -> anyhow::Result<Outcomes> {
        // A real one would have a machine of its own, so it shares neither the players' thread nor their connections.
        let (greedy, target) = (self.clone(), Target::new(server.dialect, &server.nodes, &[])?.at_new_address());
        let (finished, has_finished) = oneshot::channel();
        std::thread::spawn(move || {
            lower_priority();
            let ran = Builder::new_current_thread().enable_all().build();
            let ran = ran.map(|runtime| runtime.block_on(greedy.keep_asking(&target, window, &mut outcomes)));
            drop(finished.send(ran.map(|()| outcomes)));
        });
        Ok(has_finished.await.context("the greedy client failed")??)
    }

    async fn keep_asking(&self, target: &Target, window: Range<Instant>, outcomes: &mut Outcomes) {
        let (mut under_way, mut due) = (JoinSet::new(), window.start);
        for (number, &deed) in self.deeds.iter().cycle().enumerate() {
            if due >= window.end {
                break;
            }
            sleep_until(due).await;
            let (target, hoard, nth) = (target.clone(), self.hoard.clone(), number / self.deeds.len());
            under_way.spawn(async move { (deed, deed.perform(&target, &hoard, nth).await) });
            outcomes.begun += 1;
            due += REQUEST_EVERY * deed.requests();
        }
        sleep_until(window.end).await;
        while let Some(Ok((deed, outcome))) = under_way.try_join_next() {
            outcomes.note(deed, outcome);
        }
    }
}

/// Only Linux gives each thread a priority of its own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::setpriority_process(None, 19).ok();
}
