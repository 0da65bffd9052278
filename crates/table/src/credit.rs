//! Whose game it was. A game's record, the page and a circle all go by this one rule.

use std::collections::BTreeMap;

use pegs_engine::{Seat, Teams};
use pegs_protocol::MemberId;

use crate::{PlayedGame, PlayedTurn, Sitter};

/// Tells players apart. A circle's member who leaves a table and comes back has a new id there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Identity<'a> {
    InCircle(MemberId),
    AtTable(MemberId),
    /// Earlier releases could give two bots of one game the same name.
    Bot(Seat, &'a str),
}

fn identity(seat: Seat, sitter: &Sitter) -> Identity<'_> {
    match (sitter.circle_member, sitter.member) {
        (Some(id), _) => Identity::InCircle(id),
        (None, Some(id)) => Identity::AtTable(id),
        (None, None) => Identity::Bot(seat, &sitter.name),
    }
}

/// See [`PlayedGame::credited`]. `seats` has who held each at the end, and `turns` who held the seat on turn.
pub(crate) fn credited<'a>(
    teams: Teams,
    seats: &'a [(Seat, Sitter)],
    turns: impl Iterator<Item = (Seat, &'a Sitter)> + Clone,
) -> Vec<(Seat, &'a Sitter)> {
    let mut credited: Vec<(Seat, &Sitter)> = Vec::new();
    for &(seat, ref last) in seats {
        // Each holder's number of turns, and their latest.
        let mut held = BTreeMap::from([(identity(seat, last), (0, 0, last))]);
        for (index, (_, sitter)) in turns.clone().enumerate().filter(|(_, turn)| turn.0 == seat) {
            let holder = held.entry(identity(seat, sitter)).or_insert((0, index, sitter));
            *holder = (holder.0 + 1, index, sitter);
        }
        let seat_of = |who| credited.iter().find(|&&(seat, it)| identity(seat, it) == who).map(|it| it.0);
        held.retain(|&who, _| seat_of(who).is_none_or(|other| teams.of(other) == teams.of(seat)));
        let most = held.into_iter().max_by_key(|&(_, (count, latest, _))| (count, latest));
        let named = most.filter(|&(who, _)| seat_of(who).is_none()).map(|(_, (.., sitter))| (seat, sitter));
        credited.extend(named);
    }
    credited
}

impl PlayedGame {
    /// Who is credited with the game, in the order of their seats.
    ///
    /// Each seat's game goes to whoever held it for most of its turns, or of two who held it equally long, the later.
    /// A stand-in's turns are its person's. Someone with two colours is named once, and nobody for two teams.
    pub fn credited(&self) -> Vec<(Seat, &Sitter)> {
        credited(self.teams, &self.seats, self.turns.iter().map(|turn| (turn.seat, &turn.sitter)))
    }

    /// How many opponents' pegs one of the [`credited`](Self::credited) hit, with any colour. A stand-in's hits are not
    /// its person's.
    pub fn hits_by(&self, seat: Seat, sitter: &Sitter) -> u32 {
        let is_own = |turn: &&PlayedTurn| {
            identity(turn.seat, &turn.sitter) == identity(seat, sitter) && turn.by_bot == sitter.member.is_none()
        };
        self.turns.iter().filter(is_own).map(|turn| turn.hits).sum()
    }
}
