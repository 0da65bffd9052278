//! A table driven as a server drives it, with a clock that the tests turn.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod another_game;
mod arrivals;
mod devices;
mod ending;
mod evening;
mod history;
mod hosts;
mod kinds;
mod model;
mod names;
mod participation;
mod seats;
mod second_colours;
mod strangers;
mod take_backs;
mod timers;
mod unattended;
