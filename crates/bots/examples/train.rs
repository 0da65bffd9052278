//! Learns a file of `weights/`: `cargo run --release -p pegs-bots --example train -- WHAT GAMES SEED FILE`.

use std::{env, error::Error, fs, thread};

use pegs_bots::training::{train_chance, train_critic, train_evaluation};

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: train evaluation|critic|chance GAMES SEED FILE";
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [what, games, seed, file] = &arguments[..] else { return Err(USAGE.into()) };
    let games: u32 = games.parse().map_err(|_| format!("GAMES must be a whole number, not {games:?}"))?;
    let seed = seed.parse().map_err(|_| format!("SEED must be a whole number, not {seed:?}"))?;

    let progress = |played: u32| {
        if played.is_multiple_of(10_000) {
            eprintln!("{played} of {games} games");
        }
    };
    let weights = match what.as_str() {
        "evaluation" => train_evaluation(games, seed, progress).into_bytes(),
        "critic" => train_critic(games, seed, thread::available_parallelism()?, progress).into_bytes(),
        "chance" => train_chance(games, seed, progress).into_bytes(),
        _ => return Err(USAGE.into()),
    };
    fs::write(file, weights).map_err(|error| format!("can't write {file}: {error}").into())
}
