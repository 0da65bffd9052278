//! Who took part in a game in person. A circle must not trust, or count against, someone who only had a seat.

use std::collections::{BTreeMap, BTreeSet};

use pegs_protocol::MemberId;

use crate::room::{RoomState, StandIn};

#[derive(Debug)]
pub(crate) struct Participation {
    /// Everyone who has dealt or played, and whether it was surely they: they had no provisional device.
    players: BTreeMap<MemberId, bool>,
    /// The accepted players, if a newcomer dealt.
    dealt_in_by_newcomer: BTreeSet<MemberId>,
}

impl Participation {
    /// Begins with the room in which `dealer` dealt.
    pub(crate) fn new(room: &RoomState, dealer: Option<MemberId>) -> Self {
        let is_newcomer = |id| room.is_newcomer(id);
        let accepted = room.seating.people().filter(|&id| !is_newcomer(id) && dealer.is_some_and(is_newcomer));
        let mut this = Self { players: BTreeMap::new(), dealt_in_by_newcomer: accepted.collect() };
        dealer.into_iter().for_each(|dealer| this.note_turn(room, dealer, false));
        this
    }

    /// A stand-in's turn is its person's doing only if they asked for it.
    pub(crate) fn note_turn(&mut self, room: &RoomState, id: MemberId, by_bot: bool) {
        if let Some(member) = room.members.get(&id).filter(|it| !by_bot || it.stand_in == Some(StandIn::Chosen)) {
            *self.players.entry(id).or_default() |= member.devices.iter().all(|it| it.provisional_until.is_none());
        }
    }

    pub(crate) fn was_surely_there(&self, id: MemberId) -> bool {
        self.players.get(&id) == Some(&true)
    }

    /// Otherwise an outsider could deal game after game to a member who has gone to bed, and lose them all for her.
    pub(crate) fn counts_for(&self, id: MemberId) -> bool {
        self.players.contains_key(&id) || !self.dealt_in_by_newcomer.contains(&id)
    }
}
