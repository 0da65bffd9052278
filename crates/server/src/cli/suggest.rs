//! `pegs suggest`: what a bot would do in a position.

use std::process::ExitCode;

use pegs_bots::{Effort, Strategy};
use pegs_engine::{Action, Refusal, SeatView};
use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;

use super::positions::answer_each;

/// Say what a bot would do in each position on standard input, which is as for `pegs moves`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The bot: easy, normal or strong
    #[arg(long, default_value = "strong")]
    level: Strategy,
    /// Make the answers repeatable with this release
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Answer {
    action: Action,
}

/// Runs the command.
pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut rng = StdRng::seed_from_u64(args.seed.unwrap_or_else(rand::random));
    answer_each(|position| {
        let action = pegs_bots::choose(args.level, &SeatView::from(position), Effort::FULL, &mut rng);
        Ok(Answer { action: action.ok_or(Refusal::GameOver)? })
    })
}
