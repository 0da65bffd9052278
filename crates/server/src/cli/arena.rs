//! `pegs arena`: two bots play a match, and the win rate is printed.

use std::{
    fmt,
    io::{self, IsTerminal, Write},
    num::{NonZeroU64, NonZeroUsize},
    str::FromStr,
    thread,
    time::Duration,
};

use anyhow::{Context, anyhow};
use pegs_bots::{
    Effort, Strategy, UnknownLevel,
    arena::{Contestant, Report, Series},
};
use pegs_engine::{RuleSet, TableSize, Teams};

use super::program::Program;

/// What match to play.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The bot whose wins are counted: easy, normal, strong, or exec:COMMAND for a program of your own
    a: Entrant,
    /// The bot it plays against
    b: Entrant,
    /// How many games to play; each deal is played from every side
    #[arg(long, default_value = "1000", value_name = "N")]
    games: NonZeroU64,
    /// The table's size: 4, 6 or 8
    #[arg(long, default_value = "4", value_name = "N", value_parser = table_size)]
    seats: TableSize,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// A named sheet (such as standard, quick or pushing_tens), or rules as JSON such as '{"faces":"ranked"}'
    #[arg(long, default_value = "standard")]
    rules: String,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The seconds that a program has for each answer
    #[arg(long, default_value = "10", value_name = "SECONDS", value_parser = seconds)]
    time_limit: Duration,
}

/// One side of the match, as it is asked for.
#[derive(Debug, Clone)]
enum Entrant {
    Bot(Strategy),
    Program(String),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = |error: UnknownLevel| format!("{error}; a program of your own is exec:COMMAND");
        match text.strip_prefix("exec:") {
            Some(command) => Ok(Self::Program(command.to_owned())),
            None => text.parse().map(Self::Bot).map_err(unknown),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(strategy) => strategy.fmt(f),
            Self::Program(command) => write!(f, "exec:{command}"),
        }
    }
}

/// An [`Entrant`] that is ready to play.
enum Side {
    Bot((Strategy, Effort)),
    Program(Program),
}

impl Side {
    fn new(entrant: &Entrant, time_limit: Duration) -> Self {
        match entrant {
            Entrant::Bot(strategy) => Self::Bot((*strategy, Effort::FULL)),
            Entrant::Program(command) => Self::Program(Program::new(command, time_limit)),
        }
    }

    fn contestant(&self) -> &dyn Contestant {
        match self {
            Self::Bot(bot) => bot,
            Self::Program(program) => program,
        }
    }

    fn failure(&self) -> Option<&str> {
        if let Self::Program(program) = self { program.failure() } else { None }
    }
}

/// Plays the match, with progress on standard error and the figures on standard output.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let Args { ref a, ref b, games, seats, seed, .. } = *args;
    let rules = rules(&args.rules, seats)?;
    let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = args.threads.map_or(cores, |threads| threads.min(cores));
    let sides = [a, b].map(|entrant| Side::new(entrant, args.time_limit));
    let report = Series { size: seats, rules, games, seed }
        .play(sides.each_ref().map(Side::contestant), threads, |so_far| show_progress(so_far, games.get()))
        .map_err(|foul| sides.iter().find_map(Side::failure).map_or_else(|| foul.into(), |why| anyhow!("{why}")))?;

    let mut out = io::stdout().lock();
    writeln!(out, "{a} against {b}, {} seats, rules {}, seed {seed}", seats.count(), args.rules)?;
    writeln!(out, "{a} won {report}")?;
    if rules.teams() != Teams::default() {
        writeln!(out, "{a} had one team of {}, so an equal would win one game in {0}", rules.teams())?;
    }
    if report.unfinished > 0 {
        writeln!(out, "{} games were given up as endless", report.unfinished)?;
    }
    writeln!(out, "{:.1} turns a game", report.mean_turns())?;
    // What is measured is this process's time, which says nothing of a program's.
    for (level, thinking) in [a, b].iter().zip(report.thinking).filter(|(it, _)| matches!(it, Entrant::Bot(_))) {
        writeln!(out, "{level} took {thinking}")?;
    }
    Ok(())
}

fn table_size(seats: &str) -> Result<TableSize, &'static str> {
    seats.parse::<u8>().ok().and_then(|seats| seats.try_into().ok()).ok_or("a table has 4, 6 or 8 seats")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 86400")
}

fn rules(asked: &str, size: TableSize) -> anyhow::Result<RuleSet> {
    let named = RuleSet::named();
    if let Some(&(_, rules)) = named.iter().find(|&&(name, _)| name == asked) {
        return Ok(rules);
    }
    let names = named.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
    let json = serde_json::from_str(asked)
        .with_context(|| format!("--rules {asked:?} is neither a preset ({names}) nor JSON"))?;
    Ok(RuleSet::from_json(&json, size)?)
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
