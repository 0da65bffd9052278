//! Who is called what, as seats change hands.

use pegs_protocol::MemberId;
use pegs_table::Input;
use serde_json::{Value, json};

use crate::evening::Evening;

fn take_over(evening: &mut Evening, name: &str, seat: usize) -> usize {
    let client = evening.ask_for_seat(name, seat).unwrap();
    evening.ok(0, evening.answer(client, true));
    client
}

fn play_a_round(evening: &mut Evening) {
    evening.reach_turn_of(1);
    evening.take_turn();
    evening.reach_turn_of(1);
}

fn names_in(players: &Value) -> Value {
    players.as_array().unwrap().iter().map(|player| player["name"].clone()).collect()
}

#[test]
fn a_bots_name_goes_to_no_other_bot_in_that_game() {
    let mut evening = Evening::game(2);
    play_a_round(&mut evening);
    let cy = take_over(&mut evening, "Cy", 2);
    evening.ok(1, json!({"type": "leave"}));
    assert_eq!(evening.names(), json!(["Ann", "Birch", "Cy", "Oak"]));
    evening.restart();
    evening.ok(cy, json!({"type": "leave"}));
    assert_eq!(evening.names(), json!(["Ann", "Birch", "Maple", "Oak"]));
}

#[test]
fn a_bot_gives_up_its_name_to_a_person_and_is_still_one_player() {
    let mut evening = Evening::game(2);
    play_a_round(&mut evening);
    evening.ok(1, json!({"type": "set_name", "name": "MAPLE"}));
    assert_eq!(evening.names(), json!(["Ann", "MAPLE", "Birch", "Oak"]));
    evening.finish();
    let record = evening.record(1);
    assert_eq!(names_in(&record["credited"]), json!(["Ann", "MAPLE", "Birch", "Oak"]));
    assert_eq!(record["players"].as_array().unwrap().len(), 4);
}

#[test]
fn every_name_of_someone_whom_the_operator_removes_leaves_the_view_even_after_they_have_gone() {
    let mut evening = Evening::game(2);
    let bo = MemberId(evening.seat(1)["member"].as_u64().unwrap());
    play_a_round(&mut evening);
    evening.ok(1, json!({"type": "set_name", "name": "Rude"}));
    play_a_round(&mut evening);
    evening.ok(1, json!({"type": "leave"}));
    assert_eq!(names_in(&evening.shown("former")), json!(["Bo", "Rude"]));
    evening.input(Input::Expel(bo)).unwrap();
    let view = evening.clients[0].view.clone().unwrap();
    assert_eq!(names_in(&view["table"]["former"]), json!(["Player 1", "Player 1"]));
    assert!(!view.to_string().contains("Rude"));
}

#[test]
fn former_players_do_not_pile_up() {
    let mut evening = Evening::game(2);
    play_a_round(&mut evening);
    for guest in 0..60 {
        let client = take_over(&mut evening, &format!("Guest {guest}"), 2);
        evening.ok(client, json!({"type": "leave"}));
    }
    assert_eq!(names_in(&evening.shown("former")), json!(["Maple"]));
}
