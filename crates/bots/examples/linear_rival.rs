//! Measures the bots against the linear rival: `cargo run --release -p pegs-bots --example linear_rival -- GAMES`.

mod rival;

use std::{env, error::Error, thread};

use pegs_bots::{
    Effort, Strategy,
    arena::{Contestant, Match},
};
use pegs_engine::{Action, Observation, Rules};
use rand_chacha::ChaCha8Rng;
use rival::{Linear, SIZE};

/// `strong` as `pegs suggest` has it: given the position, and nothing of earlier turns.
struct Suggest;

impl Contestant for Suggest {
    fn choose(&self, observation: &Observation, rng: &mut ChaCha8Rng) -> Option<Action> {
        pegs_bots::choose(Strategy::Strong, &observation.position.clone().into(), Effort::FULL, rng)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = env::args().nth(1).and_then(|games| games.parse().ok()).ok_or("usage: linear_rival GAMES")?;
    let rival = Linear::learn()?;
    let series = Match { size: SIZE, rules: Rules::default(), games, seed: 1 };
    let report = series.play([&Suggest, &rival], thread::available_parallelism()?, |_| ())?;
    println!("strong, given only the position, won {report}");
    for strategy in Strategy::ALL {
        let report = series.play([&(strategy, Effort::FULL), &rival], thread::available_parallelism()?, |_| ())?;
        println!("{strategy} won {report}");
    }
    Ok(())
}
