//! The record of a finished game: [`record_game`] writes it, [`read`] reads it, and [`verify_record`] checks it from its seed.
//!
//! `docs/fair-deal.md` explains the format and what a verified record proves.
//!
//! ```
//! let unreadable = pegs_record::read(br#"{"format":"pegs-record","version":1,"deck":["AS","#).unwrap_err();
//! assert!(unreadable.to_string().contains("cut short"));
//! ```

mod build;
mod parse;
mod released;
mod text;
mod verify;

pub use build::{Deal, build, record_game};
pub use parse::{Unreadable, read};
pub use released::{build_from, parse, verify};
pub use text::{decode, is_utf16};
pub use verify::{Discrepancy, verify_record};
