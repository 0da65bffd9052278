//! Learns the bots' weights from games between bots. The same seed gives the same weights, on any number of threads.

mod chance;
mod critic;
mod evaluation;

use pegs_engine::{Board, MAX_SEATS, Rank, Rules, Seat, TableSize};
use rand::{Rng, RngExt, seq::IndexedRandom};

pub use self::{chance::train_chance, critic::train_critic, evaluation::train_evaluation};
pub use crate::evaluation::{ChanceModel, Critic, Weights};
use crate::{
    cards::{CardCounts, RankTable},
    evaluation::CardOdds,
    playout::{Playout, cards_kept},
};

/// A game is cut off after this many turns, since untrained players may never finish.
const MAX_TURNS: usize = 3000;

/// Mostly the standard game at four seats, with enough of the rest to learn their differences.
fn random_board(rng: &mut impl Rng) -> Board {
    let size = match rng.random_range(0..10) {
        0 => TableSize::Six,
        1 => TableSize::Eight,
        _ => TableSize::Four,
    };
    let mut rules = Rules::default();
    if rng.random_ratio(1, 4) {
        let any = random_rules(size, rng);
        // The networks have no inputs for these three rules, so varying them would only add noise.
        rules = Rules { teams: rules.teams, team_pegs: rules.team_pegs, draw: rules.draw, ..any };
    }
    Board::new(size, rules)
}

fn random_rules(size: TableSize, rng: &mut impl Rng) -> Rules {
    let values = Rules::choices(size).into_iter().filter_map(|(key, values)| Some((key, values.choose(rng)?.clone())));
    Rules::from_json(&values.collect(), size).unwrap_or_default()
}

/// The cards that are in no hand.
#[derive(Clone, Copy)]
struct Piles {
    draw: CardCounts,
    played: CardCounts,
}

impl Piles {
    fn deal(ranks: &RankTable, board: Board, rng: &mut impl Rng) -> (Self, Playout) {
        let mut piles =
            Self { draw: ranks.count_cards(&board.rule_set().deck(board.size())), played: CardCounts::default() };
        let mut hands = [CardCounts::default(); MAX_SEATS];
        for hand in &mut hands[..board.size().count()] {
            *hand = (0..cards_kept(&board)).filter_map(|_| piles.draw(rng)).collect();
        }
        (piles, Playout::new(board, Seat::FIRST, hands, [0; _]))
    }

    fn draw(&mut self, rng: &mut impl Rng) -> Option<Rank> {
        if self.draw.total() == 0 {
            self.draw = std::mem::take(&mut self.played);
        }
        self.draw.take_at(rng.random())
    }

    /// What the seat on turn can tell of the cards to come.
    fn card_odds(&self, ranks: &RankTable, playout: &Playout) -> CardOdds {
        CardOdds::new(&playout.other_hands().fold(self.draw, CardCounts::with), ranks)
    }
}
