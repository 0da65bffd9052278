//! Bots that choose an action from one seat's view.

pub mod arena;
mod effort;
mod greedy;
mod level;

pub use effort::Effort;
pub use level::{Level, UnknownLevel};
use pegs_engine::{Action, SeatView};
use rand::Rng;

/// What a bot of this level does on its turn; `None` only if no action is legal.
pub fn choose(_level: Level, view: &SeatView, _effort: Effort, rng: &mut impl Rng) -> Option<Action> {
    greedy::choose(&view.position, rng).map(|choice| choice.action())
}
