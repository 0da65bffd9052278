//! Learns `weights.bin`: `cargo run --release -p pegs-bots --example train -- GAMES SEED FILE`.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [games, seed, file] = &arguments[..] else { return Err("usage: train GAMES SEED FILE".into()) };
    let games: u32 = games.parse().map_err(|_| format!("GAMES must be a whole number, not {games:?}"))?;
    let seed = seed.parse().map_err(|_| format!("SEED must be a whole number, not {seed:?}"))?;

    let stage = games.div_ceil(10);
    let mut stage_turns = 0;
    let weights = pegs_bots::training::train(games, seed, |game, turns| {
        stage_turns += turns;
        if game.is_multiple_of(stage) {
            eprintln!("{game} of {games} games, {} turns a game", std::mem::take(&mut stage_turns) / stage as usize);
        }
    });
    fs::write(file, weights.into_bytes()).map_err(|error| format!("can't write {file}: {error}").into())
}
