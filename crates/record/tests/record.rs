//! Records of real games verify, and nothing else does.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use pegs_engine::{Card, Game, Rules, Seat, Seed, TableSize};
use pegs_protocol::{Colour, GameRecord, Kind, RecordedSeat};
use pegs_record::{Deal, Unreadable, build, parse, verify};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

#[path = "../../engine/tests/support/self_play.rs"]
mod self_play;

/// A short game with a reshuffle. Every later release must verify it.
const VERSION_1: &str = include_str!("data/version-1.json");

fn saved() -> GameRecord {
    parse(VERSION_1.as_bytes()).expect("the saved record")
}

/// The record of a game that is stopped after so many actions, if it lasts that long.
fn played(size: TableSize, rules: &Value, actions: usize) -> GameRecord {
    let rules = Rules::from_json(rules, size).expect("house rules");
    let (dealer, seed) = (Seat::FIRST, Seed::from([size.into(); 32]));
    let mut game = Game::new(size, rules, dealer, seed);
    let mut outcomes = self_play::play_out(&mut game, 0.1, &mut StdRng::seed_from_u64(1), |_, _| {});
    outcomes.truncate(actions);
    let player = |&colour| RecordedSeat { name: format!("Zoë {colour:?}"), colour, kind: Kind::Bot };
    let seats = Colour::ALL[..size.count()].iter().map(player).collect();
    let deal = Deal { table: "K7QM3XAD".to_owned(), game: 1, size, rules, dealer, seed, deck: seed.deck(size), seats };
    build(deal, &outcomes).expect("the game's own outcomes")
}

fn complaint(change: impl FnOnce(&mut Value)) -> String {
    let mut record = json!(saved());
    change(&mut record);
    match parse(record.to_string().as_bytes()) {
        Ok(record) => verify(&record).expect_err("a changed record").to_string(),
        Err(unreadable) => unreadable.to_string(),
    }
}

/// For each card in `json`, its path and a copy of `json` with another card there.
fn with_each_card_changed(json: &Value, path: &str) -> Vec<(String, Value)> {
    fn changing<K: serde_json::value::Index>(whole: &Value, key: K, path: &str) -> Vec<(String, Value)> {
        let put_back = |(path, part)| {
            let mut whole = whole.clone();
            whole[&key] = part;
            (path, whole)
        };
        with_each_card_changed(&whole[&key], path).into_iter().map(put_back).collect()
    }
    match json {
        Value::Array(items) => (0..items.len()).flat_map(|at| changing(json, at, &format!("{path}[{at}]"))).collect(),
        Value::Object(fields) => fields.keys().flat_map(|key| changing(json, key, &format!("{path}.{key}"))).collect(),
        // Another suit moves the same, so it is the hardest change to notice.
        Value::String(text) if text.parse::<Card>().is_ok() => {
            let suit = if text.ends_with('S') { 'H' } else { 'S' };
            let rank = if text == "JOKER" { "A" } else { &text[..text.len() - 1] };
            vec![(path.trim_start_matches('.').to_owned(), json!(format!("{rank}{suit}")))]
        }
        _ => Vec::new(),
    }
}

#[test]
fn whole_games_verify_at_every_size_and_under_house_rules() {
    let unusual = json!({"draw": "after", "two": "may_swap", "nine": "may_split", "partner_on_in_spot": "bounces"});
    for size in TableSize::ALL {
        for rules in [&json!({}), &unusual, &json!({"teams": size, "mercy": 2})] {
            let record = played(size, rules, usize::MAX);
            assert!(record.winner.is_some());
            assert_eq!(parse(json!(record).to_string().as_bytes()).as_ref(), Ok(&record));
            assert_eq!(verify(&record), Ok(()));
        }
    }
}

#[test]
fn a_game_ended_early_verifies_without_a_winner_even_before_the_cut() {
    for actions in [0, 1, 30] {
        let record = played(TableSize::Four, &json!({}), actions);
        assert_eq!((record.winner, record.cut.is_some(), verify(&record)), (None, actions > 0, Ok(())));
    }
}

#[test]
fn changing_any_card_of_the_deal_fails_at_that_card() {
    let changes = with_each_card_changed(&json!(GameRecord { turns: Vec::new(), ..saved() }), "");
    assert_eq!(changes.len(), 162 + 21);
    for (place, record) in changes {
        assert_eq!(verify(&serde_json::from_value(record).unwrap()).unwrap_err().place, place);
    }
}

#[test]
fn changing_any_card_of_a_turn_fails_in_that_turn() {
    let original = saved();
    assert!(original.turns.iter().any(|turn| turn.reshuffle.is_some()));
    for (index, turn) in original.turns.iter().enumerate() {
        let mut record = original.clone();
        for (place, changed) in with_each_card_changed(&json!(turn), &format!("turns[{index}]")) {
            record.turns[index] = serde_json::from_value(changed).unwrap();
            let found = verify(&record).unwrap_err();
            assert_eq!(found.turn, Some(index + 1));
            // A played card that was changed for its twin in the same hand shows in what is kept.
            assert!(found.place == place || place.ends_with("action.card"), "{place}: {found}");
        }
    }
}

