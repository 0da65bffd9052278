//! Guesses at the hidden cards, and plays a choice out against a guess.

use pegs_engine::{MAX_SEATS, Rank, SeatView};
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::{
    cards::Tally,
    mind::{Candidate, Mind},
    playout::{Playout, cards_kept},
};

/// How far a choice is played out. It ends with a turn of the seat that searches.
const ROUNDS: usize = 2;
/// Over this many guesses, each hidden card is spread evenly over what it could be: a Latin hypercube.
const SPREAD: usize = 24;

/// One guess at the other hands and at the cards to come.
pub(super) struct Guess<'a> {
    view: &'a SeatView,
    hands: [Tally; MAX_SEATS],
    /// One for each turn; none if the unseen cards have run out.
    draws: Vec<Option<Rank>>,
}

/// Guesses without end, for a seat that holds `hand`.
pub(super) fn guesses<'a>(
    view: &'a SeatView,
    hand: Tally,
    unseen: Tally,
    rng: &mut impl Rng,
) -> impl Iterator<Item = Guess<'a>> {
    let (board, size) = (&view.position.board, view.position.board.size());
    let (turns, kept) = (ROUNDS * size.count(), cards_kept(board));
    // For each hidden card, and each guess: how far through the unseen cards it lies.
    let mut fractions = vec![[0.0; SPREAD]; turns + kept * (size.count() - 1)];
    (0..SPREAD).cycle().map(move |guess| {
        if guess == 0 {
            fractions.fill_with(|| evenly_spread(rng));
        }
        let (mut unseen, mut fractions) = (unseen, fractions.iter().map(|card| card[guess]));
        let draws = fractions.by_ref().take(turns).map(|fraction| unseen.take_at(fraction)).collect();
        let mut hands = [hand; MAX_SEATS];
        for seat in size.seats().filter(|&seat| seat != view.position.seat) {
            hands[seat.index()] = fractions.by_ref().take(kept).filter_map(|at| unseen.take_kept_at(at)).collect();
        }
        Guess { view, hands, draws }
    })
}

fn evenly_spread(rng: &mut impl Rng) -> [f32; SPREAD] {
    let offset = rng.random_range(0.0..0.999);
    let mut fractions = std::array::from_fn(|index| (index as f32 + offset) / SPREAD as f32);
    fractions.shuffle(rng);
    fractions
}

impl Guess<'_> {
    /// By how many turns the seat's team leads, some rounds after a choice.
    pub(super) fn play_out(&self, mind: &mut Mind, candidate: &Candidate) -> f32 {
        let position = &self.view.position;
        let mut playout = Playout::new(position.board, position.seat, self.hands, self.view.discards_in_a_row);
        playout.end_turn(mind.guide, candidate);
        for &drawn in &self.draws {
            if !playout.take_turn(mind, drawn, position.seat) {
                break;
            }
        }
        playout.appraise(mind, position.seat).total()
    }
}

#[cfg(test)]
mod tests {
    use pegs_engine::{Board, Position, Rules, Seat, TableSize};
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn over_a_spread_of_guesses_the_next_card_is_each_kind_as_often_as_its_share() {
        let board = Board::new(TableSize::Four, Rules::default());
        let view = Position { board, seat: Seat::FIRST, hand: Default::default(), discards: 0 }.into();
        let unseen = [Rank::Two, Rank::Two, Rank::Two, Rank::Joker].into_iter().cycle().take(80).collect();
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let next: Vec<_> = guesses(&view, Tally::default(), unseen, &mut rng).take(5 * SPREAD).collect();
        for spread in next.chunks(SPREAD) {
            assert_eq!(spread.iter().filter(|guess| guess.draws[0] == Some(Rank::Joker)).count(), SPREAD / 4);
        }
    }
}
