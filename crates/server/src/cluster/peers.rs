//! What this node has heard from the others: who is alive, and whether anything that they said was lost.

use std::{collections::HashMap, time::Duration};

use pegs_protocol::TableCode;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;
use uuid::Uuid;

use super::{news::Announcement, sharing::Sharing};

pub(super) const HEARTBEAT: Duration = Duration::from_millis(200);
pub(super) const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(2);

/// What a node says of itself.
#[derive(Serialize, Deserialize)]
pub(super) struct Heartbeat {
    pub(super) node: Uuid,
    pub(super) can_store: bool,
    /// How many announcements it has made, sent or not. The first release doesn't say, and expects to hear of all tables.
    pub(super) announced: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Roster {
    /// The nodes that can be heard, in order.
    pub(crate) others: Vec<Uuid>,
    /// No living node is missing from them, so whoever is not known to be connected is not.
    pub(crate) complete: bool,
}

impl Default for Roster {
    fn default() -> Self {
        Self { others: Vec::new(), complete: true }
    }
}

#[derive(Default)]
pub(super) struct Peers {
    heard: HashMap<Uuid, Peer>,
    /// Whether this node's latest roll call went through.
    pub(super) can_store: bool,
    pub(super) roster: Roster,
    pub(super) sharing: Sharing,
}

struct Peer {
    can_store: bool,
    heard_at: Instant,
    /// What its next heartbeat says if none of its announcements is lost.
    announced: u64,
}

impl Peers {
    pub(super) fn heartbeat(&mut self, Heartbeat { node, can_store, announced }: Heartbeat) {
        let peer = Peer { can_store, heard_at: Instant::now(), announced: announced.unwrap_or(0) };
        let received = self.heard.insert(node, peer).map_or(0, |before| before.announced);
        if announced != Some(received) {
            self.sharing.doubt();
        }
    }

    /// A node that has only now been found to hold the table is owed an answer, whether it asked for one or not.
    pub(super) fn announcement(&mut self, announcement: &mut Announcement) {
        if let Some(peer) = self.heard.get_mut(&announcement.node) {
            peer.announced += 1;
        }
        announcement.wants_presence |= self.sharing.announced(announcement.code);
    }

    /// Those of this node's tables that another may hold too.
    pub(super) fn shared(&self, mut codes: Vec<TableCode>) -> Vec<TableCode> {
        codes.retain(|&code| self.sharing.is_shared(code));
        codes
    }

    /// Whether this node can't reach the store, though another can.
    pub(super) fn is_cut_off(&self) -> bool {
        !self.can_store && self.heard.values().any(|peer| peer.can_store)
    }

    /// Takes the nodes that the store lists as alive, and returns whether the roster has changed.
    pub(super) fn update(&mut self, living: &[Uuid]) -> bool {
        let fell_silent = self.heard.extract_if(|_, peer| peer.heard_at.elapsed() >= HEARTBEAT_TIMEOUT).count();
        let mut others: Vec<Uuid> = self.heard.keys().copied().collect();
        others.sort_unstable();
        let roster = Roster { complete: living.iter().all(|node| others.contains(node)), others };
        if fell_silent > 0 || !roster.complete {
            self.sharing.doubt();
        }
        std::mem::replace(&mut self.roster, roster) != self.roster
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    const OTHER: Uuid = Uuid::from_u128(1);

    fn beat(peers: &mut Peers, announced: Option<u64>) {
        peers.heartbeat(Heartbeat { node: OTHER, can_store: true, announced });
        peers.update(&[OTHER]);
    }

    /// Whether a table that was announced and one that wasn't count as shared.
    fn shared(peers: &Peers) -> [bool; 2] {
        [1, 2].map(|number| peers.sharing.is_shared(TableCode::from_random(number)))
    }

    fn with_one_announcement() -> Peers {
        let mut peers = Peers::default();
        beat(&mut peers, Some(0));
        let code = TableCode::from_random(1);
        let mut announcement = Announcement {
            node: OTHER,
            code,
            seq: 1,
            players: Vec::new(),
            spectators: 0,
            wants_presence: false,
            reactions: Vec::new(),
            callers: Vec::new(),
            signals: Vec::new(),
        };
        peers.announcement(&mut announcement);
        assert!(announcement.wants_presence);
        beat(&mut peers, Some(1));
        peers
    }

    #[tokio::test(start_paused = true)]
    async fn a_table_is_shared_from_its_announcement_until_the_other_node_has_long_been_silent_about_it() {
        let mut peers = with_one_announcement();
        assert_eq!(shared(&peers), [true, false]);
        advance(Duration::from_secs(30)).await;
        beat(&mut peers, Some(1));
        peers.sharing.forget_silent();
        assert_eq!(shared(&peers), [false, false]);
    }

    #[tokio::test(start_paused = true)]
    async fn every_table_is_shared_for_a_while_after_anything_may_have_been_lost() {
        let doubts: [fn(&mut Peers); 3] = [
            |peers| beat(peers, Some(2)),
            |peers| beat(peers, None),
            |peers| assert!(peers.update(&[OTHER, Uuid::from_u128(2)])),
        ];
        for doubt in doubts {
            let mut peers = with_one_announcement();
            doubt(&mut peers);
            assert_eq!(shared(&peers), [true, true]);
            advance(Duration::from_secs(11)).await;
            assert_eq!(shared(&peers), [true, false]);
            assert!(peers.update(&[]));
            assert_eq!(shared(&peers), [true, true], "the other node has fallen silent");
        }
    }
}
