//! The engine, through its public interface.

mod dealing;
mod house_rules;
mod refusals;
mod shuffling;
mod staging;
mod whole_games;

mod released;
#[path = "../support/self_play.rs"]
mod self_play;
