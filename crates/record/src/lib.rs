//! The record of a finished game: [`build`] writes it, [`parse`] reads it, and [`verify`] checks it from its seed.
//!
//! `docs/fair-deal.md` explains the format and what a verified record proves.
//!
//! ```
//! let unreadable = pegs_record::parse(br#"{"format":"pegs-record","version":1,"deck":["AS","#).unwrap_err();
//! assert!(unreadable.to_string().contains("cut short"));
//! ```

mod build;
mod parse;
mod text;
mod verify;

pub use build::{Deal, build, build_from};
pub use parse::{Unreadable, parse};
pub use text::{decode, is_utf16};
pub use verify::{Discrepancy, verify};
