//! What a review or a hint asks about a turn. Like a bot, it is given only an [`Observation`], and the same arguments
//! always get the same answer.
//!
//! ```
//! use pegs_bots::{Effort, judging};
//! use pegs_engine::{Board, Observation, Place::*, Position, Rules, Seat};
//!
//! // With the last peg on the come-out, an 8 backs it up to just before home, and a 5 walks it away.
//! let own = [Track(8), Home(2), Home(3), Home(4), Home(5)];
//! let board = Board::from_places(&[own, [Start; 5], [Start; 5], [Start; 5]], Rules::default())?;
//! let hand = ["8S".parse()?, "5H".parse()?, "4H".parse()?].into_iter().collect();
//! let observation = Observation::from(Position { board, seat: Seat::FIRST, hand, discards: 0 });
//! let choices = observation.position.legal_actions();
//!
//! let scores = judging::scores(&observation, &choices, Effort::FULL, 1);
//! assert_eq!(scores[0].choice.card(), "8S".parse()?);
//! assert!(judging::compare(&observation, [&choices[0], &choices[1]], Effort::FULL, 1).turns > 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use pegs_engine::{Card, Choice, Observation, Position, Suit};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[doc(hidden)]
pub use crate::released::Score;
use crate::{
    Effort,
    cards::RankTable,
    choices::Breadth,
    evaluation::{CardOdds, Evaluator, Weights},
    search, wins,
};
pub use crate::{
    evaluation::Breakdown,
    search::{Forecast, Gap, Happening, LEAP, ScoredChoice},
};

/// The legal actions that are worth scoring: all of them, but for the unpromising splits of a card that has thousands.
pub fn choices(position: &Position) -> Vec<Choice> {
    crate::choices::choices(position, Breadth::WIDE)
}

/// What `strong` makes of the legal `choices`: up to 12 of them, the one that it would play first. Of several ways to
/// one result only one is listed, and a choice that wins the game is listed alone.
pub fn scores<'c>(
    observation: &Observation,
    choices: &'c [Choice],
    effort: Effort,
    seed: u64,
) -> Vec<ScoredChoice<'c>> {
    match choices.iter().find(|choice| wins(&observation.position, choice)) {
        Some(choice) => vec![ScoredChoice { choice, behind: Gap::default() }],
        None => search::scores(observation, choices, effort, &mut ChaCha8Rng::seed_from_u64(seed)),
    }
}

/// How far the second of two legal choices is behind the first. Its deals are not those of [`scores`], whose best
/// choice may have been lucky in them.
pub fn compare(observation: &Observation, pair: [&Choice; 2], effort: Effort, seed: u64) -> Gap {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(1);
    search::compare(observation, &pair.map(Choice::clone), effort, &mut rng)
}

/// What happens in the two rounds after each of two legal choices, on yet other deals.
pub fn forecasts(observation: &Observation, pair: [&Choice; 2], effort: Effort, seed: u64) -> Vec<Forecast> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(2);
    search::forecasts(observation, &pair.map(Choice::clone), effort, &mut rng).to_vec()
}

/// Where the first of two legal choices is better than the second.
pub fn breakdown(observation: &Observation, [better, worse]: [&Choice; 2]) -> Breakdown {
    let position = &observation.position;
    let ranks = RankTable::new(position.board.rule_set());
    let card_odds = CardOdds::new(&ranks.unseen(observation), &ranks);
    let hand = ranks.count_cards(&position.hand);
    Evaluator::new(Weights::bundled(), &ranks, &card_odds, position, hand).breakdown(better, worse)
}

/// How many turns the hand's card at `index` is worth above the average card that could have come instead. Each is
/// rated by the best choice that the hand then has.
pub fn luck(observation: &Observation, index: usize) -> f32 {
    let mut position = observation.position.clone();
    let Some(&drawn) = position.hand.get(index) else { return 0.0 };
    let ranks = RankTable::new(position.board.rule_set());
    let mut possible = ranks.unseen(observation);
    possible.add(ranks.kind(drawn));
    let card_odds = CardOdds::new(&possible, &ranks);
    let mut value_with = |card: Card| {
        position.hand[index] = card;
        let hand = ranks.count_cards(&position.hand);
        let evaluator = Evaluator::new(Weights::bundled(), &ranks, &card_odds, &position, hand);
        evaluator.best(&crate::choices::choices(&position, Breadth::NARROW)).map_or(0.0, |(_, rating)| rating.total())
    };
    let weighted = |kind| f32::from(possible.copies(kind)) * value_with(Card::new(kind, Suit::Spades));
    let average = possible.kinds().map(weighted).sum::<f32>() / possible.total() as f32;
    value_with(drawn) - average
}
