//! Names from earlier releases, kept so that programs which use them still compile.

/// The earlier name of [`Strategy`](crate::Strategy).
pub use crate::Strategy as Level;
/// The earlier name of [`Contestant`](crate::arena::Contestant).
pub use crate::arena::Contestant as Player;
/// The earlier name of [`IllegalAction`](crate::arena::IllegalAction).
pub use crate::arena::IllegalAction as Foul;
/// The earlier name of [`ThinkingTime`](crate::arena::ThinkingTime).
pub use crate::arena::ThinkingTime as Thinking;
/// The earlier name of [`ScoredChoice`](crate::judging::ScoredChoice).
pub use crate::judging::ScoredChoice as Score;

/// A [`Series`](crate::arena::Series) under house rules.
pub type Match = crate::arena::Series<pegs_engine::Rules>;
