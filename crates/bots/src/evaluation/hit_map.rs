//! The hits that could come in the next round, hole by hole.

use arrayvec::ArrayVec;
use pegs_engine::{Board, Place, Seat, TableSize};

use super::{
    CardOdds,
    base_values::BaseValues,
    card_odds::{MAX_BACKWARD, MAX_FORWARD, is_in_range},
    distances::{Distances, IN_SPOT, start},
    progress_weight,
};
use crate::cards::{CardCounts, RANKS, RankTable};

/// Four amounts, each a chance times what is gained or lost: for being hit by an opponent, being hit by a teammate,
/// hitting an opponent and hitting a teammate.
pub(super) type HitFeatures = [f32; 4];

pub(super) const HIT_BY_OPPONENT: usize = 0;
const HIT_BY_TEAMMATE: usize = 1;
pub(super) const HITS_OPPONENT: usize = 2;
const HITS_TEAMMATE: usize = 3;

/// For one colour: where its pegs could be hit, and from where they could hit.
pub(super) struct HitMap {
    size: TableSize,
    /// Indexed by distance to go: the odds of being hit there, and the value of the hits that the hand can make from
    /// there.
    holes: [HitFeatures; index(start(TableSize::Eight)) + MAX_FORWARD],
    /// The least distance to go that a joker could jump to, by hitting an opponent and by hitting a teammate.
    pub(super) jumps: [u8; 2],
}

impl HitMap {
    pub(super) fn new(
        base_values: &BaseValues,
        ranks: &RankTable,
        card_odds: &CardOdds,
        board: &Board,
        colour: Seat,
        hand: &CardCounts,
    ) -> Self {
        let size = board.size();
        let mut hit_map = Self { size, holes: [[0.0; _]; _], jumps: [u8::MAX; 2] };
        let walk_lengths: ArrayVec<i8, { 2 * RANKS }> =
            hand.kinds().flat_map(|kind| ranks.powers(kind).walk.iter()).filter(is_in_range).collect();
        for other in size.seats().filter(|&other| other != colour) {
            let weight = progress_weight(board, colour, other);
            let is_teammate = weight > 0.0;
            let (is_hit, hits, sent_to) = if is_teammate {
                (HIT_BY_TEAMMATE, HITS_TEAMMATE, IN_SPOT)
            } else {
                (HIT_BY_OPPONENT, HITS_OPPONENT, start(size))
            };
            if board.first_in_start(other).is_some() {
                let come_out = board.distance_from(Place::Track(other.come_out()), colour);
                hit_map.holes[index(come_out)][is_hit] += card_odds.comes_out;
            }
            let peg_values = base_values.peg_values(Distances::of(board, other));
            for place in board.places()[other.index()].into_iter().filter(|place| matches!(place, Place::Track(_))) {
                let (here, to_go) = (board.distance_from(place, colour), board.distance_from(place, other));
                // Assume that no peg passes its own home in order to hit.
                let plausible_walks = card_odds.walks.iter().take(usize::from(to_go - IN_SPOT) + MAX_BACKWARD + 1);
                for (hole, odds) in hit_map.holes[..=index(here) + MAX_BACKWARD].iter_mut().rev().zip(plausible_walks) {
                    hole[is_hit] += odds;
                }
                let hit_value = (weight * peg_values.gain(to_go, sent_to)).max(0.0);
                for &by in &walk_lengths {
                    hit_map.holes[index(here).wrapping_add_signed(by.into())][hits] += hit_value;
                }
                let jump = &mut hit_map.jumps[usize::from(is_teammate)];
                *jump = here.min(*jump);
            }
        }
        hit_map.wrap_margins();
        hit_map
    }

    /// The track is a ring, so what was added in the margin at one end is moved to the holes at the other.
    fn wrap_margins(&mut self) {
        let (before, rest) = self.holes.split_at_mut(index(IN_SPOT));
        let (track, after) = rest.split_at_mut(self.size.track_length().into());
        let move_into = |(hole, overflow): (&mut HitFeatures, &mut HitFeatures)| {
            hole.iter_mut().zip(std::mem::take(overflow)).for_each(|(feature, more)| *feature += more);
        };
        track.iter_mut().rev().zip(before.iter_mut().rev()).for_each(move_into);
        track.iter_mut().zip(&mut after[..MAX_FORWARD]).for_each(move_into);
    }

    /// The features of a colour with these pegs.
    pub(super) fn hit_features(&self, base_values: &BaseValues, pegs: Distances) -> HitFeatures {
        let peg_values = base_values.peg_values(pegs);
        let mut sum = HitFeatures::default();
        for distance in pegs.0 {
            let stakes = [peg_values.gain(distance, start(self.size)), peg_values.gain(distance, IN_SPOT), 1.0, 1.0];
            for ((sum, odds), stake) in sum.iter_mut().zip(self.holes[index(distance)]).zip(stakes) {
                *sum += odds * stake;
            }
        }
        sum
    }
}

/// A distance's index in `holes`, which has a margin at each end.
const fn index(distance: u8) -> usize {
    distance as usize + MAX_FORWARD
}
