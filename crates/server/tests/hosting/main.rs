//! Hosting, against real processes: PostgreSQL, several nodes, faults, limits and the host's commands.
//!
//! The tests start Debian's `postgresql` and `nats-server` themselves. With `--nocapture` they print how long each
//! recovery took.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

mod addresses;
mod cluster_faults;
mod commands;
mod databases;
mod fixtures;
mod guessing;
mod histories;
mod limits;
mod nodes;
mod observing;
mod package;
mod postgres_faults;
mod public_play;
mod push;
mod restore;
mod reviews;
mod rig;
mod routing;
mod server_faults;
mod soak;
mod sqlite_faults;
mod store;
#[path = "../support/mod.rs"]
mod support;
