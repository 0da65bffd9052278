//! A table's clients at this node, and everything that they are sent. Nothing here is stored.

use std::sync::Arc;

use pegs_engine::Observation;
use pegs_protocol::{Accepted, Answer, AnswerInfo, Command, CommandId, Error, ServerMessage, Snapshot, offers_from};
use pegs_table::{Applied, Diff, Table, Token, view};
use tokio::time::Instant;

use super::{
    Services,
    audience::{Audience, Client},
    call::Call,
    chances::ChanceFeed,
    context::Context,
    curve::Curve,
    hint::Hints,
    listing::Listing,
    presence::{Joining, PresenceTracker},
    reactions::Reactions,
};
use crate::{cluster::Announcement, outbox::Outbox};

pub(super) struct Clients {
    audience: Audience,
    presence: PresenceTracker,
    listing: Listing,
    // Most tables never use these, so each is made when it is first needed.
    hints: Option<Box<Hints>>,
    chances: Option<Box<ChanceFeed>>,
    reactions: Option<Box<Reactions>>,
    call: Option<Box<Call>>,
}

impl Clients {
    pub(super) fn new(services: &Services) -> Self {
        Self {
            audience: Audience::default(),
            presence: PresenceTracker::new(services),
            listing: Listing::default(),
            hints: None,
            chances: None,
            reactions: None,
            call: None,
        }
    }

    pub(super) const fn audience(&self) -> &Audience {
        &self.audience
    }

    pub(super) const fn presence(&self) -> &PresenceTracker {
        &self.presence
    }

    pub(super) const fn presence_mut(&mut self) -> &mut PresenceTracker {
        &mut self.presence
    }

    /// Adds a client whose token has been checked, and sends it the snapshot.
    pub(super) fn add(&mut self, client: Arc<Client>, cx: Context<'_>) {
        let player = client.token.filter(|token| cx.table.player_with(token).is_some());
        self.show_presence(player.map_or(Joining::Spectator, Joining::Player), cx);
        client.outbox.push_message(&Snapshot {
            seq: cx.table.seq(),
            view: view(self.presence.shown(cx.table), client.token.as_ref()),
            now: cx.services.clock.now(),
            build: cx.services.web_build.to_owned(),
        });
        // The others are written to first, so that the new client never sees them before they can see it.
        self.audience.flush();
        client.outbox.flush();
        self.audience.add(client, cx.table);
    }

    pub(super) fn remove(&mut self, client: &Arc<Client>, cx: Context<'_>) {
        self.audience.remove(client);
        if let Some(chances) = &mut self.chances {
            chances.follow(client, false, cx);
        }
        if let Some(reactions) = &mut self.reactions {
            reactions.follow(client, false);
        }
        if let Some(call) = &mut self.call {
            call.socket_closed(client);
        }
        self.presence.someone_left();
    }

    pub(super) fn close_all(&mut self, close: impl Fn(&Outbox)) {
        self.audience.close_all(close);
        self.presence.someone_left();
    }

    /// Queues the diffs for one stored entry, which has turned `previous` into `cx.table`.
    pub(super) fn show_entry(&mut self, previous: &Table, applied: &Applied, cx: Context<'_>) {
        if applied.room_changed {
            if self.audience.update_roles(cx.table) {
                self.presence.announce_soon();
            }
            self.presence.count(&self.audience, Joining::Nobody, cx);
        }
        let before = self.presence.shown(previous);
        let after = self.presence.show(cx.table, cx.services.clock.now());
        if !self.audience.is_empty() {
            self.audience.show(&Diff::new(before, after, applied));
        }
        if let Some(chances) = &mut self.chances {
            chances.advance(previous, applied, cx);
        }
    }

    /// Carries out and answers a command that stores nothing, such as a ping, a reaction or a signal.
    pub(super) fn answer_transient(&mut self, client: &Arc<Client>, id: CommandId, command: &Command, cx: Context<'_>) {
        if let Err(error) = self.pass_to_call(client, command, cx) {
            return client.refuse(id, error, &cx.services.metrics);
        }
        if let &Command::ListPlays { beginning, .. } = command
            && let Some(seen) = cx.table.observation()
        {
            let answer = AnswerInfo { legal: Some(offers_from(&seen.position, beginning)), ..AnswerInfo::default() };
            client.outbox.push_message(&Accepted { id, seq: cx.table.seq(), answer });
        } else {
            queue_ok(client, id, None, cx.table);
        }
        // No diff follows that would take a spectator's answer along.
        client.outbox.flush();
        match *command {
            Command::FollowChances { on } => self.chances.get_or_insert_default().follow(client, on, cx),
            Command::FollowReactions { on } => self.reactions.get_or_insert_default().follow(client, on),
            Command::React { reaction } => self.reactions.get_or_insert_default().add(reaction),
            _ => {}
        }
    }

