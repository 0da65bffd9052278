//! Who is connected to a table, here and at other nodes.

use std::time::Duration;

use pegs_table::{Attendance, Connections, Millis, Presence, Shown, Table, TokenHash};
use tokio::time::Instant;

use super::{
    audience::{Audience, GALLERY_SLICE},
    context::Context,
    services::Services,
};
use crate::cluster::{Announcement, Participant, REVIEW_EVERY, Roster};

/// A large gallery is told its size only this often. Otherwise each coming and going would be sent to all of it.
const RECOUNT_EVERY: Duration = Duration::from_secs(1);

/// Who is about to be added to the audience.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joining {
    Nobody,
    Spectator,
    Player(TokenHash),
}

pub(super) struct PresenceTracker {
    attendance: Attendance,
    /// What the audience was last told, and when.
    shown: Presence,
    shown_at: Millis,
    /// What they were told may no longer be true.
    is_stale: bool,
    /// Other nodes have yet to hear of a change here.
    unannounced: bool,
    /// When to tell a large gallery its size.
    recount_at: Option<Instant>,
    /// The latest announcement of each other node that has an audience, and when it came.
    elsewhere: Vec<(Announcement, Instant)>,
    /// Our next announcement asks the other nodes who is connected to them.
    wants_presence: bool,
    /// A living node can't be heard, so anyone may be connected there.
    unknown: bool,
}

impl PresenceTracker {
    pub(super) fn new(services: &Services) -> Self {
        let mut attendance = Attendance::new(services.config.waits());
        if services.voice.is_some() {
            attendance.set_callers(Vec::new());
        }
        Self {
            attendance,
            shown: Presence::default(),
            shown_at: 0,
            is_stale: true,
            unannounced: true,
            recount_at: None,
            elsewhere: Vec::new(),
            wants_presence: true,
            unknown: !services.cluster.roster().complete,
        }
    }

    pub(super) const fn attendance(&self) -> &Attendance {
        &self.attendance
    }

    /// A table with the presence that the audience was last told.
    pub(super) const fn shown<'a>(&self, table: &'a Table) -> Shown<'a> {
        Shown { table, presence: self.shown }
    }

    /// Works out the presence as of `now`, which the caller is about to tell the audience.
    pub(super) fn show<'a>(&mut self, table: &'a Table, now: Millis) -> Shown<'a> {
        (self.shown, self.shown_at) = (self.attendance.presence(table, now), now);
        self.shown(table)
    }

    pub(super) const fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// When the passing of time alone will next change what is shown.
    pub(super) fn next_change(&self, table: &Table) -> Option<Millis> {
        self.attendance.next_change(table, self.shown_at)
    }

    pub(super) const fn recount_at(&self) -> Option<Instant> {
        self.recount_at
    }

    pub(super) const fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub(super) const fn announce_soon(&mut self) {
        self.unannounced = true;
    }

    pub(super) const fn someone_left(&mut self) {
        self.is_stale = true;
        self.unannounced = true;
    }

    /// Lets the game go on as if its players had just left.
    pub(super) fn resume(&mut self) {
        self.attendance.resume();
    }

    /// Those who have joined the call at other nodes.
    pub(super) fn callers_elsewhere(&self) -> Vec<Participant> {
        self.elsewhere.iter().flat_map(|(heard, _)| &heard.callers).copied().collect()
    }

    pub(super) fn set_callers(&mut self, tokens: Vec<TokenHash>) {
        self.attendance.set_callers(tokens);
        self.is_stale = true;
    }

    /// Brings the attendance up to date with the sockets here and at other nodes.
    pub(super) fn count(&mut self, audience: &Audience, joining: Joining, cx: Context<'_>) {
        let new_player = if let Joining::Player(token) = joining { Some(token) } else { None };
        let elsewhere = self.elsewhere.iter().map(|(heard, _)| heard);
        let far_players = elsewhere.clone().flat_map(|heard| heard.players.iter().copied());
        let players = audience.players().chain(new_player).chain(far_players).collect();
        let near_spectators = audience.spectators() + usize::from(joining == Joining::Spectator);
        let mut spectators = elsewhere.fold(near_spectators, |sum, heard| sum.saturating_add(heard.spectators));

        let now = Instant::now();
        let recount_is_due = self.recount_at.take_if(|due| *due <= now).is_some();
        let counted = self.attendance.connections().spectators;
        if spectators > GALLERY_SLICE && spectators != counted && !recount_is_due {
            self.recount_at.get_or_insert(now + RECOUNT_EVERY);
            spectators = counted;
        }
        self.is_stale = false;
        self.unannounced |= joining != Joining::Nobody;

        let any_here = joining != Joining::Nobody || !audience.is_empty();
        let connections = Connections { players, spectators, unknown: self.unknown, any_here };
        self.attendance.update(cx.table, connections, cx.services.clock.now());
    }

    /// What the other nodes are to be told of the audience here, if anything has changed.
    pub(super) fn take_announcement(&mut self, audience: &Audience, cx: Context<'_>) -> Option<Announcement> {
        let cluster = &cx.services.cluster;
        (std::mem::take(&mut self.unannounced) && cluster.has_nats()).then(|| Announcement {
            node: cluster.id,
            code: cx.table.code(),
            seq: cx.table.seq(),
            players: audience.players().collect(),
            spectators: audience.spectators(),
            wants_presence: std::mem::take(&mut self.wants_presence),
            reactions: Vec::new(),
            callers: Vec::new(),
            signals: Vec::new(),
        })
    }

    pub(super) fn hear(&mut self, announcement: Announcement) {
        self.is_stale = true;
        self.unannounced |= announcement.wants_presence;
        self.elsewhere.retain(|(heard, _)| heard.node != announcement.node);
        if !announcement.players.is_empty() || announcement.spectators > 0 || !announcement.callers.is_empty() {
            self.elsewhere.push((announcement, Instant::now()));
        }
    }

    /// Forgets the audiences of dead nodes, and has ours announced again. That is done even if ours is empty, because
    /// other nodes send news of a table only while they know that this node holds it.
    pub(super) fn review(&mut self, roster: &Roster) {
        if roster.complete {
            // A node's silence meant nothing while it couldn't be heard, so its time starts again now.
            let was_deaf = self.unknown;
            self.elsewhere.retain_mut(|(heard, at)| {
                if was_deaf {
                    *at = Instant::now();
                }
                roster.others.contains(&heard.node) && at.elapsed() < 3 * REVIEW_EVERY
            });
            self.wants_presence |= was_deaf;
        }
        self.unknown = !roster.complete;
        self.is_stale = true;
        self.unannounced = true;
    }
}
