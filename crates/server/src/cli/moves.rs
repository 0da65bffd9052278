//! `pegs moves`: the legal actions of a position.

use std::process::ExitCode;

use pegs_engine::{Action, Board, Choice, PEGS_PER_SEAT, Place, Step};
use serde::Serialize;

use super::positions::answer_each;

/// List the legal actions of each position on standard input, one JSON object a line.
#[derive(Debug, clap::Args)]
#[command(after_help = concat!(
    "A position:\n",
    r#"  {"pegs":[["T8","S","S","S","S"],["T10","S","S","S","S"],["S","S","S","S","S"],["S","S","S","S","S"]],"#,
    r#""turn":0,"hand":["2H"]}"#,
    "\nIt may also have \"rules\", and \"discards\": the seat's discards in a row."
))]
pub struct Args {}

#[derive(Serialize)]
struct Answer {
    legal: Vec<ListedAction>,
}

#[derive(Serialize)]
struct ListedAction {
    #[serde(flatten)]
    action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    hits: Option<Vec<Step>>,
    after: Vec<[Place; PEGS_PER_SEAT]>,
}

/// Runs the command.
pub fn run(_: &Args) -> anyhow::Result<ExitCode> {
    answer_each(|position| {
        Ok(Answer { legal: position.legal_actions().iter().map(|choice| list(choice, position.board)).collect() })
    })
}

fn list(choice: &Choice, mut board: Board) -> ListedAction {
    let hits = match choice {
        Choice::Play(_, play) => {
            board.apply(play);
            Some(play.hits.to_vec())
        }
        Choice::Discard(_) => None,
    };
    ListedAction { action: choice.action(), hits, after: board.places().to_vec() }
}
