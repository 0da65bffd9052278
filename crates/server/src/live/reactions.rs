//! Spectators' reactions. They are counted, passed on once a second however many there are, and never stored.

use std::{sync::Arc, time::Duration};

use pegs_protocol::{Reaction, ReactionCount, ServerMessage};
use tokio::time::Instant;

use super::{Client, task::LiveTable};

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
}

impl LiveTable {
    pub(super) fn react(&mut self, reaction: Reaction) {
        let (reactions, one) = (self.reactions.get_or_insert_default(), ReactionCount { reaction, count: 1 });
        reactions.unsent.add(one);
        reactions.unannounced.add(one);
    }

    pub(super) fn follow_reactions(&mut self, client: &Arc<Client>, on: bool) {
        if let Some(reactions) = &mut self.reactions {
            reactions.followers.retain(|follower| !Arc::ptr_eq(follower, client));
        }
        if on {
            self.reactions.get_or_insert_default().followers.push(client.clone());
        }
    }

    pub(super) fn send_reactions_if_due(&mut self) {
        let is_due = |reactions: &&mut Reactions| reactions.due().is_some_and(|due| due <= Instant::now());
        let Some(reactions) = self.reactions.as_deref_mut().filter(is_due) else { return };
        let message = ServerMessage::Reactions { counts: std::mem::take(&mut reactions.unsent.0) };
        let message = serde_json::to_vec(&message).unwrap_or_default();
        reactions.followers.iter().for_each(|follower| follower.outbox.push(&[&message]));
        reactions.last_sent = Some(Instant::now());
        self.presence.unannounced |= !reactions.unannounced.0.is_empty();
        self.audience.start_round();
    }
}
