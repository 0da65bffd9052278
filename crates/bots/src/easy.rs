//! How `easy` chooses: it gains as many holes as it can on this turn.

use pegs_engine::{Board, Choice, MAX_SEATS, PEGS_PER_SEAT, Play, Position, Seat, Step};
use rand::{Rng, seq::IndexedRandom};

/// The choice that adds most to the team's lead, ties at random.
pub(crate) fn choose<'c>(position: &Position, choices: &'c [Choice], rng: &mut impl Rng) -> Option<&'c Choice> {
    let gain = |choice: &Choice| match choice {
        Choice::Play(_, play) => lead_gained(&position.board, position.seat, play),
        Choice::Discard(_) => 0,
    };
    let mut rated: Vec<_> = choices.iter().map(|choice| (gain(choice), choice)).collect();
    let largest = rated.iter().map(|&(lead, _)| lead).max()?;
    rated.retain(|&(lead, _)| lead == largest);
    rated.choose(rng).map(|&(_, choice)| choice)
}

/// What a play adds to the opponents' distances to go, less what it adds to those of `seat`'s team.
fn lead_gained(board: &Board, seat: Seat, play: &Play) -> i32 {
    let mut places = [None; MAX_SEATS * PEGS_PER_SEAT];
    let gained = |(Step { peg, to }, _)| {
        let from = places[peg.index()].replace(to).unwrap_or(board.place(peg));
        let holes = i32::from(board.distance_from(from, peg.seat())) - i32::from(board.distance_from(to, peg.seat()));
        if board.team(peg.seat()) == board.team(seat) { holes } else { -holes }
    };
    play.in_order().map(gained).sum()
}
