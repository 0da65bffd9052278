//! Bots' names. In one game, a bot's name is no other bot's and no person's.

use pegs_engine::Seat;
use pegs_protocol::{Error, same_name};

use super::{Holder, RoomState};
use crate::former::Former;

/// Bots are named for the woods that boards are made of.
pub(super) const BOT_NAMES: [&str; 24] = [
    "Maple", "Oak", "Birch", "Cedar", "Walnut", "Alder", "Cherry", "Elm", "Beech", "Pine", "Larch", "Spruce", "Teak",
    "Yew", "Poplar", "Hickory", "Chestnut", "Sycamore", "Cypress", "Juniper", "Linden", "Aspen", "Fir", "Redwood",
];

pub(crate) fn is_bots_name(name: &str) -> bool {
    BOT_NAMES.iter().any(|wood| same_name(wood, name))
}

impl RoomState {
    /// The bots that need another name, each with that name: those that a person has the name of, and those that have
    /// just taken a person's seat. Such a seat gets back the bot that had it earlier in the game.
    ///
    /// `seq` is the entry that this is for, which numbers a bot once all the woods are taken.
    pub(crate) fn new_bot_names(&self, before: &Self, former: &[Former], seq: u64) -> Vec<(Seat, String)> {
        let mut names: Vec<(Seat, String)> = Vec::new();
        for seat in self.seating.bots_seats() {
            let (name, is_new) = (self.name_at(seat), before.seating.member_at(seat).is_some());
            let is_own = |it: &&Former| it.seat == seat && it.member.is_none();
            let others = || self.seating.occupants().map(|(other, _)| other).filter(move |&other| other != seat);
            let is_persons = |other: Seat| self.seating.member_at(other).is_some();
            if !is_new && !others().any(|other| is_persons(other) && same_name(self.name_at(other), name)) {
                continue;
            }
            let is_free = |wanted: &&str| {
                let renamed = |other| names.iter().find(|(seat, _)| *seat == other).map(|(_, name)| name.as_str());
                let seated = others().map(|other| renamed(other).unwrap_or(self.name_at(other)));
                let earlier = former.iter().filter(|it| !is_own(it)).map(|it| it.name.as_str());
                let leaving = before.seating.people().filter_map(|id| Some(before.members.get(&id)?.name.as_str()));
                !seated.chain(earlier).chain(leaving).any(|taken| same_name(taken, wanted))
            };
            let returning = former.iter().rfind(is_own).map(|it| it.name.as_str());
            let free = returning.into_iter().chain([name]).chain(BOT_NAMES).find(is_free);
            if free != Some(name) {
                names.push((seat, free.map_or_else(|| format!("Bot {seq}{seat}"), str::to_owned)));
            }
        }
        names
    }

    pub(crate) fn rename_bot(&mut self, seat: Seat, to: String) -> Result<(), Error> {
        if let Some(Holder::Bot { name, .. }) = self.seating.slot(seat)?.as_mut().map(|it| &mut it.holder) {
            *name = to;
        }
        Ok(())
    }
}
