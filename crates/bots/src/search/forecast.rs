//! What happens in the playouts after each of two choices, so that a review can say why one did better.

use pegs_engine::{Board, Choice, Observation, Place, Seat};
use rand::Rng;

use super::with_pair;
use crate::{
    Effort,
    evaluation::{IN_SPOT, base_value, share_of_lead},
};

/// More holes than any card walks.
pub const LEAP: i32 = 14;

/// Something that can happen to a colour in one turn, as the searching seat's team sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    /// One of the team's pegs is sent to start.
    IsHit,
    /// One of the team's pegs goes past its home.
    PassesHome,
    /// An opponent's peg gains more holes than a card walks.
    OpponentsShortcut,
    /// An opponent's peg is sent to start.
    Hits,
    /// One of the team's pegs is sent a long way on, to its in-spot.
    IsHelped,
    /// One of the team's pegs gains more holes than a card walks, in any other way.
    Shortcut,
    /// One of the team's pegs enters home.
    EntersHome,
}

impl Happening {
    const ALL: [Self; 7] = [
        Self::IsHit,
        Self::PassesHome,
        Self::OpponentsShortcut,
        Self::Hits,
        Self::IsHelped,
        Self::Shortcut,
        Self::EntersHome,
    ];

    /// The most that happened to a colour between two boards.
    fn of(colour: Seat, is_own_team: bool, is_moved: bool, [before, after]: [&Board; 2]) -> Option<Self> {
        let moves = || colour.pegs().map(|peg| (before.place(peg), after.place(peg))).filter(|(from, to)| from != to);
        let to_go = |place| i32::from(before.distance_from(place, colour));
        let gains = || moves().map(|(from, to)| (from, to_go(from) - to_go(to)));
        if moves().any(|(_, to)| to == Place::Start) {
            Some(if is_own_team { Self::IsHit } else { Self::Hits })
        } else if gains().any(|(_, gain)| gain >= LEAP) {
            let own = if is_moved { Self::Shortcut } else { Self::IsHelped };
            Some(if is_own_team { own } else { Self::OpponentsShortcut })
        } else if gains().any(|(from, gain)| gain <= -LEAP && to_go(from) < i32::from(IN_SPOT) + LEAP) {
            is_own_team.then_some(Self::PassesHome)
        } else {
            let enters = moves().any(|places| matches!(places, (Place::Track(_), Place::Home(_))));
            (is_own_team && enters).then_some(Self::EntersHome)
        }
    }
}

/// How two choices differ in one [`Happening`], from the choice itself to the end of a playout.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Forecast {
    /// What is counted.
    pub happening: Happening,
    /// The number of deals that both choices were played out on.
    pub deals: u32,
    /// The deals in which it happened after the first choice, and after the second.
    pub happened: [u32; 2],
    /// The deals in which it happened after only one of the two.
    pub disagreed: u32,
    /// The turns by which it puts the first choice ahead, summed over the deals.
    pub turns: f32,
}

/// A forecast for each happening. It rests on no deal if the two choices come to the same.
pub(crate) fn forecasts(
    observation: &Observation,
    pair: &[Choice; 2],
    effort: Effort,
    rng: &mut impl Rng,
) -> [Forecast; Happening::ALL.len()] {
    let seat = observation.position.seat;
    let mut forecasts =
        Happening::ALL.map(|happening| Forecast { happening, deals: 0, happened: [0; 2], disagreed: 0, turns: 0.0 });
    with_pair(observation, pair, effort, rng, |deal, scorer, candidates| {
        let [first, second] = candidates.each_ref().map(|candidate| {
            let (mut worth, mut before) = ([None; Happening::ALL.len()], observation.position.board);
            deal.watch(scorer, candidate, |mover, after| {
                add_turn(&mut worth, seat, mover, [&before, after]);
                before = *after;
            });
            worth
        });
        for (forecast, (first, second)) in forecasts.iter_mut().zip(first.into_iter().zip(second)) {
            forecast.deals += 1;
            forecast.happened[0] += u32::from(first.is_some());
            forecast.happened[1] += u32::from(second.is_some());
            forecast.disagreed += u32::from(first.is_some() != second.is_some());
            forecast.turns += first.unwrap_or(0.0) - second.unwrap_or(0.0);
        }
    });
    forecasts
}

/// Adds what each of a turn's happenings was worth to `seat`'s team.
fn add_turn(worth: &mut [Option<f32>], seat: Seat, mover: Seat, boards @ [before, after]: [&Board; 2]) {
    let moved = before.colours_moved_by(mover);
    for colour in before.size().seats() {
        let (share, is_moved) = (share_of_lead(before, seat, colour), moved.contains(&colour));
        if let Some(happening) = Happening::of(colour, share > 0.0, is_moved, boards) {
            // Any move is expected to gain its own colour a turn.
            let gain = base_value(after, colour) - base_value(before, colour) - f32::from(is_moved);
            *worth[happening as usize].get_or_insert(0.0) += share * gain;
        }
    }
}
