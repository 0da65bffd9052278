//! `pegs review`: what a downloaded game's turns were worth.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use pegs_protocol::{ReviewProgress, ServedRecord};
use pegs_review::Reviewer;

use super::verify::{name_of, read};

/// Review a downloaded game record: each player's luck, costliest moves and best move.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The record, or - for standard input
    file: PathBuf,
    /// Print the whole review as JSON, with a row for each turn
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let name = name_of(&args.file);
    let bytes = read(&args.file).with_context(|| format!("can't read {name}"))?;
    let record = pegs_record::read(&bytes).with_context(|| format!("can't review {name}"))?;
    let mut reviewer = Reviewer::of(&record).with_context(|| format!("can't review {name}"))?;
    let shows_progress = io::stderr().is_terminal();
    while reviewer.judge_next() {
        let ReviewProgress { done, total } = reviewer.progress();
        if shows_progress {
            eprint!("\rTurn {done} of {total}{}", if done == total { "\n" } else { "" });
        }
    }
    // The first release's records don't say who took each turn.
    let credit = serde_json::from_str::<ServedRecord>(&pegs_record::decode(&bytes)).ok();
    let review = reviewer.into_review(credit.as_ref());
    let text = if args.json { serde_json::to_string(&review)? + "\n" } else { pegs_review::in_words(&review) };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("can't write the review"),
        _ => Ok(ExitCode::SUCCESS),
    }
}
