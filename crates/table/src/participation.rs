//! Who took part in a game in person. A circle must not trust, or count against, someone who only had a seat.

use std::collections::{BTreeMap, BTreeSet};

use pegs_protocol::MemberId;

use crate::room::RoomState;

#[derive(Debug)]
pub(crate) struct Participation {
    /// Everyone who has done anything themselves, and whether it was surely they: they had no provisional device.
    acted: BTreeMap<MemberId, bool>,
    /// The accepted players, if a newcomer dealt.
    dealt_in_by_newcomer: BTreeSet<MemberId>,
}

impl Participation {
    /// Begins with the room in which `dealer` dealt.
    pub(crate) fn new(room: &RoomState, dealer: Option<MemberId>) -> Self {
        let is_newcomer = |id| room.members.get(&id).is_some_and(|member| member.newcomer);
        let accepted = room.seating.people().filter(|&id| !is_newcomer(id) && dealer.is_some_and(is_newcomer));
        let mut this = Self { acted: BTreeMap::new(), dealt_in_by_newcomer: accepted.collect() };
        this.note(room, dealer);
        this
    }

    /// Notes who made the next entry of a table with this room.
    pub(crate) fn note(&mut self, room: &RoomState, by: Option<MemberId>) {
        if let Some((id, member)) = by.and_then(|id| Some((id, room.members.get(&id)?))) {
            *self.acted.entry(id).or_default() |= member.devices.iter().all(|it| it.provisional_until.is_none());
        }
    }

    pub(crate) fn was_surely_there(&self, id: MemberId) -> bool {
        self.acted.get(&id) == Some(&true)
    }

    /// Otherwise an outsider could deal game after game to a member who has gone to bed, and lose them all for her.
    pub(crate) fn counts_for(&self, id: MemberId) -> bool {
        self.acted.contains_key(&id) || !self.dealt_in_by_newcomer.contains(&id)
    }
}
