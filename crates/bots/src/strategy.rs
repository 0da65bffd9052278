//! The ways in which a bot can choose.

use std::{fmt, str::FromStr};

/// How a bot chooses its action. Each strategy has the name of the level that players pick to get it, though a busy
/// server may play a turn of a `strong` bot with [`Normal`](Self::Normal).
///
/// ```
/// use pegs_bots::Strategy;
///
/// assert_eq!("strong".parse(), Ok(Strategy::Strong));
/// assert_eq!(Strategy::Easy.to_string(), "easy");
/// assert!("hard".parse::<Strategy>().is_err());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strategy {
    /// Gains the most holes that it can on this turn.
    Easy,
    /// Picks the action that a learned evaluation rates highest. Takes microseconds.
    Normal,
    /// Rates the whole board, and plays its best actions out on many samples of the hidden cards. Takes milliseconds.
    Strong,
}

impl Strategy {
    /// Every strategy, weakest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Strong];

    const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Strong => "strong",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a level's.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0:?}; the levels are easy, normal and strong")]
pub struct UnknownLevel(String);

impl FromStr for Strategy {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        Self::ALL.into_iter().find(|strategy| strategy.name() == name).ok_or_else(|| UnknownLevel(name.to_owned()))
    }
}
