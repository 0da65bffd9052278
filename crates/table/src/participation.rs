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
    people: BTreeMap<MemberId, Part>,
    /// Whoever dealt, unless it was on a provisional device.
    dealer: Option<MemberId>,
    /// The deal may be an outsider's: a newcomer or a provisional device made it.
    is_doubtful: bool,
}

/// One person's part in the game. The cut is no turn.
#[derive(Debug, Default)]
struct Part {
    /// Where they asked for their latest stand-in, if that was during this game.
    chose_stand_in: Option<On>,
    turns: u32,
    /// They played these, or asked for the stand-in that did.
    own: u32,
    /// Of their own, those from a full device.
    surely_own: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum On {
    FullDevice,
    ProvisionalDevice,
}

impl On {
    const fn of(entry: &Entry) -> Self {
        if entry.provisional { Self::ProvisionalDevice } else { Self::FullDevice }
    }
}

impl Participation {
    /// Begins with the deal, and the room as it was before.
    pub(crate) fn new(room: &RoomState, deal: &Entry) -> Self {
        let by = deal.by.map(|by| by.0);
        let is_doubtful = deal.provisional || by.is_some_and(|id| room.is_newcomer(id));
        Self { people: BTreeMap::new(), dealer: by.filter(|_| !deal.provisional), is_doubtful }
    }

    /// Takes an entry that is about to be applied to `room`, where `on_turn` is to move.
    pub(crate) fn note(&mut self, room: &RoomState, entry: &Entry, on_turn: Option<MemberId>) {
        if let Some(id) = entry.chooser_of_stand_in() {
            self.people.entry(id).or_default().chose_stand_in = Some(On::of(entry));
        }
        let (Some(Change::Turn { bot, .. }), Some(id)) = (&entry.change, on_turn) else { return };
        let (Some(member), part) = (room.members.get(&id), self.people.entry(id).or_default()) else { return };
        let chosen = part.chose_stand_in.filter(|_| member.stand_in == Some(StandIn::Chosen));
        let played = if *bot { chosen } else { Some(On::of(entry)) };
        part.turns += 1;
        part.own += u32::from(played.is_some());
        part.surely_own += u32::from(played == Some(On::FullDevice));
    }

    /// Whether they chose their company: they dealt, or stayed for at least half of their turns.
    pub(crate) fn was_surely_there(&self, id: MemberId) -> bool {
        self.dealer == Some(id) || self.people.get(&id).is_some_and(Part::stayed)
    }

    /// Otherwise an outsider could deal game after game to a member who has gone to bed, and lose them all for her.
    pub(crate) fn counts_for(&self, id: MemberId) -> bool {
        !self.is_doubtful || self.dealer == Some(id) || self.people.get(&id).is_some_and(|part| part.own > 0)
    }
}

impl Part {
    const fn stayed(&self) -> bool {
        self.surely_own > 0 && 2 * self.surely_own >= self.turns
    }
}
