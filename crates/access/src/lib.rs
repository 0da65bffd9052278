//! How people get in, at a table and at a circle alike. `docs/access.md` has the rules. The crate has no I/O, and time is
//! an argument.
//!
//! - A [`Token`] is the only proof of who someone is, and belongs to one [`Device`].
//! - A browser without one waits in a [`Queue`], under a [`CheckWord`].
//! - A device that someone else lets in is provisional, and its person's older devices outrank it.

mod device;
mod fingerprint;
mod request;
mod token;

pub use device::{Device, add_device, provisional_until};
pub use fingerprint::Fingerprint;
pub use request::{CheckWord, Queue, request_lapses_at};
pub use token::{IdempotencyKey, Token, TokenHash};

/// Milliseconds: a duration, or the time since 1970.
pub type Millis = u64;

const DAY: Millis = 24 * 60 * 60 * 1000;
