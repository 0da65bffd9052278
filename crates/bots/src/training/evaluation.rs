//! Learns the evaluation's weights by temporal-difference self-play.

use pegs_engine::{Board, MAX_SEATS, Seat};
use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{MAX_TURNS, Piles, Weights, random_board};
use crate::{
    cards::RankTable,
    evaluation::{Evaluator, Example},
    shortlist::Candidate,
};

/// The learning rate, which falls in a straight line to 0.
const INITIAL_RATE: f32 = 0.003;
/// The λ of TD(λ): how much of the next turn's error is passed back.
const LAMBDA: f32 = 0.65;
/// The share of turns played at random, so that low-rated choices are learned too.
const EXPLORATION: f64 = 0.02;

/// The total reward of each colour that finished. A turn's reward is minus one, plus its side effect.
type FinalRewards = [Option<f32>; MAX_SEATS];

/// One turn of self-play.
struct Turn {
    seat: Seat,
    colour: Seat,
    /// The colour's reward so far had this turn been the best one, plus the value that it would have left.
    expected_total: f32,
    /// The colour's reward so far, with the turn as it was played.
    reward: f32,
    /// The value that the turn left.
    value: f32,
    example: Option<Example>,
}

/// Trains the evaluation from random weights, over this many games. `progress` is told how many have been played.
///
/// ```
/// use pegs_bots::training::train_evaluation;
///
/// let mut played = 0;
/// let file = train_evaluation(5, 1, |games| played = games).into_bytes();
/// assert_eq!(played, 5);
/// assert_eq!(file, train_evaluation(5, 1, |_| ()).into_bytes(), "the same seed gives the same file");
/// ```
pub fn train_evaluation(games: u32, seed: u64, mut progress: impl FnMut(u32)) -> Weights {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut weights = Weights::untrained(&mut rng);
    for game in 0..games {
        let (final_rewards, turns) = play(&weights, random_board(&mut rng), &mut rng);
        let left = 1.0 - game as f32 / games as f32;
        learn(&mut weights, &final_rewards, &turns, INITIAL_RATE * left);
        progress(game + 1);
    }
    weights
}

fn play(weights: &Weights, board: Board, rng: &mut impl Rng) -> (FinalRewards, Vec<Turn>) {
    let ranks = RankTable::new(board.rule_set());
    let (mut piles, mut playout) = Piles::deal(&ranks, board, rng);
    let mut rewards = [0.0; MAX_SEATS];
    let mut turns = Vec::new();
    while turns.len() < MAX_TURNS {
        let seat = playout.seat();
        let choices = playout.begin_turn(piles.draw(rng));
        let evaluator =
            Evaluator::new(weights, &ranks, &piles.card_odds(&ranks, &playout), playout.position(), playout.hand());
        let Some(best) = evaluator.best(&choices) else { break };
        let explored = rng.random_bool(EXPLORATION).then(|| choices.choose(rng)).flatten();
        let (choice, rating) = explored.and_then(|choice| evaluator.best(std::slice::from_ref(choice))).unwrap_or(best);

        let (colour, example) = (evaluator.colour(), evaluator.example(choice));
        let reward = &mut rewards[colour.index()];
        let expected_total = *reward - 1.0 + best.1.total();
        *reward += rating.side_effect - 1.0;
        playout.end_turn(&ranks, &Candidate { choice, colour, rating, score: 0.0 });
        piles.played.add(ranks.kind(choice.card()));
        turns.push(Turn { seat, colour, expected_total, reward: *reward, value: rating.value, example });
    }
    let mut final_rewards = FinalRewards::default();
    for colour in board.size().seats().filter(|&colour| playout.board().is_finished(colour)) {
        final_rewards[colour.index()] = Some(rewards[colour.index()]);
    }
    (final_rewards, turns)
}

/// Moves each turn's value towards what the same seat found on its next turn: TD(λ), from the end backward.
fn learn(weights: &mut Weights, final_rewards: &FinalRewards, turns: &[Turn], rate: f32) {
    let mut later: [Option<(&Turn, f32)>; MAX_SEATS] = [None; _];
    for turn in turns.iter().rev() {
        let expected_total = match later[turn.seat.index()] {
            Some((next, td_error)) if next.colour == turn.colour => Some(next.expected_total + LAMBDA * td_error),
            _ => final_rewards[turn.colour.index()],
        };
        let target = expected_total.map(|expected_total| expected_total - turn.reward);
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
            let (final_rewards, turns) = play(weights, Board::new(TableSize::Four, Rules::default()), &mut rng);
            let gap = |turn: &Turn| Some((final_rewards[turn.colour.index()]? - turn.reward - turn.value).abs());
            gaps.extend(turns.iter().filter_map(gap));
        }
        gaps.iter().sum::<f32>() / gaps.len() as f32
    }

    #[test]
    fn values_predict_the_rest_of_the_game_twice_as_well_after_learning() {
        let [before, after] = [0, 1000].map(|games| error(&train_evaluation(games, 1, |_| ())));
        assert!(after < before / 2.0, "from {before} to {after}");
    }
}
