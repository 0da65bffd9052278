//! The commands of `pegs`, one to a module.

mod address;
mod arena;
mod chances;
mod circles;
mod database;
mod empty;
mod moves;
mod options;
mod positions;
mod program;
mod reports;
mod review;
mod serve;
mod suggest;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::options::ServeOptions;

/// Pegs and Jokers, played online. Without a command, it serves the game.
#[derive(Parser)]
#[command(name = "pegs", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: ServeOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game, and print the address to open
    Serve(Box<ServeOptions>),
    Moves(moves::Args),
    Suggest(suggest::Args),
    Chances(chances::Args),
    /// Play two bots against each other, and report the win rate
    Arena(arena::Args),
    Verify(verify::Args),
    Review(review::Args),
    Backup(database::Backup),
    Copy(database::Copy),
    Tables(database::Tables),
    Circles(circles::Circles),
    Reports(reports::Reports),
}

/// Runs the command that the process was started with.
pub fn run() -> anyhow::Result<ExitCode> {
    let arguments = empty::skip_flags(&Cli::command());
    let cli = Cli::from_arg_matches(&empty::skip_variables(Cli::command()).get_matches_from(arguments))?;
    match cli.command.unwrap_or_else(|| Command::Serve(Box::new(cli.serve))) {
        Command::Moves(args) => return moves::run(&args),
        Command::Suggest(args) => return suggest::run(&args),
        Command::Verify(args) => return verify::run(&args),
        Command::Chances(args) => return chances::run(&args),
        Command::Review(args) => return review::run(&args),
        Command::Arena(args) => arena::run(&args),
        Command::Serve(options) => block_on(serve::run(*options)),
        Command::Backup(args) => block_on(args.run()),
        Command::Copy(args) => block_on(args.run()),
        Command::Tables(args) => block_on(args.run()),
        Command::Circles(args) => block_on(args.run()),
        Command::Reports(args) => block_on(args.run()),
    }
    .map(|()| ExitCode::SUCCESS)
}

fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(work)
}
