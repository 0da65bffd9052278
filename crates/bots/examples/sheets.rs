//! Measures the bots under each named sheet, as `docs/bots.md` reports it:
//! `cargo run --release -p pegs-bots --example sheets -- SEATS GAMES STRONG_GAMES`.

use std::{env, error::Error, num::NonZeroU64, thread};

use pegs_bots::{Effort, Strategy, arena::Series};
use pegs_engine::{RuleSet, TableSize};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [seats, games, strong_games, only @ ..] = &arguments[..] else {
        return Err("usage: sheets SEATS GAMES STRONG_GAMES [SHEET…]".into());
    };
    let size = TableSize::try_from(seats.parse::<u8>()?)?;
    let matches = [([Strategy::Normal, Strategy::Easy], games), ([Strategy::Strong, Strategy::Normal], strong_games)];
    for (name, rules) in
        RuleSet::named().into_iter().filter(|(name, _)| only.is_empty() || only.iter().any(|it| it == name))
    {
        for (levels @ [better, worse], games) in matches {
            let Some(games) = NonZeroU64::new(games.parse()?) else { continue };
            let [first, second] = levels.map(|level| (level, Effort::FULL));
            let series = Series { size, rules, games, seed: 1 };
            let report = series.play([&first, &second], thread::available_parallelism()?, |_| ())?;
            println!("{name}: {better} against {worse} won {report}; it took {}", report.thinking[0]);
        }
    }
    Ok(())
}
