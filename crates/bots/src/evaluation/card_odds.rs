//! The odds of the cards to come, given those already played.

use pegs_engine::Rank;

use crate::cards::{CardCounts, RankTable};

/// The furthest backward that the networks see a card move a peg.
pub(super) const MAX_BACKWARD: usize = 8;
/// The furthest forward that the networks see a card move a peg.
pub(super) const MAX_FORWARD: usize = 13;
const WALKS: usize = MAX_BACKWARD + 1 + MAX_FORWARD;
/// The roles whose supply matters most.
const KEY_RANKS: [Rank; 4] = [Rank::Ace, Rank::Seven, Rank::Eight, Rank::Joker];

/// Whether the networks see a walk of this length.
pub(super) fn is_in_range(by: &i8) -> bool {
    (-(MAX_BACKWARD as i8)..=MAX_FORWARD as i8).contains(by)
}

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
    pub(crate) fn new(unseen: &CardCounts, ranks: &RankTable) -> Self {
        let total = unseen.total().max(1) as f32;
        let mut walks = [0.0; WALKS];
        let mut comes_out = 0.0;
        for kind in unseen.kinds() {
            let share = f32::from(unseen.copies(kind)) / total;
            let powers = ranks.powers(kind);
            let halves = powers.first_parts().filter(|&half| powers.walk.iter().all(|by| by != half));
            for by in powers.walk.iter().chain(halves).filter(is_in_range) {
                walks[MAX_BACKWARD.wrapping_add_signed(by.into())] += share;
            }
            if powers.out {
                comes_out += share;
            }
        }
        let surplus = |role: Rank| {
            let in_role = Rank::ALL.into_iter().filter(|&rank| ranks.role(rank).rank == role);
            in_role.map(|rank| f32::from(unseen.copies(rank)) - ranks.share(rank) * total).sum::<f32>() * 20.0
                / (total + 20.0)
        };
        Self { walks: walks.map(in_a_hand), comes_out: in_a_hand(comes_out), surplus: KEY_RANKS.map(surplus) }
    }
}

/// The chance that six cards include one of a sort that has this share of the pile.
fn in_a_hand(share: f32) -> f32 {
    let none_in_three = (1.0 - share) * (1.0 - share) * (1.0 - share);
    1.0 - none_in_three * none_in_three
}
