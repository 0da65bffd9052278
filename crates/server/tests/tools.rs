//! `pegs moves`, `pegs suggest` and `pegs verify`, through the real binary.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Output, Stdio},
};

use serde_json::{Value, json};

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../record/tests/data/version-1.json");
const CASES: &str = include_str!("../../engine/tests/data/rule-cases.jsonl");
const START: [&str; 5] = ["S"; 5];

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegs"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let mut child = start(arguments);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    std::thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

/// The exit status, and each line of output.
fn answers(arguments: &[&str], input: impl Into<Vec<u8>>) -> (i32, Vec<Value>) {
    let output = run(arguments, input);
    let lines = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (output.status.code().unwrap(), lines.collect())
}

fn position() -> Value {
    json!({"pegs": [["T8", "S", "S", "S", "S"], ["T10", "S", "S", "S", "S"], START, START], "turn": 0, "hand": ["2H"]})
}

fn position_with(key: &str, value: Value) -> Value {
    let mut position = position();
    position[key] = value;
    position
}

fn its_answer() -> Value {
    json!({"legal": [{
        "kind": "play", "card": "2H", "steps": [{"peg": 0, "to": "T10"}], "hits": [{"peg": 5, "to": "S"}],
        "after": [["T10", "S", "S", "S", "S"], START, START, START],
    }]})
}

