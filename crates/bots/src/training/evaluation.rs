//! Learns the evaluation's weights by temporal-difference self-play.

use pegs_engine::{Board, MAX_SEATS, Seat};
use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{MOST_TURNS, Piles, Weights, table};
use crate::{
    cards::Guide,
    evaluation::{Example, Judge},
    mind::Candidate,
};

/// The learning rate, which falls in a straight line to 0.
const FIRST_RATE: f32 = 0.003;
/// How much of the next turn's surprise is passed back.
const LAMBDA: f32 = 0.65;
/// The share of turns played at random, so that scorned choices get a value too.
const EXPLORATION: f64 = 0.02;

/// The last balance of each colour that finished. A colour's account is minus one for each turn spent on it, plus
/// the side effects of those turns.
type Endings = [Option<f32>; MAX_SEATS];

/// One turn of self-play.
struct Turn {
    seat: Seat,
    colour: Seat,
    /// The colour's account had this turn been the best one, plus the value it would have left.
    prospect: f32,
    /// The colour's account after the turn as it was played.
    account: f32,
    /// The value that the turn left.
    value: f32,
    example: Option<Example>,
}

/// Learns from nothing, over this many games. `progress` is told how many have been played.
pub fn train_evaluation(games: u32, seed: u64, mut progress: impl FnMut(u32)) -> Weights {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut weights = Weights::untrained(&mut rng);
    for game in 0..games {
        let (endings, turns) = play(&weights, table(&mut rng), &mut rng);
        let left = 1.0 - game as f32 / games as f32;
        learn(&mut weights, &endings, &turns, FIRST_RATE * left);
        progress(game + 1);
    }
    weights
}

fn play(weights: &Weights, board: Board, rng: &mut impl Rng) -> (Endings, Vec<Turn>) {
    let guide = Guide::new(board.rules());
    let (mut piles, mut playout) = Piles::deal(&guide, board, rng);
    let mut accounts = [0.0; MAX_SEATS];
    let mut turns = Vec::new();
    while turns.len() < MOST_TURNS {
        let seat = playout.seat();
        let choices = playout.begin_turn(piles.draw(rng));
        let judge = Judge::new(weights, &guide, &piles.outlook(&playout), playout.position(), playout.hand());
        let Some(best) = judge.best(&choices) else { break };
        let explored = rng.random_bool(EXPLORATION).then(|| choices.choose(rng)).flatten();
        let (choice, rating) = explored.and_then(|choice| judge.best(std::slice::from_ref(choice))).unwrap_or(best);

        let (colour, example) = (judge.colour(), judge.example(choice));
        let account = &mut accounts[colour.index()];
        let prospect = *account - 1.0 + best.1.total();
        *account += rating.side_effect - 1.0;
        playout.end_turn(&guide, &Candidate { choice, colour, rating, worth: 0.0 });
        piles.played.add(guide.kind(choice.card()));
        turns.push(Turn { seat, colour, prospect, account: *account, value: rating.value, example });
    }
    let mut endings = Endings::default();
    for colour in board.size().seats().filter(|&colour| playout.board().is_finished(colour)) {
        endings[colour.index()] = Some(accounts[colour.index()]);
    }
    (endings, turns)
}

/// Moves each turn's value towards what the same seat found on its next turn: TD(λ), from the end backward.
fn learn(weights: &mut Weights, endings: &Endings, turns: &[Turn], rate: f32) {
    let mut later: [Option<(&Turn, f32)>; MAX_SEATS] = [None; _];
    for turn in turns.iter().rev() {
        let prospect = match later[turn.seat.index()] {
            Some((next, surprise)) if next.colour == turn.colour => Some(next.prospect + LAMBDA * surprise),
            _ => endings[turn.colour.index()],
        };
        let target = prospect.map(|prospect| prospect - turn.account);
        if let Some((example, target)) = turn.example.as_ref().zip(target) {
            weights.learn(example, target, rate);
        }
        later[turn.seat.index()] = Some((turn, target.map_or(0.0, |target| target - turn.value)));
    }
}

#[cfg(test)]
mod tests {
    use pegs_engine::{Rules, TableSize};

    use super::*;

    /// How far a turn's value is, on average, from what the rest of its colour's way home really brings.
    fn error(weights: &Weights) -> f32 {
        let mut rng = ChaCha8Rng::seed_from_u64(9);
        let mut gaps = Vec::new();
        for _ in 0..40 {
            let (endings, turns) = play(weights, Board::new(TableSize::Four, Rules::default()), &mut rng);
            let gap = |turn: &Turn| Some((endings[turn.colour.index()]? - turn.account - turn.value).abs());
            gaps.extend(turns.iter().filter_map(gap));
        }
        gaps.iter().sum::<f32>() / gaps.len() as f32
    }

    #[test]
    fn values_foretell_the_rest_of_the_game_twice_as_well_after_learning() {
        let [before, after] = [0, 1000].map(|games| error(&train_evaluation(games, 1, |_| ())));
        assert!(after < before / 2.0, "from {before} to {after}");
    }
}
