//! What a program written against the first release builds and matches. A new field in one of these types, or a lost
//! name, fails to compile here.
#![allow(clippy::unwrap_used, unused_variables, reason = "naming every field is the test")]

use pegs_protocol::*;
use serde_json::Value;

#[test]
fn todays_view_is_read_by_the_released_types() {
    let view = include_str!("../../table/tests/data/version-2.jsonl").lines().last().unwrap();
    let snapshot = format!(r#"{{"type":"snapshot","seq":1,"now":2,"build":"b","view":{view}}}"#);
    let ServerMessage::Snapshot { seq, view, now, build } = serde_json::from_str(&snapshot).unwrap() else { panic!() };
    let View { table, game, you, log, chat } = *view;
    #[rustfmt::skip]
    let TableView {
        code, status, size, teams, host, rules, spectators, public, hints, turn_seconds, paused, presence_unknown,
        games, score, end_votes, requests, seats,
    } = table;
    #[rustfmt::skip]
    let GameView {
        phase, dealer, turn, turn_id, turn_since, moving, pegs, hand_sizes, draw_pile, discard_top, progress,
        seed_hash, seed, winner,
    } = game.unwrap();
    let SeatView { name: host_name, colour, kind, level, connected, stand_in } = &seats[&host.unwrap()];
    let SeatRequest { name: asker, seat } = requests.values().next().unwrap();
    let ChatLine { seat, name, text } = chat.values().next().unwrap();
    assert_eq!((phase, games), (Phase::Play, 3));
    assert_eq!([host_name, asker, text], ["Cy", "Di", "Good luck 🃏"]);
    assert!(log.values().any(|event| matches!(event, Event::Play { seat, card, moves, bot, reshuffled, winner })));
    assert!(log.values().any(|event| matches!(event, Event::Notice(Notice { kind, seat, name }))));
    assert!(!matches!(you, Some(YouView { seat, hand, moving, legal, unplayable })));
}

#[test]
fn a_table_with_a_sheet_is_read_by_the_released_types_as_its_house_rules() {
    let mut view: Value =
        include_str!("../../table/tests/data/version-2.jsonl").lines().last().unwrap().parse().unwrap();
    view["table"]["rules"] = serde_json::json!({"name": "Ours", "mercy": 3, "cards": {"4": {"walk": [-4]}}});
    let first: TableView = serde_json::from_value(view["table"].clone()).unwrap();
    let settings = serde_json::json!({"seats": 4, "rules": view["table"]["rules"], "teams": "last", "utc_offset": 0});
    let settings: circle::CircleSettings = serde_json::from_value(settings).unwrap();
    assert_eq!((first.rules.mercy.index(), settings.rules), (3, first.rules));
    assert_eq!(serde_json::json!(settings)["rules"], view["table"]["rules"]);
}

#[test]
fn what_the_released_types_write_is_read_today() {
    let seats = pegs_engine::TableSize::Six;
    let table = NewTable { seats, name: "Ann".into(), rules: Value::Null, public: true, colour: None };
    let read: CreateTable = parse_json(&serde_json::to_vec(&table).unwrap()).unwrap();
    assert_eq!((read.seats, read.public), (Some(seats), true));

    let settings = Settings { seats: None, rules: None, public: None, hints: Some(false), turn_seconds: None };
    let command = Request::Command { id: 1.into(), command: Command::Configure(settings) };
    assert_eq!(Request::parse(r#"{"type":"configure","id":1,"hints":false}"#), Ok(command));
}
