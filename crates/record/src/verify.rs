//! Plays a record's game again from its seed, and compares.

use std::fmt::{self, Display};

use pegs_engine::{Action, Game, Phase, RuleSet, Seat};
use pegs_protocol::{Record, RecordedTurn};
use serde::Serialize;
use serde_json::{Value, json};

use crate::build::{advance, hands};

/// The first thing in a record that can't have happened.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct Discrepancy {
    /// Its path in the JSON, such as `turns[11].draws[0].card`.
    pub place: String,
    /// The turn that it belongs to, from 1.
    pub turn: Option<usize>,
    /// What is wrong with it.
    pub problem: String,
}

impl Display for Discrepancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(turn) = self.turn {
            write!(f, "in turn {turn}, ")?;
        }
        write!(f, "at {}: {}", self.place, self.problem)
    }
}

impl Discrepancy {
    fn at(place: impl Into<String>, problem: impl Display) -> Self {
        Self { place: place.into(), turn: None, problem: problem.to_string() }
    }
}

/// Checks the seed's hash, the shuffles, the deal, every draw, that every move was legal, and the result.
pub fn verify_record(record: &Record) -> Result<(), Discrepancy> {
    let rules = record.rules;
    check_table(record)?;
    compare("seed_hash", &record.seed_hash, &record.seed.hash(), "the seed's hash is")?;
    compare("deck", &record.deck, &record.seed.deck_under(record.size, &rules), "the seed's shuffle gives")?;

    let mut game = Game::under(record.size, rules, record.dealer, record.seed);
    compare("pegs", record.pegs.as_slice(), game.board().places(), "the game begins with")?;
    if let Some(at) = record.cut {
        let cutter = game.turn();
        act(&mut game, cutter, &Action::Cut { at }).map_err(|problem| Discrepancy::at("cut", problem))?;
    }
    compare("hands", &record.hands, &hands(&game), "the cut and the deal give")?;

    for (index, turn) in record.turns.iter().enumerate() {
        check_turn(&mut game, turn, &format!("turns[{index}]"))
            .map_err(|discrepancy| Discrepancy { turn: Some(index + 1), ..discrepancy })?;
    }
    if let (Some(_), Phase::Cut | Phase::Play) = (record.winner, game.phase()) {
        let turns = record.turns.len();
        let problem = format!("no team has won after the record's {turns} turns; some may be missing");
        return Err(Discrepancy::at("winner", problem));
    }
    compare("winner", &record.winner, &game.board().winner(), "the turns give")
}

fn check_table(record: &Record) -> Result<(), Discrepancy> {
    let seats = record.size.count();
    if record.seats.len() != seats {
        return Err(Discrepancy::at("seats", format!("{} are listed at a table of {seats}", record.seats.len())));
    }
    if !record.size.has(record.dealer) {
        return Err(Discrepancy::at("dealer", format!("a table of {seats} has no seat {}", record.dealer)));
    }
    RuleSet::from_json(&json!(record.rules), record.size).map_err(|error| Discrepancy::at("rules", error))?;
    compare("teams", &record.teams, &record.rules.teams(), "the rules give")
}

fn check_turn(game: &mut Game, turn: &RecordedTurn, place: &str) -> Result<(), Discrepancy> {
    let refuse = |problem: String| Discrepancy::at(format!("{place}.action"), problem);
    if game.phase() == Phase::Play {
        compare(&format!("{place}.seat"), &turn.seat, &game.turn(), "the turn belongs to seat")?;
    }
    let replayed = act(game, turn.seat, &turn.action).map_err(refuse)?;
    let replayed = replayed.ok_or_else(|| refuse("a cut is not a turn".to_owned()))?;
    // Said apart, because it is also where a played card shows that was changed for another of the same hand.
    compare(&format!("{place}.kept"), &turn.kept, &replayed.kept, "the turn's card leaves")?;
    compare(place, turn, &replayed, "the replay gives")
}

fn act(game: &mut Game, seat: Seat, action: &Action) -> Result<Option<RecordedTurn>, String> {
    let refused = |refusal| format!("seat {seat} can't do {}: {refusal}", json!(action));
    let outcome = game.decide(seat, action).map_err(refused)?;
    advance(game, &outcome).map_err(|misfit| misfit.to_string())
}

/// `source` says where the true value comes from, as the words before it.
fn compare<T>(place: &str, recorded: &T, actual: &T, source: &str) -> Result<(), Discrepancy>
where
    T: PartialEq + Serialize + ?Sized,
{
    if recorded == actual {
        return Ok(());
    }
    let (recorded, actual) = (json!(recorded), json!(actual));
    let (place, recorded, actual) = narrow(place.to_owned(), &recorded, &actual);
    Err(Discrepancy::at(place, format!("the record has {}, but {source} {}", brief(recorded), brief(actual))))
}

/// The first and smallest part in which two values differ.
fn narrow<'a>(place: String, this: &'a Value, that: &'a Value) -> (String, &'a Value, &'a Value) {
    let part = match (this, that) {
        (Value::Array(these), Value::Array(those)) => (0..these.len().max(those.len()))
            .find(|&index| this[index] != that[index])
            .map(|index| (format!("{place}[{index}]"), &this[index], &that[index])),
        (Value::Object(these), Value::Object(those)) => (these.keys().chain(those.keys()))
            .find(|&key| this[key] != that[key])
            .map(|key| (format!("{place}.{key}"), &this[key], &that[key])),
        _ => None,
    };
    match part {
        Some((place, this, that)) => narrow(place, this, that),
        None => (place, this, that),
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Null => "nothing".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("a list of {}", items.len()),
        _ => value.to_string(),
    }
}
