//! A circle: a standing group of players, with its members, its tables and its tally. The crate has no I/O, and time
//! is an argument.
//!
//! - A [`Circle`] is all that people decide: who belongs, on which devices, the settings and the opening tally.
//! - A [`GameResult`] is one finished game. It never changes; merging, erasing and striking change the circle.
//! - [`Standings`] add results up one at a time, and can be stored and resumed, so nobody need read the whole history.
//!
//! ```
//! use pegs_circle::{Circle, DeviceToken, GameResult, Participant, Standings, Totals};
//! use pegs_protocol::circle::CircleCode;
//! use pegs_table::TokenHash;
//!
//! let device = |token| DeviceToken::new(TokenHash::of(token), None, 0);
//! let mut circle = Circle::new(CircleCode::from_random(1), "Sundays")?;
//! let ann = circle.join("Ann", device("ann's token")?)?;
//! let bo = circle.join("Bo", device("bo's token")?)?;
//!
//! let paper = circle.read_tally(b"Name;Won;Played\nann;600;1,200\n");
//! circle.keep_tally(ann, &paper)?;
//!
//! let mut standings = Standings::<Totals>::resume(&circle, None);
//! let teams = vec![vec![Participant::member(ann)], vec![Participant::member(bo)]];
//! standings.add(&circle, &GameResult::new(teams, Some(0), 0));
//!
//! let first = &circle.standings(&standings, 0)[0];
//! assert_eq!((first.name.as_str(), first.played, first.won, first.streak), ("Ann", 1201, 601, 1));
//! # Ok::<(), pegs_protocol::Error>(())
//! ```

mod access;
mod actions;
mod calendar;
mod changes;
mod circle;
mod device;
mod devices;
mod evening;
mod export;
mod known;
mod members;
mod night;
mod page;
mod released;
mod requests;
mod result;
mod seasons;
mod settings;
mod standings;
mod tables;
mod tally;
mod teams;
mod time_zone;
mod undo;
mod wooden;

pub use circle::{Circle, MAX_MEMBERS, SeatToken};
pub use device::{DeviceToken, SignedIn};
pub use evening::TableChange;
pub use export::{HistoryFile, Separator};
pub use night::{Company, Orders};
pub use page::Visit;
#[doc(hidden)]
pub use released::*;
pub use result::{GameResult, Participant, Who};
pub use standings::{Counter, Pairs, Ratings, RunningTotals, Seasons, Standings, Totals};
pub use tables::{MAX_TABLES, TableNow, TableWithPresence};
pub use tally::MAX_TALLY_BYTES;
pub use teams::GAMES_FOR_TEAMS;

use pegs_table::Millis;

const MINUTE: Millis = 60_000;
const HOUR: Millis = 60 * MINUTE;
const DAY: Millis = 24 * HOUR;

/// For `skip_serializing_if`.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
