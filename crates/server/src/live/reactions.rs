//! Spectators' reactions. They are counted, passed on once a second however many there are, and never stored.

use std::{sync::Arc, time::Duration};

use pegs_protocol::{Reaction, ReactionCount, ServerMessage};
use tokio::time::Instant;

use super::Client;

const SEND_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Reactions {
    followers: Vec<Arc<Client>>,
    /// What the followers have yet to be sent, from any node.
    unsent: Counts,
    /// The part of that which the other nodes have yet to hear.
    unannounced: Counts,
    last_sent: Option<Instant>,
}

#[derive(Default)]
struct Counts(Vec<ReactionCount>);

impl Counts {
    fn add(&mut self, more: ReactionCount) {
        match self.0.iter_mut().find(|counted| counted.reaction == more.reaction) {
            Some(counted) => counted.count = counted.count.saturating_add(more.count),
            None => self.0.push(more),
        }
    }
}

impl Reactions {
    /// When there is something to send.
    pub(super) fn due(&self) -> Option<Instant> {
        (!self.unsent.0.is_empty()).then(|| self.last_sent.map_or_else(Instant::now, |at| at + SEND_EVERY))
    }

    pub(super) fn take_unannounced(&mut self) -> Vec<ReactionCount> {
        std::mem::take(&mut self.unannounced.0)
    }

    pub(super) fn hear(&mut self, counts: &[ReactionCount]) {
        counts.iter().for_each(|&count| self.unsent.add(count));
    }

    pub(super) fn has_unannounced(&self) -> bool {
        !self.unannounced.0.is_empty()
    }

    pub(super) fn add(&mut self, reaction: Reaction) {
        let one = ReactionCount { reaction, count: 1 };
        self.unsent.add(one);
        self.unannounced.add(one);
    }

    pub(super) fn follow(&mut self, client: &Arc<Client>, on: bool) {
        self.followers.retain(|follower| !Arc::ptr_eq(follower, client));
        self.followers.extend(on.then(|| client.clone()));
    }

    /// Queues the counts for the followers if it is time, and says whether it did.
    pub(super) fn send_if_due(&mut self) -> bool {
        let is_due = self.due().is_some_and(|due| due <= Instant::now());
        if is_due {
            let message = ServerMessage::Reactions { counts: std::mem::take(&mut self.unsent.0) };
            let message = serde_json::to_vec(&message).unwrap_or_default();
            self.followers.iter().for_each(|follower| follower.outbox.push(&[&message]));
            self.last_sent = Some(Instant::now());
        }
        is_due
    }
}
