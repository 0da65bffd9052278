//! Play now: who is seated, when the game starts, and what becomes of someone who walks away.

use pegs_protocol::{MemberId, NewReport};
use pegs_table::Input;
use serde_json::{from_value, json};

use crate::evening::{Evening, NAMES, SECOND, WAIT};

fn waiting(people: usize) -> Evening {
    let mut evening = Evening::blank(7);
    NAMES[..people].iter().for_each(|name| _ = evening.play_now(name).unwrap());
    evening
}

fn playing(people: usize) -> Evening {
    let mut evening = waiting(people);
    evening.ok(people - 1, json!({"type": "start"}));
    evening
}

#[test]
fn a_full_table_starts_by_itself_once_everyone_is_connected() {
    let mut evening = waiting(3);
    evening.wait(10 * WAIT);
    assert_eq!(evening.shown("status"), "lobby");
    evening.play_now("Di").unwrap();
    assert_eq!(evening.play_now("Ed"), Err("table_full".to_owned()));
    evening.disconnect(3);
    evening.wait(4 * SECOND);
    assert_eq!(evening.shown("status"), "lobby");
    evening.connect(3);
    evening.wait(0);
    assert_eq!((evening.shown("status"), evening.names()), (json!("playing"), json!(NAMES[..4])));
    assert_eq!((evening.shown("turn_seconds"), &evening.shown("rules")["pegs_home"]), (json!(30), &json!(2)));
}

#[test]
fn anyone_can_start_with_bots_and_a_second_press_deals_nothing() {
    let mut evening = playing(2);
    assert_eq!(evening.names(), json!(["Ann", "Bo", "Maple", "Oak"]));
    assert_eq!(evening.refused(0, json!({"type": "start"})), "lobby_only");
    let spectator = evening.add_client(None);
    assert_eq!(evening.refused(spectator, json!({"type": "start"})), "players_only");
}

#[test]
fn the_first_visitor_is_no_host() {
    let mut evening = waiting(2);
    for command in [
        json!({"type": "remove", "seat": 1}),
        json!({"type": "reissue", "seat": 1}),
        json!({"type": "make_host", "seat": 0}),
        json!({"type": "take_seat", "seat": 2}),
        json!({"type": "add_bot", "seat": 2}),
        json!({"type": "configure", "turn_seconds": 0}),
        json!({"type": "set_options", "closed": true}),
    ] {
        assert_eq!(evening.refused(0, command), "among_strangers");
    }
    evening.ok(0, json!({"type": "start"}));
    assert_eq!(evening.refused(0, json!({"type": "pause", "on": true})), "among_strangers");
    assert_eq!(evening.ask_for_seat("Cy", 1), Err("among_strangers".to_owned()));
    assert_eq!(evening.claim(1), Err("among_strangers".to_owned()));
    assert!(evening.shown("host").is_null());
}

#[test]
fn a_lobby_outlasts_a_reload_but_keeps_no_seat_for_someone_who_has_gone() {
    let mut evening = waiting(3);
    evening.disconnect(0);
    evening.wait(4 * SECOND);
    evening.connect(0);
    evening.disconnect(1);
    evening.wait(5 * SECOND);
    assert_eq!(evening.names(), json!(["Ann", null, "Cy", null]));

    evening.disconnect(2);
    evening.play_now("Di").unwrap();
    assert_eq!(evening.names(), json!(["Ann", "Di", null, null]));
}

#[test]
fn a_visitor_has_ten_seconds_to_connect() {
    let mut evening = waiting(1);
    let token = evening.new_token();
    evening.input(Input::Play(&from_value(json!({"name": "Bo"})).unwrap(), token)).unwrap();
    evening.play_now("Cy").unwrap();
    evening.wait(9 * SECOND);
    assert_eq!(evening.names(), json!(["Ann", "Bo", "Cy", null]));
    evening.wait(SECOND);
    assert_eq!(evening.names(), json!(["Ann", null, "Cy", null]));
}

#[test]
fn nobody_leaves_a_lobby_while_a_node_cannot_be_heard() {
    let mut evening = waiting(2);
    evening.unknown = true;
    evening.disconnect(0);
    evening.wait(WAIT);
    evening.play_now("Cy").unwrap();
    assert_eq!(evening.names(), json!(["Ann", "Bo", "Cy", null]));
}

#[test]
fn a_visitor_takes_a_bots_seat_only_early_in_the_game() {
    let mut evening = playing(1);
    evening.ok(0, json!({"type": "stand_in", "seat": 0, "on": true}));
    evening.wait(59 * SECOND);
    let mut later = evening.clone();
    let visitor = evening.play_now("Bo").unwrap();
    assert_eq!((evening.names(), &evening.you(visitor)["seat"]), (json!(["Ann", "Bo", "Oak", "Birch"]), &json!(1)));

    later.wait(SECOND);
    assert_eq!((later.shown("status"), later.play_now("Bo")), (json!("playing"), Err("table_full".to_owned())));
}

