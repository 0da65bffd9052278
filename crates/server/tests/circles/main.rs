//! Circles, through the real binary: on SQLite, and on two nodes with PostgreSQL and NATS.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

mod club;
mod cost;
mod devices;
mod evenings;
mod family;
mod hosting;
mod keeping;
mod one_seat;
#[allow(dead_code, unused_imports, reason = "the hosting tests use the rest")]
#[path = "../hosting/rig/mod.rs"]
mod rig;
mod sheets;
#[path = "../support/mod.rs"]
mod support;
mod undoing;
mod upgrade;
