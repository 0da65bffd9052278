//! How `easy` chooses: it gains as many holes as it can on this turn.

use pegs_engine::{Board, Choice, Peg, Position, Seat};
use rand::{Rng, seq::IndexedRandom};

/// The choice that leaves the largest [`lead`], ties at random.
pub(crate) fn choose<'c>(position: &Position, choices: &'c [Choice], rng: &mut impl Rng) -> Option<&'c Choice> {
    let lead_after = |choice: &Choice| {
        let mut board = position.board;
        if let Choice::Play(_, play) = choice {
            board.apply(play);
        }
        lead(&board, position.seat)
    };
    let mut rated: Vec<_> = choices.iter().map(|choice| (lead_after(choice), choice)).collect();
    let largest = rated.iter().map(|&(lead, _)| lead).max()?;
    rated.retain(|&(lead, _)| lead == largest);
    rated.choose(rng).map(|&(_, choice)| choice)
}

/// The opponents' distances to go, less those of `seat`'s team.
fn lead(board: &Board, seat: Seat) -> i32 {
    let signed = |peg: Peg| {
        let distance = i32::from(board.distance_to_go(peg));
        if board.team(peg.seat()) == board.team(seat) { -distance } else { distance }
    };
    board.size().pegs().map(signed).sum()
}