#[test]
fn moves_answers_each_line_before_it_reads_the_next() {
    let mut child = start(&["moves"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let pegs = [START; 4];
    let stuck = position_with("pegs", json!(pegs)).to_string();
    let discard = json!({"legal": [{"kind": "discard", "card": "2H", "after": pegs}]});
    for (question, answer) in [(position().to_string(), its_answer()), (stuck, discard)] {
        writeln!(child.stdin.as_mut().unwrap(), "{question}").unwrap();
        assert_eq!(serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn moves_lists_as_many_actions_as_each_rule_case_and_suggest_picks_among_them() {
    let cases: Vec<Value> = CASES.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let input: String = cases.iter().map(|case| format!("{}\n", case["position"])).collect();
    let (status, listed) = answers(&["moves"], input.clone());
    assert_eq!((status, listed.len()), (0, cases.len()));
    let (status, suggested) = answers(&["suggest", "--level", "normal"], input);
    assert_eq!((status, suggested.len()), (0, cases.len()));

    for ((case, listed), suggested) in cases.iter().zip(listed).zip(suggested) {
        let legal = listed["legal"].as_array().unwrap();
        assert_eq!(json!(legal.len()), case["legal"].as_array().map_or(case["count"].clone(), |all| json!(all.len())));
        let is_it = |entry: &Value| ["kind", "card", "steps"].iter().all(|key| entry[key] == suggested["action"][key]);
        assert!(legal.iter().any(is_it), "{suggested} in {case}");
    }
}

#[test]
fn an_impossible_position_gets_an_error_and_the_next_is_still_answered() {
    let pegs = |first: Value| position_with("pegs", json!([first, START, START, START])).to_string().into_bytes();
    let with = |key, value| position_with(key, value).to_string().into_bytes();
    let impossible = [
        (pegs(json!(["T8", "T8", "S", "S", "S"])), "pegs 0 and 1 both stand on T8"),
        (pegs(json!(["H2", "S", "H2", "S", "S"])), "pegs 0 and 2 both stand on H2"),
        (pegs(json!(["T72", "S", "S", "S", "S"])), "peg 0 stands on T72"),
        (pegs(json!(["H6", "S", "S", "S", "S"])), "pegs[0][0]: \"H6\" is not a place"),
        (pegs(json!(["S"])), "pegs[0]: a seat has 5 pegs, not 1"),
        (with("pegs", json!([START, START])), "4, 6 or 8 seats, not 2"),
        (with("turn", json!(4)), "a table of 4 has no seat 4"),
        (with("turn", json!(-1)), "turn: "),
        (with("hand", json!([])), "1 to 6 cards, not 0"),
        (with("hand", json!(vec!["JOKER"; 7])), "1 to 6 cards, not 7"),
        (with("hand", json!(vec!["AS"; 4])), "4 of AS, but the decks hold 3"),
        (with("hand", json!(["1S"])), "hand[0]: \"1S\" is not a card"),
        (with("rules", json!({"teams": 3})), "allowed: 2, 4"),
        (with("rules", json!({"fives": true})), "no house rule \"fives\""),
        (with("discards", json!("two")), "discards: "),
        (b"{}".to_vec(), "missing field `pegs`"),
        (b"{\"pegs\":".to_vec(), "malformed"),
        (b"[]".to_vec(), "a position is a JSON object"),
        (b"{\"\xe9\":1}".to_vec(), "not UTF-8"),
    ];
    for (line, expected) in impossible {
        let (status, answers) = answers(&["moves"], [line, format!("\n{}", position()).into_bytes()].concat());
        assert!(answers[0]["error"]["message"].as_str().unwrap().contains(expected), "{}", answers[0]);
        assert_eq!((status, &answers[0]["error"]["code"], &answers[1]), (1, &json!("bad_request"), &its_answer()));
    }
}

#[test]
fn positions_may_come_with_blank_lines_and_as_windows_saves_them() {
    let text = format!("\u{feff}{0}\r\n\r\n  \r\n{0}", position());
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.into_bytes(), utf16] {
        assert_eq!(answers(&["moves"], input), (0, vec![its_answer(); 2]));
    }
}

#[test]
fn a_won_game_has_no_actions_and_no_suggestion() {
    let home = ["H1", "H2", "H3", "H4", "H5"];
    let won = position_with("pegs", json!([START, home, START, home])).to_string();
    assert_eq!(answers(&["moves"], won.clone()), (0, vec![json!({"legal": []})]));
    let (status, answers) = answers(&["suggest", "--level", "easy"], won);
    assert_eq!((status, &answers[0]["error"]["reason"]), (1, &json!("game_over")));
}

#[test]
fn a_seed_makes_suggestions_repeatable() {
    // Four kings are all as good, so the choice among them is chance.
    let kings = format!("{}\n", position_with("hand", json!(["KS", "KH", "KD", "KC"]))).repeat(20);
    let suggest = |seed| answers(&["suggest", "--level", "easy", "--seed", seed], kings.clone());
    assert_eq!(suggest("1"), suggest("1"));
    assert_ne!(suggest("1"), suggest("2"));
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let record = std::fs::read_to_string(RECORD).unwrap();
    for (arguments, input) in [(["moves"].as_slice(), position().to_string()), (&["verify", "-"], record)] {
        let mut child = start(arguments);
        drop(child.stdout.take());
        writeln!(child.stdin.take().unwrap(), "{input}").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(0), ""));
    }
}

#[test]
fn verify_prints_what_the_manual_shows() {
    let output = run(&["verify", RECORD], "");
    let verdict = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && verdict.starts_with("Verified: "));
    assert!(include_str!("../../../docs/fair-deal.md").replace('\r', "").contains(&verdict), "{verdict}");
}

#[test]
fn verify_says_in_one_line_why_a_file_fails() {
    let record = std::fs::read_to_string(RECORD).unwrap();
    let changed = record.replacen(r#"{"seat":2,"card":"KH"}"#, r#"{"seat":2,"card":"JOKER"}"#, 1);
    for (file, input, expected) in [
        ("-", changed.as_str(), "in turn 1, at turns[0].draws[0].card: the record has JOKER, but the replay gives KH"),
        ("-", &record[..5000], "cut short"),
        ("-", "<html>", "not a Pegs game record"),
        ("no-such-file.json", "", "can't read no-such-file.json"),
    ] {
        let output = run(&["verify", file], input);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(complaint.contains(expected), "{complaint}");
        assert_eq!((output.status.code(), complaint.lines().count(), output.stdout.len()), (Some(1), 1, 0));
    }
}

#[test]
fn a_name_in_a_record_is_shown_in_its_own_script_but_cannot_steer_the_terminal() {
    let record = std::fs::read_to_string(RECORD).unwrap();
    let renamed = record.replace("Zoë Red", "सीता").replace("Zoë Yellow", r"\u001b[2J\nBo");
    let verdict = String::from_utf8(run(&["verify", "-"], renamed).stdout).unwrap();
    assert!(
        verdict.contains("by सीता (bot) and ") && !verdict.contains('\u{1b}') && verdict.lines().count() == 5,
        "{verdict}"
    );
}
