//! Who is connected to a table, here and at other nodes.

use std::time::Duration;

use tokio::time::Instant;

use super::{audience::GALLERY_SLICE, task::LiveTable};
use crate::{
    cluster::{Announcement, REVIEW_EVERY},
    node::Node,
    table::{Patch, Presence},
    token::TokenHash,
};

/// A large gallery is counted this often, not at every coming and going, each of which would be sent to all of it.
const RECOUNT_EVERY: Duration = Duration::from_secs(1);

pub(super) struct Company {
    /// What the audience has been told.
    pub(super) shown: Presence,
    /// It may no longer be true.
    pub(super) changed: bool,
    /// Other nodes have yet to hear of a change here.
    pub(super) unannounced: bool,
    /// When to tell a large gallery its size.
    pub(super) recount_at: Option<Instant>,
    /// The last word of each other node with an audience, and when it came.
    elsewhere: Vec<(Announcement, Instant)>,
    /// Other nodes should say who is with them.
    curious: bool,
    unknown: bool,
}

impl Company {
    pub(super) fn new(node: &Node) -> Self {
        let unknown = !node.cluster.roster().complete;
        Self {
            shown: Presence { unknown, ..Presence::default() },
            changed: false,
            unannounced: true,
            recount_at: None,
            elsewhere: Vec::new(),
            curious: true,
            unknown,
        }
    }

    pub(super) const fn someone_left(&mut self) {
        self.changed = true;
        self.unannounced = true;
    }
}

impl LiveTable {
    /// Tells the audience who is connected now, counting a newcomer (with their token, if seated) about to be added.
    pub(super) fn show_presence(&mut self, newcomer: Option<Option<TokenHash>>) {
        let company = &mut self.company;
        let elsewhere = company.elsewhere.iter().map(|(heard, _)| heard);
        let far_players = elsewhere.clone().flat_map(|heard| heard.players.iter().copied());
        let mut players: Vec<_> = self.audience.players().chain(newcomer.flatten()).chain(far_players).collect();
        players.sort_unstable();
        players.dedup();
        let near_spectators = self.audience.spectators() + usize::from(newcomer == Some(None));
        let mut spectators = elsewhere.fold(near_spectators, |sum, heard| sum.saturating_add(heard.spectators));

        let now = Instant::now();
        let recount_is_due = company.recount_at.take_if(|due| *due <= now).is_some();
        if spectators > GALLERY_SLICE && spectators != company.shown.spectators && !recount_is_due {
            company.recount_at.get_or_insert(now + RECOUNT_EVERY);
            spectators = company.shown.spectators;
        }
        company.changed = false;
        company.unannounced |= newcomer.is_some();

        let presence = Presence { players, spectators, unknown: company.unknown };
        if presence != company.shown {
            let (before, after) = (self.table.table_view(&company.shown), self.table.table_view(&presence));
            if let Some(patch) = Patch::of_table(self.table.seq(), &before, &after) {
                self.audience.show_all(&patch);
            }
            company.shown = presence;
        }
    }

    pub(super) fn announce_if_changed(&mut self) {
        if std::mem::take(&mut self.company.unannounced) {
            self.node.cluster.announce(|node| Announcement {
                node,
                code: self.code,
                seq: self.table.seq(),
                players: self.audience.players().collect(),
                spectators: self.audience.spectators(),
                curious: std::mem::take(&mut self.company.curious),
            });
        }
    }

    pub(super) async fn hear(&mut self, announcement: Announcement) {
        if announcement.seq > self.table.seq() {
            self.reach(announcement.seq).await;
        }
        let company = &mut self.company;
        company.changed = true;
        company.unannounced |= announcement.curious && !self.audience.is_empty();
        company.elsewhere.retain(|(heard, _)| heard.node != announcement.node);
        if !announcement.players.is_empty() || announcement.spectators > 0 {
            company.elsewhere.push((announcement, Instant::now()));
        }
    }

    /// Forgets the audiences of dead nodes, and repeats ours in case a word was lost.
    pub(super) fn review_presence(&mut self) {
        let roster = self.node.cluster.roster();
        let company = &mut self.company;
        if roster.complete {
            // While a node can't be heard its silence means nothing, so only now does the time count.
            let was_deaf = company.unknown;
            company.elsewhere.retain_mut(|(heard, at)| {
                if was_deaf {
                    *at = Instant::now();
                }
                roster.others.contains(&heard.node) && at.elapsed() < 3 * REVIEW_EVERY
            });
            company.curious |= was_deaf;
        }
        company.unknown = !roster.complete;
        company.changed = true;
        company.unannounced |= company.curious || !self.audience.is_empty();
    }
}
