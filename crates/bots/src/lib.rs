//! Bots that choose an action from what one seat knows. `docs/bots.md` says how they work and how well they play.
//!
//! [`choose`] takes an [`Observation`], which holds no hidden card. This crate's `clippy.toml` forbids the types that
//! do, except in the [`arena`], which has to deal the cards.

pub mod arena;
mod cards;
mod choices;
mod easy;
mod effort;
mod evaluation;
pub mod judging;
mod normal;
mod playout;
mod released;
mod roles;
mod scorer;
mod search;
mod shortlist;
mod strategy;
pub mod training;

pub use effort::Effort;
pub use evaluation::{Chances, chances};
use pegs_engine::{Action, Choice, Observation, Place, Position};
use rand::Rng;
#[doc(hidden)]
pub use released::Level;
pub use strategy::{Strategy, UnknownLevel};

/// What a bot does on its turn; `None` only if no action is legal. Only [`Strategy::Strong`] uses `effort`.
///
/// ```
/// use pegs_bots::{Effort, Strategy, choose};
/// use pegs_engine::{Action, Game, Rules, Seat, Seed, TableSize};
/// use rand::SeedableRng;
/// use rand_chacha::ChaCha8Rng;
///
/// let mut game = Game::new(TableSize::Four, Rules::default(), Seat::FIRST, Seed::from([7; 32]));
/// game.apply(&game.decide(game.turn(), &Action::Cut { at: 0 })?)?;
///
/// let mut rng = ChaCha8Rng::seed_from_u64(1);
/// for strategy in Strategy::ALL {
///     let seat = game.turn();
///     let action = choose(strategy, &game.view(seat), Effort::FULL, &mut rng).ok_or("the game is over")?;
///     game.apply(&game.decide(seat, &action)?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn choose(strategy: Strategy, observation: &Observation, effort: Effort, rng: &mut impl Rng) -> Option<Action> {
    let choices = match strategy {
        Strategy::Easy => observation.position.legal_actions(),
        Strategy::Normal | Strategy::Strong => judging::choices(&observation.position),
    };
    let winning = || choices.iter().find(|choice| wins(&observation.position, choice));
    let choice = match strategy {
        Strategy::Easy => easy::choose(&observation.position, &choices, rng),
        Strategy::Normal => winning().or_else(|| normal::choose(observation, &choices)),
        Strategy::Strong => {
            winning().or_else(|| search::scores(observation, &choices, effort, rng).first().map(|best| best.choice))
        }
    };
    choice.map(Choice::action)
}

/// Whether a choice wins the game.
pub fn wins(position: &Position, choice: &Choice) -> bool {
    let Choice::Play(_, play) = choice else { return false };
    if !play.steps.iter().any(|step| matches!(step.to, Place::Home(_))) {
        return false;
    }
    let mut board = position.board;
    board.apply(play);
    board.team_from(position.seat).all(|colour| board.is_finished(colour))
}
