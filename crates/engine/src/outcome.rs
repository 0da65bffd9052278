//! What came of an action: all that is needed to replay it.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Board, Card, Peg, Place, Play, Seat, action::MAX_HITS, spelling::is_default};

/// The effect of a legal action.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// The deck was cut, and the cards are dealt.
    Cut {
        /// The cards that went from the top to the bottom.
        at: u16,
    },
    /// A card was played or discarded.
    Turn {
        /// The card.
        card: Card,
        /// The pegs that moved, in order; none for a discard.
        moves: Relocations,
        /// The new draw pile, top card first, if the old one ran out in the draws that followed.
        reshuffle: Option<Vec<Card>>,
    },
}

/// One peg's change of place, by a step or by a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Relocation {
    /// The peg.
    pub peg: Peg,
    /// Where it stood.
    pub from: Place,
    /// Where it went.
    pub to: Place,
    /// For a step, the holes walked: backward if negative, 0 for a jump.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<i8>,
    /// It was hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit: bool,
}

/// All the changes of place of one turn.
pub type Relocations = ArrayVec<Relocation, { MAX_HITS + 2 }>;

impl Play {
    /// What this play does to `board`, peg by peg.
    pub fn relocations(&self, board: &Board) -> Relocations {
        let mut board = *board;
        let relocate = |(step, by): (crate::Step, Option<i8>)| {
            let from = board.place(step.peg);
            board.put(step.peg, step.to);
            Relocation { peg: step.peg, from, to: step.to, by, hit: by.is_none() }
        };
        self.in_order().map(relocate).collect()
    }
}

/// A card taken from the draw pile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Draw {
    /// Who took it.
    pub seat: Seat,
    /// The card.
    pub card: Card,
}

/// The draws after a turn: at most one by the seat that played, then one by the next.
pub type Draws = ArrayVec<Draw, 2>;

/// An outcome that can't have come from this game, as from a damaged log.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the outcome doesn't fit the game: {0}")]
pub struct Misfit(pub(crate) &'static str);
