//! The `pegs-loadgen` command.

use std::process::ExitCode;

use clap::Parser;
use pegs_loadgen::{bench, play};

/// Plays many tables against a Pegs server and measures it.
#[derive(Parser)]
enum Command {
    Play(play::Args),
    Bench(bench::Args),
}

// The tables get one thread, which leaves the other cores to the server. The main thread only directs, and may block.
#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    pegs_loadgen::raise_open_file_limit();
    let run = async {
        match Command::parse() {
            Command::Play(args) => play::run(&args).await,
            Command::Bench(args) => bench::run(&args).await,
        }
    };
    // Dropping the run stops the servers that it has started, and removes their databases.
    let result = tokio::select! {
        biased;
        _ = tokio::signal::ctrl_c() => Err(anyhow::anyhow!("interrupted")),
        result = run => result,
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("pegs-loadgen: {error:#}");
    ExitCode::FAILURE
}