#[test]
fn any_other_change_to_the_game_is_named() {
    for (pointer, value, expected) in [
        ("/seed", json!("0".repeat(64)), "at seed_hash: "),
        ("/cut", json!(162), "at cut: "),
        ("/cut", json!(null), "at hands[0][0]: "),
        ("/dealer", json!(4), "at dealer: a table of 4 has no seat 4"),
        ("/size", json!(6), "at seats: 4 are listed at a table of 6"),
        ("/teams", json!(4), "at teams: "),
        ("/rules", json!({"teams": 3}), "at rules: "),
        ("/rules", json!({}), "at pegs[0][0]: the record has T8, but the game begins with S"),
        ("/turns/0/seat", json!(7), "in turn 1, at turns[0].seat: "),
        ("/turns/0/action", json!({"kind": "cut", "at": 0}), "in turn 1, at turns[0].action: "),
        ("/turns/0/action/steps/0/to", json!("H5"), "in turn 1, at turns[0].action: "),
        ("/turns/0/moves/0/to", json!("H5"), "in turn 1, at turns[0].moves[0].to: "),
        ("/turns/0/progress/1", json!(99), "in turn 1, at turns[0].progress[1]: "),
        ("/winner", json!(7), "at winner: the record has 7"),
        ("/winner", json!(null), "at winner: the record has nothing"),
        ("/deck/3", json!("1S"), "the record is damaged at deck[3]: \"1S\" is not a card"),
        ("/version", json!(2), "the record has version 2"),
        ("/version", json!(0), "the record is damaged at version"),
    ] {
        let message = complaint(|record| *record.pointer_mut(pointer).unwrap() = value);
        assert!(message.starts_with(expected), "{pointer}: {message}");
    }
}

#[test]
fn a_record_with_its_last_turn_missing_or_repeated_is_not_a_win() {
    let missing = complaint(|record| drop(record["turns"].as_array_mut().unwrap().pop()));
    assert!(missing.starts_with("at winner: ") && missing.ends_with("some may be missing"), "{missing}");

    let mut record = saved();
    record.turns.extend(record.turns.last().cloned());
    assert!(verify(&record).unwrap_err().problem.ends_with("the game is over"));
}

#[test]
fn a_record_reads_the_same_however_an_editor_saves_it() {
    // A `Value` sorts the keys.
    let edited = format!("{:#}\n", json!(saved())).replace('\n', "\r\n");
    let marked = format!("\u{feff}{edited}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    for bytes in
        [edited.clone().into_bytes(), marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        assert_eq!(parse(&bytes), Ok(saved()));
    }
    let latin1: Vec<u8> = edited.chars().map(|letter| letter as u8).collect();
    assert_eq!(verify(&parse(&latin1).unwrap()), Ok(()));
}

#[test]
fn a_file_cut_anywhere_is_called_cut_short() {
    let whole = VERSION_1.trim_end().as_bytes();
    for length in (1..400).chain((400..whole.len()).step_by(997)).chain([whole.len() - 1]) {
        assert_eq!(parse(&whole[..length]), Err(Unreadable::Truncated(1)), "{length}");
    }
}

#[test]
fn other_files_are_told_apart() {
    for foreign in ["[1, 2]", "{\"name\": \"pegs\"}", "<!doctype html>", "\u{89}PNG", "null", &"[".repeat(10_000)] {
        assert_eq!(parse(foreign.as_bytes()), Err(Unreadable::Foreign));
    }
    assert_eq!(parse("\u{feff} \r\n".as_bytes()), Err(Unreadable::Empty));
    assert_eq!(parse(br#"{"error":{"message":"not over"}}"#), Err(Unreadable::ServerError("not over".to_owned())));
    assert!(matches!(parse(VERSION_1.repeat(2).as_bytes()), Err(Unreadable::Malformed(_))));
}

#[test]
fn a_second_deck_cannot_hide_behind_a_repeated_key() {
    let doubled = VERSION_1.replacen("\"deck\":", "\"deck\":[\"AS\"],\"deck\":", 1);
    assert!(parse(doubled.as_bytes()).unwrap_err().to_string().contains("duplicate field `deck`"));
}

#[test]
fn the_documented_method_gives_the_same_shuffles_in_another_language() {
    let mut record = played(TableSize::Eight, &json!({}), usize::MAX);
    let reshuffles = record.turns.iter().filter(|turn| turn.reshuffle.is_some()).count();
    let redo = |record: &GameRecord| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/redo-shuffle.js");
        let node = Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = node.expect("this test needs Node.js");
        node.stdin.take().unwrap().write_all(json!(record).to_string().as_bytes()).unwrap();
        let output = node.wait_with_output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap().matches("matches").count())
    };
    assert!(reshuffles > 1);
    assert_eq!(redo(&record), (true, 2 + reshuffles));
    record.deck.reverse();
    assert_eq!(redo(&record), (false, 1 + reshuffles));
}

#[test]
fn utf16_is_known_by_its_byte_order_mark() {
    let starts: [&[u8]; 5] = [b"\xff\xfe{\0", b"\xfe\xff\0{", b"\xef\xbb\xbf{", b"{", b""];
    assert_eq!(starts.map(pegs_record::is_utf16), [true, true, false, false, false]);
}
