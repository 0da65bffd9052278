//! `pegs arena`: two bots play a match, and the win rate is printed.

use std::{
    io::{self, IsTerminal, Write},
    num::{NonZeroU64, NonZeroUsize},
    thread,
};

use anyhow::Context;
use pegs_bots::{
    Effort, Strategy,
    arena::{Match, Report},
};
use pegs_engine::{Rules, TableSize};

/// What match to play.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The bot whose wins are counted: easy, normal or strong
    a: Strategy,
    /// The bot it plays against
    b: Strategy,
    /// How many games to play; each deal is played from every side
    #[arg(long, default_value = "1000", value_name = "N")]
    games: NonZeroU64,
    /// The table's size: 4, 6 or 8
    #[arg(long, default_value = "4", value_name = "N", value_parser = table_size)]
    seats: TableSize,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// A preset (standard, quick, ranked), or house rules as JSON such as '{"faces":"ranked"}'
    #[arg(long, default_value = "standard")]
    rules: String,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// Plays the match, with progress on standard error and the figures on standard output.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let Args { a, b, games, seats, seed, .. } = *args;
    let rules = rules(&args.rules, seats)?;
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = args.threads.map_or(cores, |threads| threads.min(cores));
    let players = [(a, Effort::FULL), (b, Effort::FULL)];
    let report = Match { size: seats, rules, games, seed }
        .play([&players[0], &players[1]], threads, |so_far| show_progress(so_far, games.get()))?;

    let mut out = io::stdout().lock();
    writeln!(out, "{a} against {b}, {} seats, rules {}, seed {seed}", seats.count(), args.rules)?;
    writeln!(out, "{a} won {report}")?;
    if rules.teams != Rules::default().teams {
        writeln!(out, "{a} had one team of {}, so an equal would win one game in {0}", rules.teams)?;
    }
    if report.unfinished > 0 {
        writeln!(out, "{} games were given up as endless", report.unfinished)?;
    }
    writeln!(out, "{:.1} turns a game", report.mean_turns())?;
    for (level, thinking) in [a, b].iter().zip(report.thinking) {
        writeln!(out, "{level} took {thinking}")?;
    }
    Ok(())
}

fn table_size(seats: &str) -> Result<TableSize, &'static str> {
    seats.parse::<u8>().ok().and_then(|seats| seats.try_into().ok()).ok_or("a table has 4, 6 or 8 seats")
}

fn rules(asked: &str, size: TableSize) -> anyhow::Result<Rules> {
    let presets = Rules::presets();
    if let Some(&(_, rules)) = presets.iter().find(|&&(name, _)| name == asked) {
        return Ok(rules);
    }
    let names = presets.map(|(name, _)| name).join(", ");
    let json = serde_json::from_str(asked)
        .with_context(|| format!("--rules {asked:?} is neither a preset ({names}) nor JSON"))?;
    Ok(Rules::from_json(&json, size)?)
}

/// Rewrites one line on a terminal at each hundredth of the match; a log gets a line at each tenth.
fn show_progress(so_far: &Report, games: u64) {
    let on_terminal = io::stderr().is_terminal();
    let step = games.div_ceil(if on_terminal { 100 } else { 10 });
    let last = so_far.games == games;
    if last || so_far.games.is_multiple_of(step) {
        let end = if on_terminal && !last { '\r' } else { '\n' };
        // The match goes on if nobody reads its progress.
        write!(io::stderr(), "played {} of {games}, won {}{end}", so_far.games, so_far.wins).ok();
    }
}
