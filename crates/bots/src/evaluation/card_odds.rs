//! The odds of the cards to come, given those already played.

use pegs_engine::{Rank, Rules};

use crate::cards::CardCounts;

/// The furthest that a card moves a peg backward.
pub(super) const MAX_BACKWARD: usize = 8;
/// The furthest that a card moves a peg forward.
pub(super) const MAX_FORWARD: usize = 13;
const WALKS: usize = MAX_BACKWARD + 1 + MAX_FORWARD;
/// The ranks whose supply matters most, each with its share of a full deck.
const KEY_RANKS: [(Rank, f32); 4] =
    [(Rank::Ace, 4.0 / 54.0), (Rank::Seven, 4.0 / 54.0), (Rank::Eight, 4.0 / 54.0), (Rank::Joker, 2.0 / 54.0)];

/// The odds of the cards that a seat has not seen.
#[derive(Debug, Clone)]
pub(crate) struct CardOdds {
    /// For each walk length, from the furthest backward, the chance that a hand can move a peg just so far.
    pub(super) walks: [f32; WALKS],
    /// The chance that a hand can bring a peg out.
    pub(super) comes_out: f32,
    /// For each key rank, about how many more than usual are among the next twenty cards.
    pub(super) surplus: [f32; KEY_RANKS.len()],
}

impl CardOdds {
    pub(crate) fn new(unseen: &CardCounts, rules: &Rules) -> Self {
        let total = unseen.total().max(1) as f32;
        let mut walks = [0.0; WALKS];
        let mut comes_out = 0.0;
        for kind in unseen.kinds() {
            let share = f32::from(unseen.copies(kind)) / total;
            let powers = kind.powers(rules);
            for by in powers.whole.into_iter().chain(powers.splits.iter().map(|parts| parts.0)) {
                walks[MAX_BACKWARD.wrapping_add_signed(by.into())] += share;
            }
            if kind.comes_out() {
                comes_out += share;
            }
        }
        let surplus =
            |(rank, usual): (Rank, f32)| (f32::from(unseen.copies(rank)) - usual * total) * 20.0 / (total + 20.0);
        Self { walks: walks.map(in_a_hand), comes_out: in_a_hand(comes_out), surplus: KEY_RANKS.map(surplus) }
    }
}

/// The chance that six cards include one of a sort that has this share of the pile.
fn in_a_hand(share: f32) -> f32 {
    let none_in_three = (1.0 - share) * (1.0 - share) * (1.0 - share);
    1.0 - none_in_three * none_in_three
}
