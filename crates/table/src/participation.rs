//! Who took part in a game in person. A circle must not trust, or count against, someone who only had a seat.

use std::collections::BTreeMap;

use pegs_protocol::MemberId;

use crate::{
    Entry,
    room::{RoomState, StandIn},
    stored::Change,
};

#[derive(Debug)]
pub(crate) struct Participation {
    turns: BTreeMap<MemberId, Turns>,
    /// Whoever dealt, unless it was on a provisional device.
    dealer: Option<MemberId>,
    /// The deal may be an outsider's: a newcomer or a provisional device made it.
    is_doubtful: bool,
}

/// One person's turns. The cut is none.
#[derive(Debug, Default)]
struct Turns {
    all: u32,
    /// They played these, or asked for the stand-in that did.
    willing: u32,
    /// They played these themselves, on a full device.
    in_person: u32,
}

impl Participation {
    /// Begins with the deal, and the room as it was before.
    pub(crate) fn new(room: &RoomState, deal: &Entry) -> Self {
        let by = deal.by.map(|by| by.0);
        let is_doubtful = deal.provisional || by.is_some_and(|id| room.is_newcomer(id));
        Self { turns: BTreeMap::new(), dealer: by.filter(|_| !deal.provisional), is_doubtful }
    }

    /// Takes an entry that is about to be applied to `room`, where `on_turn` is to move.
    pub(crate) fn note(&mut self, room: &RoomState, entry: &Entry, on_turn: Option<MemberId>) {
        let (&Some(Change::Turn { bot, .. }), Some(id)) = (&entry.change, on_turn) else { return };
        let has_chosen = room.members.get(&id).is_some_and(|member| member.stand_in == Some(StandIn::Chosen));
        let turns = self.turns.entry(id).or_default();
        turns.all += 1;
        turns.willing += u32::from(!bot || has_chosen);
        turns.in_person += u32::from(!bot && !entry.provisional);
    }

    /// Whether they played most of their turns in person, and so saw whoever else did. A deal shows nothing of the kind:
    /// others can be let in after the dealer has gone.
    pub(crate) fn was_surely_there(&self, id: MemberId) -> bool {
        self.turns.get(&id).is_some_and(|turns| 2 * turns.in_person > turns.all)
    }

    /// Otherwise an outsider could deal game after game to a member who has gone to bed, and lose them all for her.
    pub(crate) fn counts_for(&self, id: MemberId) -> bool {
        !self.is_doubtful || self.dealer == Some(id) || self.turns.get(&id).is_some_and(|turns| turns.willing > 0)
    }
}
