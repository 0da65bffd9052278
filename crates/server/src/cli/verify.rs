//! `pegs verify`: checks a downloaded game record.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use pegs_engine::{RuleSet, Team};
use pegs_protocol::{Kind, Record, ServedRecord, clean_name};

/// Many times an eight-seat game, even reindented and in UTF-16.
const MAX_MEGABYTES: u64 = 64;

/// Check a downloaded game record: the shuffle, every draw, and that every move was legal.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The record, or - for standard input
    file: PathBuf,
}

/// Runs the command.
pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let name = name_of(&args.file);
    let bytes = read(&args.file).with_context(|| format!("can't read {name}"))?;
    let record = pegs_record::read(&bytes).with_context(|| format!("can't check {name}"))?;
    pegs_record::verify_record(&record).with_context(|| format!("{name} does not verify"))?;
    match io::stdout().write_all(summary(&record, &bytes).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("can't write the result"),
        _ => Ok(ExitCode::SUCCESS),
    }
}

pub(super) fn name_of(path: &Path) -> Cow<'_, str> {
    if path == "-" { "standard input".into() } else { path.to_string_lossy() }
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    let mut source = source.take(MAX_MEGABYTES << 20);
    source.read_to_end(&mut bytes)?;
    ensure!(source.limit() > 0, "it has over {MAX_MEGABYTES} MB, far more than a game record");
    Ok(bytes)
}

/// Text from the file is cleaned, so that it can't forge a line of the verdict or steer the terminal.
fn label(text: &str) -> String {
    clean_name(text).unwrap_or_else(|_| "?".to_owned())
}

/// The winners as the page names them. A record of an earlier release credits nobody, so there they are those who sat
/// in the winning seats at the end.
fn winners(record: &Record, bytes: &[u8], team: Team) -> String {
    let file = serde_json::from_str::<ServedRecord>(&pegs_record::decode(bytes));
    let mut players: Vec<_> = file.iter().flat_map(|it| &it.credited).map(|it| (it.seat, &it.name, it.kind)).collect();
    players.retain(|&(seat, ..)| record.teams.of(seat) == team);
    if players.is_empty() {
        players.extend(record.size.seats().zip(&record.seats).map(|(seat, it)| (seat, &it.name, it.kind)));
        players.retain(|&(seat, ..)| record.teams.of(seat) == team);
    }
    let name = |(_, name, kind): (_, &String, _)| label(name) + if kind == Kind::Bot { " (bot)" } else { "" };
    match &players.into_iter().map(name).collect::<Vec<_>>()[..] {
        [first, last] => format!("{first} and {last}"),
        [first @ .., last] if !first.is_empty() => format!("{}, and {last}", first.join(", ")),
        names => names.concat(),
    }
}

fn summary(record: &Record, bytes: &[u8]) -> String {
    let Record { game, seed_hash, .. } = record;
    let table = label(&record.table);
    let result = match record.winner {
        Some(team) => format!("won by {}", winners(record, bytes, team)),
        None => "no winner; the game was not played to its end".to_owned(),
    };
    let (decks, jokers) = (record.rules.decks(record.size), record.rules.jokers());
    let is_standard = (decks, jokers) == (record.size.decks(), RuleSet::default().jokers());
    let deck = if is_standard { String::new() } else { format!("Decks: {decks}; jokers in each: {jokers}\n") };
    let turns = record.turns.len();
    let reshuffles = record.turns.iter().filter(|turn| turn.reshuffle.is_some()).count();
    format!(
        "Verified: game {game} at table {table}. Every card follows from the seed, and every move was legal.\n\
         Turns: {turns}; reshuffles: {reshuffles}\n\
         Result: {result}\n\
         Seed hash: {seed_hash}\n\
         The deal was fixed beforehand if that is the hash that your table showed before the cut.\n{deck}"
    )
}
