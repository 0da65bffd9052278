//! Who held a seat earlier in the game. With it the log keeps its names, at no cost to a move.

use pegs_engine::Seat;
use pegs_protocol::{Event, MemberId, same_name};

use crate::{
    Table,
    room::{RoomState, is_bots_name},
};

/// A person or a bot whose seat has gone to another, or a person under an earlier name.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Former {
    pub(crate) seat: Seat,
    /// None for a bot.
    pub(crate) member: Option<MemberId>,
    pub(crate) name: String,
    /// The entry that made the change.
    pub(crate) until: u64,
}

impl Table {
    /// Remembers those who have lost a seat, or changed their name, by the entry that is being applied.
    pub(crate) fn note_former_players(&mut self, before: &RoomState) {
        let moves = || self.log.iter().filter(|(_, it)| !matches!(it.event, Event::Notice(_))).map(|(seq, _)| seq);
        let has_changed = |&seat: &Seat| {
            let person = before.seating.member_at(seat);
            person != self.room.seating.member_at(seat)
                || person.is_some() && before.name_at(seat) != self.room.name_at(seat)
        };
        // Someone who came and went between two moves left no trace in the game.
        let saw_a_move = |&seat: &Seat| {
            let came_at = self.former.iter().rfind(|it| it.seat == seat).map_or(0, |it| it.until);
            moves().any(|seq| seq >= came_at)
        };
        let gone = before.seating.size.seats().filter(has_changed).filter(saw_a_move).map(|seat| Former {
            seat,
            member: before.seating.member_at(seat),
            name: before.name_at(seat).to_owned(),
            until: self.seq,
        });
        let gone: Vec<_> = gone.collect();
        if gone.is_empty() {
            return;
        }
        // However many come and go, this keeps only those whom the log needs, and one for each name that a bot might take.
        let (oldest_move, all) = (moves().next().unwrap_or(self.seq), [&self.former[..], &gone].concat());
        let is_needed = |it: &&Former| {
            let is_latest = || all.iter().all(|other| other.until <= it.until || !same_name(&other.name, &it.name));
            it.until > oldest_move || is_bots_name(&it.name) && is_latest()
        };
        self.former = all.iter().filter(is_needed).cloned().collect();
    }
}
