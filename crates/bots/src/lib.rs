//! Bots that choose an action from one seat's view. `docs/bots.md` says how they work and how well they play.
//!
//! [`choose`] takes a [`SeatView`], which holds no hidden card. This crate's `clippy.toml` forbids the types that
//! do, and only the [`arena`], which referees, is excused.

pub mod arena;
mod cards;
mod effort;
mod evaluation;
mod greedy;
mod level;
mod mind;
mod playout;
mod search;
pub mod training;

pub use effort::Effort;
pub use level::{Level, UnknownLevel};
use pegs_engine::{Action, SeatView};
use rand::Rng;

use crate::mind::Breadth;

/// What a bot of this level does on its turn; `None` only if no action is legal.
pub fn choose(level: Level, view: &SeatView, effort: Effort, rng: &mut impl Rng) -> Option<Action> {
    let choice = match level {
        Level::Easy => greedy::choose(&view.position, rng),
        Level::Normal => search::choose(view, Breadth::ONE, effort, rng),
        Level::Strong => search::choose(view, Breadth::WIDE, effort, rng),
    };
    choice.map(|choice| choice.action())
}
