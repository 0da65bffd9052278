//! `pegs chances`: each team's chance of winning from a position.

use std::process::ExitCode;

use serde::Serialize;

use super::positions::answer_each_board;

/// Give each team's chance of winning from each position on standard input, which is as for `pegs moves`, but
/// needs no hand.
#[derive(Debug, clap::Args)]
pub struct Args {}

#[derive(Serialize)]
struct Answer {
    chances: Vec<f64>,
}

/// Runs the command.
pub fn run(Args {}: &Args) -> anyhow::Result<ExitCode> {
    let rounded = |chance: f32| (f64::from(chance) * 1e6).round() / 1e6;
    answer_each_board(|board, turn| Answer {
        chances: pegs_bots::chances(board, turn).into_iter().map(rounded).collect(),
    })
}
