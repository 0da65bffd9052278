//! The positions in `data/rule-cases.jsonl` and `data/sheet-cases.jsonl`, which a separate, model-written implementation of the rules answered.

use pegs_engine::{Board, Choice, Hand, Place, Position, RuleSet, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Case {
    name: Option<String>,
    position: Given,
    legal: Option<Vec<Value>>,
    count: Option<usize>,
}

#[derive(Deserialize)]
struct Given {
    pegs: Vec<[Place; 5]>,
    turn: Seat,
    hand: Hand,
    rules: RuleSet,
    #[serde(default)]
    discards: u8,
}

fn spelt(choice: &Choice) -> Value {
    match choice {
        Choice::Play(card, play) => json!({"kind": "play", "card": card, "steps": play.steps, "hits": play.hits}),
        Choice::Discard(card) => json!({"kind": "discard", "card": card}),
    }
}

fn sorted(mut actions: Vec<Value>) -> Vec<Value> {
    actions.sort_by_key(Value::to_string);
    actions
}

#[test]
fn every_case_lists_the_expected_actions() {
    let files = [include_str!("data/rule-cases.jsonl"), include_str!("data/sheet-cases.jsonl")];
    let cases: Vec<&str> = files.iter().flat_map(|file| file.lines()).collect();
    assert_eq!(cases.len(), 451 + 324);
    for line in cases {
        let Case { name, position: given, legal, count } = serde_json::from_str(line).unwrap();
        let board = Board::from_places_under(&given.pegs, given.rules).unwrap();
        let found = Position { board, seat: given.turn, hand: given.hand, discards: given.discards }.legal_actions();
        match legal {
            Some(legal) => assert_eq!(sorted(found.iter().map(spelt).collect()), sorted(legal), "{name:?}"),
            None => assert_eq!(Some(found.len()), count, "{line}"),
        }
    }
}
