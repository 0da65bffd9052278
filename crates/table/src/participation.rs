//! Who took part in a game in person. A circle must not trust, or count against, someone who only had a seat.

use std::collections::{BTreeMap, BTreeSet};

use pegs_protocol::MemberId;

use crate::room::{Member, RoomState, StandIn};

#[derive(Debug)]
pub(crate) struct Participation {
    turns: BTreeMap<MemberId, Turns>,
    /// Whoever dealt, if it was surely they.
    dealer: Option<MemberId>,
    /// The accepted players, if a newcomer dealt.
    dealt_in_by_newcomer: BTreeSet<MemberId>,
    /// Those whose stand-in is left over from before the deal. They did not choose it for this game.
    left_over: BTreeSet<MemberId>,
}

/// One person's turns. The cut is none.
#[derive(Debug, Default)]
struct Turns {
    all: u32,
    /// They played these, or asked for the stand-in that did.
    own: u32,
    /// Of their own, those that no provisional device could have played.
    surely_own: u32,
}

impl Participation {
    /// Begins with the room in which `dealer` dealt.
    pub(crate) fn new(room: &RoomState, dealer: Option<MemberId>) -> Self {
        let is_newcomer = |id| room.is_newcomer(id);
        let accepted = room.seating.people().filter(|&id| !is_newcomer(id) && dealer.is_some_and(is_newcomer));
        let dealer = dealer.filter(|id| room.members.get(id).is_some_and(has_only_full_devices));
        let left_over = room.members.iter().filter(|(_, member)| member.stand_in.is_some()).map(|(&id, _)| id);
        Self {
            turns: BTreeMap::new(),
            dealer,
            dealt_in_by_newcomer: accepted.collect(),
            left_over: left_over.collect(),
        }
    }

    pub(crate) fn note_turn(&mut self, room: &RoomState, id: MemberId, by_bot: bool) {
        let Some(member) = room.members.get(&id) else { return };
        if !by_bot {
            self.left_over.remove(&id);
        }
        let is_own = !by_bot || member.stand_in == Some(StandIn::Chosen) && !self.left_over.contains(&id);
        let turns = self.turns.entry(id).or_default();
        turns.all += 1;
        turns.own += u32::from(is_own);
        turns.surely_own += u32::from(is_own && has_only_full_devices(member));
    }

    /// Whether they chose their company: they dealt, or stayed for at least half of their turns.
    pub(crate) fn was_surely_there(&self, id: MemberId) -> bool {
        self.dealer == Some(id) || self.turns.get(&id).is_some_and(|turns| 2 * turns.surely_own >= turns.all)
    }

    /// Otherwise an outsider could deal game after game to a member who has gone to bed, and lose them all for her.
    pub(crate) fn counts_for(&self, id: MemberId) -> bool {
        !self.dealt_in_by_newcomer.contains(&id) || self.turns.get(&id).is_some_and(|turns| turns.own > 0)
    }
}

fn has_only_full_devices(member: &Member) -> bool {
    member.devices.iter().all(|device| device.provisional_until.is_none())
}
