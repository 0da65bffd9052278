//! The rules of Pegs and Jokers: cards, the board, legal moves and a whole game.
//!
//! The crate has no I/O, no clock and no randomness of its own: every shuffle follows from a [`Seed`].
//! A [`Game`] advances in two steps. [`Game::decide`] turns an [`Action`] into an [`Outcome`] or a [`Refusal`], and
//! [`Game::apply`] carries an outcome out, so that a stored game replays without the move generator or the shuffler.
//!
//! ```
//! use pegs_engine::{Action, Game, Phase, RuleSet, Seat, Seed, TableSize};
//!
//! let mut game = Game::under(TableSize::Four, RuleSet::default(), Seat::FIRST, Seed::from([7; 32]));
//! let outcome = game.decide(game.turn(), &Action::Cut { at: 40 })?;
//! game.apply(&outcome)?;
//! assert_eq!(game.phase(), Phase::Play);
//!
//! let choices = game.position(game.turn()).legal_actions();
//! let outcome = game.decide(game.turn(), &choices[0].action())?;
//! game.apply(&outcome)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod board;
mod card;
mod effect;
mod explain;
mod game;
mod motion;
mod observation;
mod outcome;
mod place;
mod plays;
mod position;
mod refusal;
mod released;
mod rules;
mod seat;
mod shuffle;
mod spelling;

pub use action::{Action, Choice, Play, Step};
pub use board::{Board, BoardError};
pub use card::{Card, Hand, Rank, Suit};
pub use effect::{Effect, EffectKind};
pub use game::{Game, GameState, Phase};
pub use observation::Observation;
pub use outcome::{Draw, Draws, Misfit, Outcome, Relocation, Relocations};
pub use place::Place;
pub use plays::{SplitPart, for_each_first_half, for_each_play, for_each_play_where};
pub use position::Position;
pub use refusal::Refusal;
pub use released::*;
pub use rules::{
    CardPowers, Draft, DrawTime, Faces, Fault, HomeEntry, JokerRule, Jump, Mercy, Nine, PartnerOnInSpot, PegsHome,
    RuleSet, Rules, RulesError, SplitKind, Teams, Two, Walks,
};
pub use seat::{MAX_SEATS, PEGS_PER_SEAT, Peg, Seat, TableSize, Team};
pub use shuffle::{Seed, SeedHash};
pub use spelling::Misspelt;