    fn pass_to_call(&mut self, client: &Arc<Client>, command: &Command, cx: Context<'_>) -> Result<(), Error> {
        match *command {
            Command::JoinCall { ref key, microphone, since } => {
                self.call.get_or_insert_default().join(client, key, microphone, since, cx.services.clock.now())?;
            }
            Command::Signal { to, ref data } => self.call.get_or_insert_default().signal(client, to, data)?,
            Command::LeaveCall => self.call.get_or_insert_default().leave(client),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn ask_for_hint(
        &mut self,
        client: Arc<Client>,
        id: CommandId,
        seen: Option<Observation>,
        cx: Context<'_>,
    ) {
        self.hints.get_or_insert_default().ask(client, id, seen, cx);
    }

    pub(super) fn hint_found(&mut self, turn_id: u64, answer: AnswerInfo, cx: Context<'_>) {
        self.hints.get_or_insert_default().found(turn_id, answer, cx.table.seq());
    }

    pub(super) fn chances_read(&mut self, up_to: u64, curve: Option<Curve>, cx: Context<'_>) {
        self.chances.get_or_insert_default().was_read(up_to, curve, cx);
    }

    /// Takes in what another node says of its own clients.
    pub(super) fn hear(&mut self, mut announcement: Announcement, cx: Context<'_>) {
        if let Some(reactions) = &mut self.reactions {
            reactions.hear(&announcement.reactions);
        }
        if !announcement.callers.is_empty() {
            self.call.get_or_insert_default();
        }
        let signals = std::mem::take(&mut announcement.signals);
        self.presence.hear(announcement);
        // The sender of a signal may be new in this same announcement.
        self.update_call(cx);
        if let Some(call) = &self.call {
            call.hear(signals);
        }
    }

    /// Sends all that the last message led to: to the clients, to the lists and to the other nodes.
    pub(super) fn settle(&mut self, cx: Context<'_>) {
        self.audience.close_revoked();
        self.update_call(cx);
        if self.presence.is_stale() {
            self.show_presence(Joining::Nobody, cx);
        }
        self.listing.update(&self.audience, &self.presence, cx);
        if let Some(reactions) = &mut self.reactions
            && reactions.send_if_due()
        {
            if reactions.has_unannounced() {
                self.presence.announce_soon();
            }
            self.audience.start_round();
        }
        self.announce(cx);
        self.audience.flush();
    }

    fn update_call(&mut self, cx: Context<'_>) {
        let Some(call) = &mut self.call else { return };
        let elsewhere = self.presence.attendance().has_call(cx.table).then(|| self.presence.callers_elsewhere());
        if let Some(tokens) = call.update(elsewhere.as_deref(), cx) {
            self.presence.set_callers(tokens);
        }
        if call.has_unannounced() {
            self.presence.announce_soon();
        }
    }

    fn announce(&mut self, cx: Context<'_>) {
        // Taken even if there is no other node, or the signals for a caller who is reconnecting would pile up.
        let (callers, signals) = self.call.as_deref_mut().map(Call::take_unannounced).unwrap_or_default();
        if let Some(presence) = self.presence.take_announcement(&self.audience, cx) {
            let reactions = self.reactions.as_deref_mut().map(Reactions::take_unannounced).unwrap_or_default();
            cx.services.cluster.announce(Announcement { reactions, callers, signals, ..presence });
        }
    }

    pub(super) fn flush(&mut self) {
        self.audience.flush();
    }

    /// When [`settle`](Self::settle) next has reactions to send, or a caller to give up.
    pub(super) fn due(&self) -> Option<Instant> {
        let reactions = self.reactions.as_deref().and_then(Reactions::due);
        reactions.into_iter().chain(self.call.as_deref().and_then(Call::due)).min()
    }

    /// Queues a diff if who is connected has changed, counting a client that is about to be added.
    fn show_presence(&mut self, joining: Joining, cx: Context<'_>) {
        self.presence.count(&self.audience, joining, cx);
        let before = self.presence.shown(cx.table);
        let after = self.presence.show(cx.table, cx.services.clock.now());
        if after.presence != before.presence && !self.audience.is_empty() {
            self.audience.show(&Diff::new(before, after, &Applied::default()));
        }
    }
}

/// An `ok` is queued and not flushed, so that it leaves in one write with its diff.
pub(super) fn queue_ok(client: &Client, id: CommandId, token: Option<Token>, table: &Table) {
    let answer = Answer { action: None, token: token.map(Token::reveal) };
    client.outbox.push_message(&ServerMessage::Ok { id, seq: table.seq(), answer });
}
