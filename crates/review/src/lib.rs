//! The review of a finished game: what each turn cost, why, and how lucky its cards were. `docs/review.md` says how it
//! works and how far it can be trusted.
//!
//! A [`Reviewer`] replays a record, and gives [`judge`] only what each turn's player knew.
//!
//! ```
//! # let file = include_bytes!("../../record/tests/data/version-1.json");
//! let mut record = pegs_record::read(file)?;
//! record.turns.truncate(8);
//!
//! let mut reviewer = pegs_review::Reviewer::of(&record)?;
//! while reviewer.judge_next() {}
//! let review = reviewer.into_review(None);
//! assert_eq!((review.turns.len(), review.chances.len()), (8, 9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod after;
mod comparison;
mod difference;
mod explanation;
mod facts;
mod hints;
mod outlook;
mod released;
mod replay;
mod reviewer;
mod turn;
mod words;

pub use comparison::compare_at_turn;
pub use hints::{Hint, advise, describe, hint};
use pegs_engine::{Board, Seat};
use pegs_protocol::Percentages;
#[doc(hidden)]
pub use released::*;
pub use replay::{ReplayError, game_before_turn};
pub use reviewer::Reviewer;
pub use turn::{Judgement, judge};
pub use words::in_words;

/// [`pegs_bots::chances`] in whole percent. Only a game that has been won shows 0 or 100.
pub fn percentages(board: &Board, turn: Seat) -> Percentages {
    let (least, most) = if board.winner().is_some() { (0, 100) } else { (1, 99) };
    pegs_bots::chances(board, turn).iter().map(|chance| ((chance * 100.0).round() as u8).clamp(least, most)).collect()
}
