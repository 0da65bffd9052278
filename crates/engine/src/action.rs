//! What a player can do on a turn.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Card, Peg, Place};

/// A peg and where it goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Step {
    /// The peg.
    pub peg: Peg,
    /// Where it lands.
    pub to: Place,
}

/// What a player asks to do. It may be illegal.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    /// Play a card.
    Play {
        /// The card.
        card: Card,
        /// One step, or two for a split or a swap.
        steps: ArrayVec<Step, 2>,
    },
    /// Throw a card away.
    Discard {
        /// The card.
        card: Card,
    },
    /// Cut the deck.
    Cut {
        /// The cards that go from the top to the bottom; 0 declines.
        at: u16,
    },
}

/// A chain visits each of a team's four in-spots at most once and ends on an opponent; a split has two chains.
pub(crate) const MAX_HITS: usize = 10;

/// A legal way to play a card, with all that follows from it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Play {
    /// The steps that the player chooses.
    pub steps: ArrayVec<Step, 2>,
    /// For each step, the holes walked: backward if negative, 0 for a jump.
    pub by: ArrayVec<i8, 2>,
    /// The pegs displaced, in order.
    pub hits: ArrayVec<Step, MAX_HITS>,
    /// How many of the hits happen before the second step; 0 if there is none.
    pub first_hits: u8,
}

impl Play {
    /// Whether every step is a walk onto an empty hole.
    pub fn only_walks(&self) -> bool {
        self.hits.is_empty() && !self.by.contains(&0)
    }

    /// Every change of place in the order it happens: a step with its `by`, a hit with `None`.
    pub fn in_order(&self) -> impl Iterator<Item = (Step, Option<i8>)> {
        let step = |index: usize| self.steps.get(index).zip(self.by.get(index)).map(|(&step, &by)| (step, Some(by)));
        let (first, second) = self.hits.split_at(usize::from(self.first_hits).min(self.hits.len()));
        let hit = |&hit| (hit, None);
        step(0).into_iter().chain(first.iter().map(hit)).chain(step(1)).chain(second.iter().map(hit))
    }
}

/// One entry on the list of legal actions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    /// Play the card this way.
    Play(Card, Play),
    /// Discard the card.
    Discard(Card),
}

impl Choice {
    /// The card that leaves the hand.
    pub const fn card(&self) -> Card {
        match self {
            Self::Play(card, _) | Self::Discard(card) => *card,
        }
    }

    /// The action that asks for this choice.
    pub fn action(&self) -> Action {
        match self {
            Self::Play(card, play) => Action::Play { card: *card, steps: play.steps.clone() },
            Self::Discard(card) => Action::Discard { card: *card },
        }
    }
}
