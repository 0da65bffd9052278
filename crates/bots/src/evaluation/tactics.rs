//! The hits that could come in the next round, hole by hole.

use arrayvec::ArrayVec;
use pegs_engine::{Board, Place, Seat, TableSize};

use super::{
    Outlook, interest,
    outlook::{BACKWARD, FORWARD},
    pegs::{IN_SPOT, Pegs, Rough, start},
};
use crate::cards::{Guide, RANKS, Tally};

/// What is at stake, weighed by its odds: in being hit by an opponent, in being hit by a teammate, in hitting an
/// opponent and in hitting a teammate.
pub(super) type Chances = [f32; 4];

const SENT_BACK: usize = 0;
const SENT_ON: usize = 1;
const HITS_OPPONENT: usize = 2;
const HITS_TEAMMATE: usize = 3;

/// The other colours' pegs, as one colour sees them.
pub(super) struct Tactics {
    size: TableSize,
    /// By distance to go: the odds of being hit there, and the worth of the pegs that the hand reaches from there.
    holes: [Chances; index(start(TableSize::Eight)) + FORWARD],
    /// The least distance to go that a joker could jump to, by hitting an opponent and by hitting a teammate.
    pub(super) jumps: [u8; 2],
}

impl Tactics {
    pub(super) fn new(
        rough: &Rough,
        guide: &Guide,
        outlook: &Outlook,
        board: &Board,
        colour: Seat,
        hand: &Tally,
    ) -> Self {
        let size = board.size();
        let mut tactics = Self { size, holes: [[0.0; _]; _], jumps: [u8::MAX; 2] };
        let counts: ArrayVec<i8, RANKS> = hand.kinds().filter_map(|kind| guide.count(kind)).collect();
        for other in size.seats().filter(|&other| other != colour) {
            let interest = interest(board, colour, other);
            let is_teammate = interest > 0.0;
            let (is_hit, hits, sent_to) =
                if is_teammate { (SENT_ON, HITS_TEAMMATE, IN_SPOT) } else { (SENT_BACK, HITS_OPPONENT, start(size)) };
            if board.first_in_start(other).is_some() {
                let come_out = board.distance_from(Place::Track(other.come_out()), colour);
                tactics.holes[index(come_out)][is_hit] += outlook.comes_out;
            }
            let worth = rough.worth(Pegs::of(board, other));
            for place in board.places()[other.index()].into_iter().filter(|place| matches!(place, Place::Track(_))) {
                let (here, to_go) = (board.distance_from(place, colour), board.distance_from(place, other));
                // Nobody passes their own home for the sake of a hit.
                let willing = outlook.walks.iter().take(usize::from(to_go - IN_SPOT) + BACKWARD + 1);
                for (hole, odds) in tactics.holes[..=index(here) + BACKWARD].iter_mut().rev().zip(willing) {
                    hole[is_hit] += odds;
                }
                let prize = (interest * worth.gain(to_go, sent_to)).max(0.0);
                for &by in &counts {
                    tactics.holes[index(here).wrapping_add_signed(by.into())][hits] += prize;
                }
                let jump = &mut tactics.jumps[usize::from(is_teammate)];
                *jump = here.min(*jump);
            }
        }
        tactics.wrap_round();
        tactics
    }

    /// The track is a ring: what fell off one end of it belongs at the other.
    fn wrap_round(&mut self) {
        let (before, rest) = self.holes.split_at_mut(index(IN_SPOT));
        let (track, after) = rest.split_at_mut(self.size.track_length().into());
        let absorb = |(hole, spilt): (&mut Chances, &mut Chances)| {
            hole.iter_mut().zip(std::mem::take(spilt)).for_each(|(chance, more)| *chance += more);
        };
        track.iter_mut().rev().zip(before.iter_mut().rev()).for_each(absorb);
        track.iter_mut().zip(&mut after[..FORWARD]).for_each(absorb);
    }

    /// The chances of a colour whose pegs stand so.
    pub(super) fn chances(&self, rough: &Rough, pegs: Pegs) -> Chances {
        let worth = rough.worth(pegs);
        let mut sum = Chances::default();
        for distance in pegs.0 {
            let stakes = [worth.gain(distance, start(self.size)), worth.gain(distance, IN_SPOT), 1.0, 1.0];
            for ((sum, odds), stake) in sum.iter_mut().zip(self.holes[index(distance)]).zip(stakes) {
                *sum += odds * stake;
            }
        }
        sum
    }
}

/// A distance's place among the holes, which have a margin at each end.
const fn index(distance: u8) -> usize {
    distance as usize + FORWARD
}
