//! Joining, asking for a seat, and saying who one is.

use pegs_table::{Input, membership};
use serde_json::{Value, from_value, json};

use crate::evening::{DAY, Evening};

fn requests(evening: &Evening) -> Value {
    evening
        .shown("requests")
        .as_object()
        .unwrap()
        .values()
        .map(|it| json!([it["name"], it["seat"], it["kind"]]))
        .collect()
}

#[test]
fn latecomers_who_ask_for_one_bots_seat_get_one_each_or_wait() {
    let mut evening = Evening::game(2);
    let [cy, di, ed] = ["Cy", "Di", "Ed"].map(|name| evening.ask_for_seat(name, 2).unwrap());
    evening.ok(0, evening.answer(cy, true));
    evening.ok(0, evening.answer(di, true));
    assert_eq!(evening.refused(0, evening.answer(ed, true)), "no_bot_seat");
    assert_eq!(evening.names(), json!(["Ann", "Bo", "Cy", "Di"]));

    evening.ok(1, json!({"type": "leave"}));
    evening.ok(0, evening.answer(ed, true));
    assert_eq!(evening.names(), json!(["Ann", "Ed", "Cy", "Di"]));
}

#[test]
fn a_request_follows_the_person_and_can_be_withdrawn_until_it_is_granted() {
    let mut evening = Evening::lobby(4);
    let [ed, flo] = ["Ed", "Flo"].map(|name| evening.ask_for_seat(name, 1).unwrap());
    evening.ok(flo, json!({"type": "leave"}));
    evening.ok(0, json!({"type": "move_player", "from": 1, "to": 2}));
    assert_eq!(requests(&evening), json!([["Ed", 2, "person"]]));

    evening.ok(1, json!({"type": "leave"}));
    assert_eq!(requests(&evening), json!([["Ed", 2, "bot"]]));
    evening.clone().ok(ed, json!({"type": "withdraw"}));
    evening.ok(0, evening.answer(ed, true));
    assert_eq!(evening.refused(ed, json!({"type": "withdraw"})), "no_such_request");
}

#[test]
fn requests_never_replace_each_other_and_both_screens_have_the_check_word() {
    let mut evening = Evening::game(2);
    let askers = [evening.claim(1), evening.claim(1), evening.ask_for_seat("Sam", 2), evening.ask_for_seat("Sam", 2)];
    let askers = askers.map(Result::unwrap);
    let mut words = Vec::new();
    for asker in askers {
        let you = membership(&evening.table, &evening.clients[asker].token.unwrap()).unwrap();
        assert_eq!(evening.shown("requests")[you.request.unwrap().to_string()]["word"], json!(you.word));
        assert!(!words.contains(&you.word));
        words.push(you.word);
    }
    evening.ok(0, evening.answer(askers[0], true));
    assert_eq!((&evening.you(askers[0])["seat"], evening.you(askers[1])), (&json!(1), Value::Null));
}

#[test]
fn one_address_cannot_fill_the_queue_and_a_request_lapses_after_a_day() {
    let mut evening = Evening::lobby(2);
    assert_eq!((0..40).filter(|_| evening.claim(1).is_ok()).count(), 8);
    evening.address = "Bo's";
    evening.wait(DAY / 2);
    let bo = evening.claim(1).unwrap();
    evening.wait(DAY / 2);
    assert_eq!(requests(&evening).as_array().unwrap().len(), 1);
    evening.ok(0, evening.answer(bo, true));
}

#[test]
fn a_returning_player_becomes_a_further_device_once_the_host_agrees() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(1);
    evening.ok(0, json!({"type": "set_options", "closed": true}));
    let tablet = evening.claim(1).unwrap();
    assert_eq!(requests(&evening), json!([["Bo", 1, "device"]]));
    assert_eq!(evening.you(tablet), Value::Null);
    assert_eq!(evening.refused(1, evening.answer(tablet, true)), "host_only");

    evening.ok(0, evening.answer(tablet, true));
    assert_eq!(evening.clients[tablet].view.as_ref().unwrap()["you"]["hand"], evening.you(1)["hand"]);
    assert_eq!(evening.you(tablet)["provisional"], false);
    evening.act(tablet).unwrap();
    evening.ok(0, json!({"type": "reissue", "seat": 1}));
    assert_eq!([evening.you(1), evening.you(tablet)], [Value::Null, Value::Null]);
}

#[test]
fn when_the_last_person_leaves_those_who_wait_are_let_in() {
    let mut evening = Evening::game(1);
    let (cy, claimant) = (evening.ask_for_seat("Cy", 2).unwrap(), evening.claim(0).unwrap());
    evening.ok(0, json!({"type": "set_options", "closed": true}));
    evening.ok(0, json!({"type": "leave"}));
    assert_eq!([&evening.you(cy)["seat"], &evening.you(claimant)["seat"]], [2, 0]);
    assert_eq!([evening.shown("closed"), evening.shown("host")], [json!(false), json!(0)]);
}

#[test]
fn a_closed_table_turns_newcomers_away() {
    let mut evening = Evening::lobby(2);
    evening.ok(0, json!({"type": "remove", "seat": 1}));
    evening.ok(0, json!({"type": "set_options", "closed": true}));
    assert_eq!(evening.join(json!({"name": "Bo"})).unwrap_err(), "table_closed");
    assert_eq!(evening.ask_for_seat("Bo", 0).unwrap_err(), "table_closed");
    evening.ok(0, json!({"type": "set_options", "closed": false}));
    evening.join(json!({"name": "Bo"})).unwrap();
}

#[test]
fn a_repeated_join_makes_nothing_new_and_brings_no_removed_player_back() {
    let mut evening = Evening::lobby(4);
    let (again, token) = (from_value(json!({"name": "Bo"})).unwrap(), evening.clients[1].token.unwrap());
    let seq = evening.table.seq();
    assert_eq!((evening.input(Input::Join(&again, token)), evening.table.seq()), (Ok(()), seq));
    evening.ok(0, json!({"type": "remove", "seat": 1}));
    evening.restart();
    assert_eq!(evening.input(Input::Join(&again, token)).unwrap_err(), "bad_token");
}

#[test]
fn each_turn_is_credited_to_whoever_played_it() {
    let mut evening = Evening::game(2);
    let round = |evening: &mut Evening| (0..5).for_each(|_| evening.take_turn());
    round(&mut evening);
    evening.ok(1, json!({"type": "set_name", "name": "Bob"}));
    round(&mut evening);
    evening.ok(1, json!({"type": "stand_in", "seat": 1, "on": true}));
    evening.reach_turn_of(1);
    evening.wait(2000);
    let cy = evening.ask_for_seat("Cy", 1).unwrap();
    evening.ok(0, evening.answer(cy, true));
    evening.finish();

    let record = evening.record(1);
    let turns = record["turns"].as_array().unwrap().iter().zip(record["turn_details"].as_array().unwrap());
    let mut players: Vec<_> = turns
        .filter(|(turn, _)| turn["seat"] == 1)
        .map(|(_, detail)| &record["players"][detail["player"].as_u64().unwrap() as usize])
        .collect();
    players.dedup();
    let player = |name, member: &serde_json::Value, kind, stand_in| json!({"seat": 1, "name": name, "member": member, "kind": kind, "stand_in": stand_in});
    let (bob, cy) = (&json!(2), &evening.seat(1)["member"]);
    let expected =
        [player("Bob", bob, "human", false), player("Bob", bob, "bot", true), player("Cy", cy, "human", false)];
    assert_eq!(players, expected.each_ref());
    assert_eq!(record["seats"][1]["name"], "Cy");
}
