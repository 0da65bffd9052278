//! The few choices that the evaluation rates highest.

use arrayvec::ArrayVec;
use pegs_engine::{Choice, Seat};

use crate::evaluation::{Evaluator, Rating};

/// Ratings this close are of the same result reached in two ways, such as a split in either order.
const TIE_TOLERANCE: f32 = 1e-4;

/// How long a shortlist may be, and how far behind its last choice may be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutoff {
    length: usize,
    /// A choice rated this many turns below the best is left out.
    margin: f32,
}

impl Cutoff {
    /// Only the best choice, which is how `normal` plays.
    pub(crate) const ONE: Self = Self { length: 1, margin: 0.0 };
    /// For the turns of a playout, of which a search has thousands.
    pub(crate) const NARROW: Self = Self { length: 3, margin: 2.0 };
    /// Both of two choices, however far apart.
    pub(crate) const PAIR: Self = Self { length: 2, margin: f32::INFINITY };
    /// For a real turn.
    pub(crate) const WIDE: Self = Self { length: 12, margin: 4.0 };
}

/// A shortlisted choice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate<'c> {
    pub(crate) choice: &'c Choice,
    /// The colour that the evaluation rated.
    pub(crate) colour: Seat,
    pub(crate) rating: Rating,
    /// The lead afterwards, by the critic. It is 0 for a turn's only candidate, since scores are only compared.
    pub(crate) score: f32,
}

/// It has room for one more than the longest, since a choice is inserted before the last is dropped.
pub(crate) type Shortlist<'c> = ArrayVec<Candidate<'c>, { Cutoff::WIDE.length + 1 }>;

/// The choices with the highest ratings, best first. Of several that tie, only the first is listed.
pub(crate) fn shortlist<'c>(evaluator: &Evaluator, choices: &'c [Choice], limits: Cutoff) -> Shortlist<'c> {
    let mut best = Shortlist::new();
    let mut floor = f32::MIN;
    for (choice, rating) in evaluator.rate_all(choices) {
        let total = rating.total();
        if total < floor {
            continue;
        }
        let place = best.iter().take_while(|better| better.rating.total() > total + TIE_TOLERANCE).count();
        if best.get(place).is_none_or(|next| next.rating.total() < total - TIE_TOLERANCE) {
            best.insert(place, Candidate { choice, colour: evaluator.colour(), rating, score: 0.0 });
            best.truncate(limits.length);
            floor = floor.max(total - limits.margin);
        }
    }
    best.retain(|candidate| candidate.rating.total() >= floor);
    best
}
