//! One server on SQLite, through its real sockets.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

mod bad_input;
mod crashes;
mod evenings;
mod floors;
mod games;
mod handshake;
mod imports;
mod links;
mod lobby;
mod members;
mod page;
mod play_now;
mod reviews;
mod settings;
mod sheets;
mod start_up;
#[path = "../support/mod.rs"]
mod support;
mod voice;
mod watching;
