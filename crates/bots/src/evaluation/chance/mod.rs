//! Each team's chance of winning, from the pegs, the rules and the turn.
//!
//! A small network gives each colour a *standing*, in turns, and a team's is their sum. A *sharpness* says how much a
//! turn of lead is worth at this stage of this kind of game. The chances are the softmax of their products.

mod inputs;
mod model;

use arrayvec::ArrayVec;
pub(crate) use inputs::{Race, RaceEncoder};
pub(crate) use model::ChanceLearner;
pub use model::ChanceModel;
use pegs_engine::{Board, MAX_SEATS, Seat};

/// A chance for each team. They add up to 1.
pub type Chances = ArrayVec<f32, MAX_SEATS>;

/// Each team's chance of winning between evenly matched good players, when `turn` is about to play. It takes
/// microseconds, and knows no cards.
///
/// ```
/// use pegs_bots::chances;
/// use pegs_engine::{Board, Rules, Seat, TableSize};
///
/// let at_the_start = chances(&Board::new(TableSize::Four, Rules::default()), Seat::FIRST);
/// assert!(at_the_start.iter().all(|chance| (chance - 0.5).abs() < 0.03));
/// ```
pub fn chances(board: &Board, turn: Seat) -> Chances {
    match board.winner() {
        Some(winner) => board.rule_set().teams().all().map(|team| f32::from(team == winner)).collect(),
        None => ChanceModel::bundled().chances(&RaceEncoder::new(board).encode(board, turn)),
    }
}
