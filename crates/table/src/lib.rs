//! One table of Pegs: its members, seats, proposals and game, what each person is shown, and what is stored.
//!
//! The crate has no I/O, and time and randomness are arguments. A table advances in two steps: [`decide`] turns an
//! [`Input`] into an [`Entry`] or a refusal, and [`Table::apply`] carries an entry out. Around those,
//!
//! - [`view`] and [`Diff`] are what clients are sent,
//! - [`Attendance`] follows who is connected, and [`schedule`] says what is due and when,
//! - [`reminders`] says who should be told that the table waits for them,
//! - [`Table::open`] and [`Recorder`] read a stored history.
//!
//! ```
//! use pegs_engine::TableSize;
//! use pegs_protocol::{Command, CreateTable, TableCode};
//! use pegs_table::{Attendance, Input, Table, Token, Waits, decide};
//!
//! let (mut rng, now) = (rand::rng(), 1_000);
//! let attendance = Attendance::new(Waits { bot: 1_200, offline: 60_000 });
//! let host = Token::new(&mut rng).hash();
//! let asked = CreateTable { seats: Some(TableSize::Four), name: "Ann".into(), ..CreateTable::default() };
//! let rename = Command::SetName { name: "Annie".into() };
//!
//! let code = TableCode::from_random(1);
//! let (mut table, mut stored) = (Table::blank(code), Vec::new());
//! for input in [Input::Create(&asked, host), Input::Command(Some(host), &rename)] {
//!     if let Some(entry) = decide(&table, input, &attendance, now, &mut rng)?.into_entry() {
//!         stored.push(entry.encode());
//!         table.apply(entry)?;
//!     }
//! }
//! assert_eq!(table.summary().host, "Annie");
//!
//! let mut loaded = Table::open(code, 1, &stored[0], &[])?;
//! loaded.replay(2, &stored[1])?;
//! assert_eq!(loaded, table);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attendance;
mod chat;
mod circle;
mod credit;
mod decide;
mod former;
mod games;
mod kind;
mod listing;
mod overview;
mod participation;
mod recent;
mod record;
mod reminder;
mod report;
mod rights;
mod room;
mod schedule;
mod stored;
mod strangers;
mod table;
mod take_back;
mod view;

pub use attendance::{Attendance, Connections, Presence, Waits};
pub use circle::{PlayedGame, PlayedTurn, Sitter};
pub use decide::{Arrival, CircleInput, Decision, GivenPerson, GivenTable, Input, Origin, Practice, TeamWish, decide};
pub use listing::Activity;
pub use overview::{Overview, OverviewSeat};
pub use pegs_access::{IdempotencyKey, Millis, Token, TokenHash};
pub use record::Recorder;
pub use reminder::{Need, Reminder, reminders};
pub use report::Reported;
pub use schedule::{Due, ScheduledAction, schedule};
pub use stored::{Entry, Unreadable};
pub use table::{Applied, Table};
pub use view::{Diff, Shown, membership, table_info, view};
