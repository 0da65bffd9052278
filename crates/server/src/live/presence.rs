//! Who is connected to a table, here and at other nodes.

use std::time::Duration;

use pegs_table::{Applied, Attendance, Connections, Diff, Millis, Presence, Shown, Table, TokenHash};
use tokio::time::Instant;

use super::{audience::GALLERY_SLICE, reactions::Reactions, services::Services, task::LiveTable};
use crate::cluster::{Announcement, REVIEW_EVERY};

/// A large gallery is counted this often, not at every coming and going, each of which would be sent to all of it.
const RECOUNT_EVERY: Duration = Duration::from_secs(1);

/// Who is about to be added to the audience.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Newcomer {
    Nobody,
    Spectator,
    Player(TokenHash),
}

pub(super) struct PresenceTracker {
    pub(super) attendance: Attendance,
    /// What the audience has been told, and as of when.
    pub(super) shown: Presence,
    pub(super) shown_at: Millis,
    /// It may no longer be true.
    pub(super) changed: bool,
    /// Other nodes have yet to hear of a change here.
    pub(super) unannounced: bool,
    /// When to tell a large gallery its size.
    pub(super) recount_at: Option<Instant>,
    /// The last word of each other node with an audience, and when it came.
    elsewhere: Vec<(Announcement, Instant)>,
    /// Other nodes should say who is with them.
    wants_presence: bool,
    unknown: bool,
}

impl PresenceTracker {
    pub(super) fn new(services: &Services) -> Self {
        Self {
            attendance: Attendance::new(services.config.waits()),
            shown: Presence::default(),
            shown_at: 0,
            changed: true,
            unannounced: true,
            recount_at: None,
            elsewhere: Vec::new(),
            wants_presence: true,
            unknown: !services.cluster.roster().complete,
        }
    }

    /// Takes the presence that the audience is about to be told.
    pub(super) fn look(&mut self, table: &Table, now: Millis) {
        (self.shown, self.shown_at) = (self.attendance.presence(table, now), now);
    }

    pub(super) const fn someone_left(&mut self) {
        self.changed = true;
        self.unannounced = true;
    }
}

impl LiveTable {
    /// Tells the audience who is connected now, counting the newcomer.
    pub(super) fn show_presence(&mut self, newcomer: Newcomer) {
        self.count_connections(newcomer);
        let before = self.presence.shown;
        self.presence.look(&self.table, self.services.clock.now());
        let after = Shown { table: &self.table, presence: self.presence.shown };
        if after.presence != before && !self.audience.is_empty() {
            self.audience.show(&Diff::new(Shown { presence: before, ..after }, after, &Applied::default()));
        }
    }

    /// The table as its audience knows it.
    pub(super) const fn shown(&self) -> Shown<'_> {
        Shown { table: &self.table, presence: self.presence.shown }
    }

    /// Brings the attendance up to date with the sockets here and at other nodes.
    pub(super) fn count_connections(&mut self, newcomer: Newcomer) {
        let new_player = if let Newcomer::Player(token) = newcomer { Some(token) } else { None };
        let presence = &mut self.presence;
        let elsewhere = presence.elsewhere.iter().map(|(heard, _)| heard);
        let far_players = elsewhere.clone().flat_map(|heard| heard.players.iter().copied());
        let players = self.audience.players().chain(new_player).chain(far_players).collect();
        let near_spectators = self.audience.spectators() + usize::from(newcomer == Newcomer::Spectator);
        let mut spectators = elsewhere.fold(near_spectators, |sum, heard| sum.saturating_add(heard.spectators));

        let now = Instant::now();
        let recount_is_due = presence.recount_at.take_if(|due| *due <= now).is_some();
        let counted = presence.attendance.connections().spectators;
        if spectators > GALLERY_SLICE && spectators != counted && !recount_is_due {
            presence.recount_at.get_or_insert(now + RECOUNT_EVERY);
            spectators = counted;
        }
        presence.changed = false;
        presence.unannounced |= newcomer != Newcomer::Nobody;

        let any_here = newcomer != Newcomer::Nobody || !self.audience.is_empty();
        let connections = Connections { players, spectators, unknown: presence.unknown, any_here };
        presence.attendance.update(&self.table, connections, self.services.clock.now());
    }

    pub(super) fn announce_if_changed(&mut self) {
        if std::mem::take(&mut self.presence.unannounced) {
            self.services.cluster.announce(|node| Announcement {
                node,
                code: self.code,
                seq: self.table.seq(),
                players: self.audience.players().collect(),
                spectators: self.audience.spectators(),
                wants_presence: std::mem::take(&mut self.presence.wants_presence),
                reactions: self.reactions.as_deref_mut().map(Reactions::take_unannounced).unwrap_or_default(),
            });
        }
    }

    pub(super) async fn hear(&mut self, announcement: Announcement) {
        if announcement.seq > self.table.seq() {
            self.reach(announcement.seq).await;
        }
        if let Some(reactions) = &mut self.reactions {
            reactions.hear(&announcement.reactions);
        }
        let presence = &mut self.presence;
        presence.changed = true;
        presence.unannounced |= announcement.wants_presence;
        presence.elsewhere.retain(|(heard, _)| heard.node != announcement.node);
        if !announcement.players.is_empty() || announcement.spectators > 0 {
            presence.elsewhere.push((announcement, Instant::now()));
        }
    }

    /// Forgets the audiences of dead nodes, and repeats ours, even if it is empty: the others go on telling this node
    /// of the table only while they know that it holds it.
    pub(super) fn review_presence(&mut self) {
        let roster = self.services.cluster.roster();
        let presence = &mut self.presence;
        if roster.complete {
            // While a node can't be heard its silence means nothing, so only now does the time count.
            let was_deaf = presence.unknown;
            presence.elsewhere.retain_mut(|(heard, at)| {
                if was_deaf {
                    *at = Instant::now();
                }
                roster.others.contains(&heard.node) && at.elapsed() < 3 * REVIEW_EVERY
            });
            presence.wants_presence |= was_deaf;
        }
        presence.unknown = !roster.complete;
        presence.changed = true;
        presence.unannounced = true;
    }
}
