//! Samples the hidden cards, and plays a choice out on a sample.

use pegs_engine::{Board, MAX_SEATS, Observation, Rank, Seat};
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::{
    cards::CardCounts,
    playout::{Playout, cards_kept},
    scorer::Scorer,
    shortlist::Candidate,
};

/// How far a choice is played out. It ends with a turn of the seat that searches.
const ROUNDS: usize = 2;
/// In each block of this many deals, every hidden card is spread evenly over what it could be (Latin hypercube
/// sampling).
const STRATA: usize = 24;

/// One sample of the other hands and of the cards to come.
pub(super) struct SampledDeal<'a> {
    observation: &'a Observation,
    hands: [CardCounts; MAX_SEATS],
    /// One for each turn; none if the unseen cards have run out.
    draws: Vec<Option<Rank>>,
}

/// An endless series of deals, for a seat that holds `hand`.
pub(super) fn sample_deals<'a>(
    observation: &'a Observation,
    hand: CardCounts,
    unseen: CardCounts,
    rng: &mut impl Rng,
) -> impl Iterator<Item = SampledDeal<'a>> {
    let (board, size) = (&observation.position.board, observation.position.board.size());
    let (turns, kept) = (ROUNDS * size.count(), cards_kept(board));
    // For each hidden card, and each deal of a block: how far through the unseen cards it lies.
    let mut fractions = vec![[0.0; STRATA]; turns + kept * (size.count() - 1)];
    (0..STRATA).cycle().map(move |in_block| {
        if in_block == 0 {
            fractions.fill_with(|| stratified_fractions(rng));
        }
        let (mut unseen, mut fractions) = (unseen, fractions.iter().map(|card| card[in_block]));
        let draws = fractions.by_ref().take(turns).map(|fraction| unseen.take_at(fraction)).collect();
        let mut hands = [hand; MAX_SEATS];
        for seat in size.seats().filter(|&seat| seat != observation.position.seat) {
            hands[seat.index()] = fractions.by_ref().take(kept).filter_map(|at| unseen.take_held_at(at)).collect();
        }
        SampledDeal { observation, hands, draws }
    })
}

fn stratified_fractions(rng: &mut impl Rng) -> [f32; STRATA] {
    let offset = rng.random_range(0.0..0.999);
    let mut fractions = std::array::from_fn(|index| (index as f32 + offset) / STRATA as f32);
    fractions.shuffle(rng);
    fractions
}

impl SampledDeal<'_> {
    /// By how many turns the seat's team leads, some rounds after a choice.
    pub(super) fn play_out(&self, scorer: &mut Scorer, candidate: &Candidate) -> f32 {
        self.watch(scorer, candidate, |_, _| ()).estimate_lead(scorer, self.observation.position.seat).total()
    }

    /// Plays a choice out, and shows `on_turn` each turn's seat with the board that it left.
    pub(super) fn watch(
        &self,
        scorer: &mut Scorer,
        candidate: &Candidate,
        mut on_turn: impl FnMut(Seat, &Board),
    ) -> Playout {
        let position = &self.observation.position;
        let mut playout = Playout::new(position.board, position.seat, self.hands, self.observation.discards_in_a_row);
        playout.end_turn(scorer.ranks, candidate);
        on_turn(position.seat, playout.board());
        for &drawn in &self.draws {
            let mover = playout.seat();
            if !playout.take_turn(scorer, drawn, position.seat) {
                break;
            }
            on_turn(mover, playout.board());
        }
        playout
    }
}

#[cfg(test)]
mod tests {
    use pegs_engine::{Position, Rules, TableSize};
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn over_a_block_of_deals_the_next_card_is_each_kind_as_often_as_its_share() {
        let board = Board::new(TableSize::Four, Rules::default());
        let observation = Position { board, seat: Seat::FIRST, hand: Default::default(), discards: 0 }.into();
        let unseen = [Rank::Two, Rank::Two, Rank::Two, Rank::Joker].into_iter().cycle().take(80).collect();
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let next: Vec<_> =
            sample_deals(&observation, CardCounts::default(), unseen, &mut rng).take(5 * STRATA).collect();
        for block in next.chunks(STRATA) {
            assert_eq!(block.iter().filter(|deal| deal.draws[0] == Some(Rank::Joker)).count(), STRATA / 4);
        }
    }
}
