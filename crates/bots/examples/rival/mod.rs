//! A rival that shares none of the bots' evaluation: a linear one, learned from wins and losses, that knows nothing of
//! exposure to hits or of the cards already played.

#![expect(clippy::disallowed_types, reason = "the rival's self-play has to deal the cards")]

use std::error::Error;

use pegs_bots::arena::Contestant;
use pegs_engine::{
    Action, Choice, Game, Observation, PEGS_PER_SEAT, Phase, Place, Position, Rank, Rules, Seat, Seed, TableSize,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const SIZE: TableSize = TableSize::Four;
const TRAINING_GAMES: u32 = 30_000;
/// A game is cut off after this many turns, since half-trained players may never finish. It counts as a loss for all.
const MAX_TURNS: usize = 1000;
const DISTANCES: usize = SIZE.track_length() as usize + 11;
/// The distances to go of a peg near its in-spot: in home, up to 12 holes before it, or up to 8 past it.
const NEAR: [std::ops::RangeInclusive<usize>; 2] = [0..=17, 69..=76];

// The first weight of each group of features.
const PATTERN: usize = DISTANCES;
const RANK_BY_PEGS_HOME: usize = PATTERN + (1 << PEGS_PER_SEAT);
const RANK_BY_NEAR_PEG: usize = RANK_BY_PEGS_HOME + Rank::ALL.len() * (PEGS_PER_SEAT + 1);
const FEATURES: usize = RANK_BY_NEAR_PEG + Rank::ALL.len() * DISTANCES;

/// The weights of the log-odds of winning.
pub struct Linear(Vec<f32>);

/// Calls `feature` with each feature that a choice leaves, and +1 or -1 for whose it is.
fn features(position: &Position, choice: &Choice, mut feature: impl FnMut(usize, f32)) {
    let mut board = position.board;
    if let Choice::Play(_, play) = choice {
        board.apply(play);
    }
    let distances = |colour: Seat| colour.pegs().map(|peg| usize::from(board.distance_to_go(peg)));
    for colour in SIZE.seats() {
        let sign = if board.team(colour) == board.team(position.seat) { 1.0 } else { -1.0 };
        distances(colour).for_each(|distance| feature(distance, sign));
        let home = distances(colour).filter(|&distance| distance < PEGS_PER_SEAT);
        feature(PATTERN + home.map(|distance| 1 << distance).sum::<usize>(), sign);
    }
    let colour = board.colours_moved_by(position.seat).first().copied().unwrap_or(position.seat);
    let pegs_home = colour.pegs().filter(|&peg| matches!(board.place(peg), Place::Home(_))).count();
    let spent = position.hand.iter().position(|&card| card == choice.card());
    for (_, card) in position.hand.iter().enumerate().filter(|&(index, _)| Some(index) != spent) {
        let rank = card.rank() as usize;
        feature(RANK_BY_PEGS_HOME + rank * (PEGS_PER_SEAT + 1) + pegs_home, 1.0);
        for distance in distances(colour).filter(|distance| NEAR.iter().any(|near| near.contains(distance))) {
            feature(RANK_BY_NEAR_PEG + rank * DISTANCES + distance, 1.0);
        }
    }
}

impl Linear {
    fn best(&self, position: &Position) -> Option<(Choice, f32)> {
        let rate = |choice: Choice| {
            let mut log_odds = 0.0;
            features(position, &choice, |feature, sign| log_odds += sign * self.0[feature]);
            (choice, log_odds)
        };
        position.legal_actions().into_iter().map(rate).max_by(|this, that| this.1.total_cmp(&that.1))
    }

    pub fn learn() -> Result<Self, Box<dyn Error>> {
        let greedy = |feature| if feature < DISTANCES { feature as f32 * -0.005 } else { 0.0 };
        let mut linear = Self((0..FEATURES).map(greedy).collect());
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for left in (1..=TRAINING_GAMES).rev() {
            let rate = 0.004 * left as f32 / TRAINING_GAMES as f32;
            linear.learn_from_game(Seed::from(rng.random::<[u8; 32]>()), rate)?;
        }
        Ok(linear)
    }

    /// Plays a game against itself, then learns from it by TD(λ).
    fn learn_from_game(&mut self, seed: Seed, rate: f32) -> Result<(), Box<dyn Error>> {
        const LAMBDA: f32 = 0.7;
        let mut game = Game::new(SIZE, Rules::default(), Seat::FIRST, seed);
        game.apply(&game.decide(game.turn(), &Action::Cut { at: 0 })?)?;
        let mut turns = Vec::new();
        while turns.len() < MAX_TURNS
            && let position = game.position(game.turn())
            && let Some((choice, log_odds)) = self.best(&position)
        {
            game.apply(&game.decide(position.seat, &choice.action())?)?;
            turns.push((position, choice, 1.0 / (1.0 + (-log_odds).exp())));
        }
        let has_won = |seat| game.phase() == Phase::Over(Some(game.board().team(seat)));
        let mut targets: Vec<_> = SIZE.seats().map(|seat| f32::from(has_won(seat))).collect();
        for (position, choice, chance) in turns.iter().rev() {
            let target = &mut targets[position.seat.index()];
            features(position, choice, |feature, sign| self.0[feature] += rate * sign * (*target - chance));
            *target = chance + LAMBDA * (*target - chance);
        }
        Ok(())
    }
}

impl Contestant for Linear {
    fn choose(&self, observation: &Observation, _: &mut ChaCha8Rng) -> Option<Action> {
        self.best(&observation.position).map(|(choice, _)| choice.action())
    }
}