#[test]
fn someone_who_walks_away_gets_a_stand_in_and_much_later_loses_the_seat() {
    let mut evening = playing(4);
    evening.disconnect(1);
    evening.wait(WAIT);
    assert_eq!(evening.seat(1)["stand_in"], true);
    evening.connect(1);
    assert_eq!(evening.seat(1)["stand_in"], false);

    evening.disconnect(1);
    let gone_at = evening.now;
    while evening.seat(1)["kind"] == "human" {
        assert!(evening.step(gone_at + 5 * WAIT), "Bo still has the seat");
        // Coming back dismisses the timer's stand-ins, who would finish the game too soon.
        [0, 2, 3].into_iter().for_each(|client| evening.connect(client));
    }
    assert_eq!(evening.now, gone_at + 5 * WAIT);
}

#[test]
fn someone_alone_with_bots_may_pause_or_go_away_and_keeps_their_game() {
    let mut evening = playing(1);
    evening.add_client(None);
    evening.disconnect(0);
    evening.wait(100 * WAIT);
    evening.connect(0);
    evening.ok(0, json!({"type": "pause", "on": true}));
    assert_eq!((&evening.seat(0)["name"], &evening.seat(0)["stand_in"]), (&json!("Ann"), &json!(false)));
    assert_eq!(evening.play_now("Bo"), Err("table_full".to_owned()));
}

#[test]
fn a_table_is_active_while_it_is_worth_going_to() {
    let activity = |evening: &Evening| evening.table.activity(&evening.attendance).map(|it| (it.people, it.interest));
    assert_eq!(activity(&waiting(3)), Some((3, None)));
    assert_eq!(activity(&waiting(4)), None);
    assert_eq!(activity(&Evening::game(2)), None, "it is private");
    assert!(activity(&playing(3)).unwrap().1 > activity(&playing(2)).unwrap().1);

    let mut deserted = playing(1);
    deserted.add_client(None);
    deserted.disconnect(0);
    assert_eq!(activity(&deserted), None);
}

#[test]
fn the_operator_puts_someone_out_with_their_lines_and_it_lasts() {
    let mut evening = playing(2);
    evening.ok(0, json!({"type": "chat", "text": "good luck"}));
    evening.ok(1, json!({"type": "chat", "text": "something rude"}));
    let report: NewReport = from_value(json!({"line": evening.table.seq()})).unwrap();
    let reported = evening.table.reported(&report).unwrap();
    assert_eq!((reported.member, reported.line.as_deref()), (MemberId(2), Some("something rude")));

    evening.input(Input::Expel(reported.member)).unwrap();
    assert!(!evening.clients[0].view.as_ref().unwrap().to_string().contains("\"Bo\""));
    // Enough for a checkpoint.
    (0..130).for_each(|n| evening.ok(0, json!({"type": "set_name", "name": format!("Ann {n}")})));
    assert_eq!(evening.load().as_ref(), Ok(&evening.table));
    let view = evening.clients[0].view.clone().unwrap();
    assert_eq!((&view["table"]["seats"]["1"]["kind"], view["chat"].as_object().unwrap().len()), (&json!("bot"), 1));
    assert!(evening.clients[1].view.is_none() && evening.table.reported(&report).is_err());
}

/// A visitor whose page never connects.
fn ghost(evening: &mut Evening) {
    let token = evening.new_token();
    evening.input(Input::Play(&from_value(json!({"name": "Ghost"})).unwrap(), token)).unwrap();
}

#[test]
fn only_those_who_are_there_are_dealt_in_or_waited_for() {
    let mut evening = waiting(1);
    (0..3).for_each(|_| ghost(&mut evening));
    let mut unhurried = evening.clone();
    unhurried.wait(WAIT);
    assert_eq!((unhurried.shown("status"), unhurried.names()), (json!("lobby"), json!(["Ann", null, null, null])));

    evening.ok(0, json!({"type": "start"}));
    assert_eq!(evening.names(), json!(["Ann", "Maple", "Oak", "Birch"]));
    evening.reach_turn_of(0);
    ghost(&mut evening);
    evening.act(0).unwrap();
    evening.wait(3 * SECOND);
    assert_eq!(evening.public()["game"]["turn"], 0);
    evening.wait(7 * SECOND);
    assert_eq!(evening.seat(1)["kind"], "bot");
}

#[test]
fn a_leaver_and_a_removed_address_are_never_seated_again() {
    let mut evening = waiting(2);
    evening.address = "elsewhere";
    let rude = evening.play_now("Rude").unwrap();
    let member = from_value(evening.you(rude)["member"].clone()).unwrap();
    evening.ok(1, json!({"type": "leave"}));
    // The operator may read the report only after he has gone.
    evening.ok(rude, json!({"type": "leave"}));
    evening.input(Input::Expel(member)).unwrap();
    evening.restart();
    assert_eq!(evening.play_now("Sweet").unwrap_err(), "table_full");
    assert_eq!(evening.join(json!({"name": "Sweet"})).unwrap_err(), "kept_out");
    evening.address = "home";
    assert_eq!(evening.play_now(" bo").unwrap_err(), "table_full");
    evening.play_now("Cy").unwrap();
}
