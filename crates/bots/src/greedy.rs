//! The fixed baseline: gain as many holes as possible, now.

use pegs_engine::{Board, Choice, Peg, Position, Seat};
use rand::{Rng, seq::IndexedRandom};

/// The choice that leaves the largest [`lead`], ties at random.
pub(crate) fn choose(position: &Position, rng: &mut impl Rng) -> Option<Choice> {
    let lead_after = |choice: &Choice| {
        let mut board = position.board;
        if let Choice::Play(_, play) = choice {
            board.apply(play);
        }
        lead(&board, position.seat)
    };
    let mut rated: Vec<_> = position.legal_actions().into_iter().map(|choice| (lead_after(&choice), choice)).collect();
    let largest = rated.iter().map(|&(lead, _)| lead).max()?;
    rated.retain(|&(lead, _)| lead == largest);
    rated.choose(rng).map(|(_, choice)| choice.clone())
}

/// The opponents' distances to go, less those of `seat`'s team.
fn lead(board: &Board, seat: Seat) -> i32 {
    let signed = |peg: Peg| {
        let distance = i32::from(board.distance_to_go(peg));
        if board.team(peg.seat()) == board.team(seat) { -distance } else { distance }
    };
    board.size().pegs().map(signed).sum()
}
