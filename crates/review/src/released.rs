//! Names from earlier releases, kept so that programs which use them still compile.

use pegs_engine::{Action, Game};
use pegs_protocol::{Comparison, CreditedRecord, GameRecord, Review};

/// The earlier name of [`ReplayError`](crate::ReplayError).
pub use crate::ReplayError as Unplayable;
use crate::{ReplayError, Reviewer};

/// [`game_before_turn`](crate::game_before_turn) for a game under house rules.
pub fn game_before(record: &GameRecord, turn: usize) -> Result<Game, ReplayError> {
    crate::game_before_turn(&record.into(), turn)
}

/// [`compare_at_turn`](crate::compare_at_turn) for a game under house rules.
pub fn compare(record: &GameRecord, turn: usize, action: &Action, against: &Action) -> Result<Comparison, ReplayError> {
    crate::compare_at_turn(&record.into(), turn, action, against)
}

impl Reviewer {
    /// [`of`](Self::of) for a game under house rules.
    pub fn new(record: &GameRecord) -> Result<Self, ReplayError> {
        Self::of(&record.into())
    }

    /// [`into_review`](Self::into_review) for a game under house rules.
    pub fn finish(self, credit: Option<&CreditedRecord>) -> Review {
        self.review_for(credit)
    }
}
