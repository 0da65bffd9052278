//! The engine, through its public interface.

mod dealing;
mod house_rules;
mod refusals;
mod sheets;
mod shuffling;
mod staging;
mod whole_games;

#[path = "../support/random_sheet.rs"]
mod random_sheet;
mod released;
#[path = "../support/self_play.rs"]
mod self_play;
