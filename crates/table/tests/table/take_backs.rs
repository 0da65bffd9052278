//! Taking a turn back.

use serde_json::{Value, json};

use crate::evening::{BOT_PAUSE, Evening, SECOND, WAIT};

fn ask() -> Value {
    json!({"type": "take_back"})
}

fn answer(accept: bool) -> Value {
    json!({"type": "answer_take_back", "accept": accept})
}

/// The board, the piles and every person's cards.
fn position(evening: &Evening) -> Value {
    let mut game = evening.public()["game"].take();
    json_patch::merge(&mut game, &json!({"turn_id": null, "turn_since": null, "undoable": null}));
    json!([game, (0..evening.clients.len()).map(|client| evening.you(client)).collect::<Value>()])
}

/// Bo has just moved at a table of Ann, Bo and two bots. Also gives the position before that.
fn after_bos_move() -> (Evening, Value) {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(1);
    let before = position(&evening);
    evening.act(1).unwrap();
    (evening, before)
}

#[test]
fn an_opponent_agrees_and_the_turn_is_undone_with_the_bots_replies() {
    let (mut evening, before) = after_bos_move();
    evening.wait(BOT_PAUSE);
    assert_eq!(evening.refused(0, ask()), "nothing_to_take_back");
    evening.ok(1, ask());
    evening.ok(1, ask());
    let turn_id = evening.table.turn_id();
    evening.wait(29 * SECOND);
    assert_eq!(evening.table.turn_id(), turn_id, "the bots wait");
    assert_eq!(evening.refused(1, answer(true)), "opponents_only");

    evening.restart();
    evening.ok(0, answer(true));
    assert_eq!((position(&evening), evening.table.turn_id()), (before, turn_id + 1));
    assert_eq!(evening.refused(0, answer(true)), "no_proposal");
    assert_eq!(evening.refused(1, ask()), "nothing_to_take_back");

    (0..2).for_each(|client| evening.connect(client));
    evening.finish();
    let turns = evening.record(1)["turns"].as_array().unwrap().len() as u64;
    // The deal, the cut, two turns and their taking back each had a `turn_id` too.
    assert_eq!(turns + 5, evening.table.turn_id());
    assert_eq!(evening.refused(1, ask()), "game_only");
}

#[test]
fn it_lapses_and_is_too_late_once_another_person_has_moved() {
    let (mut evening, _) = after_bos_move();
    evening.ok(1, ask());
    evening.wait(30 * SECOND);
    assert_eq!(evening.shown("take_back"), Value::Null);
    evening.reach_turn_of(0);
    evening.ok(1, ask());
    evening.act(0).unwrap();
    assert_eq!(evening.refused(0, answer(true)), "no_proposal");
    assert_eq!(evening.refused(1, ask()), "nothing_to_take_back");
}

#[test]
fn a_stand_in_allows_it_only_for_someone_who_chose_one() {
    let (mut evening, before) = after_bos_move();
    evening.disconnect(0);
    evening.now += WAIT;
    assert_eq!(evening.refused(1, ask()), "opponents_away");
    evening.ok(1, json!({"type": "stand_in", "seat": 0, "on": true}));
    assert_eq!(evening.refused(1, ask()), "opponents_away");
    evening.connect(0);
    evening.ok(0, json!({"type": "stand_in", "seat": 0, "on": true}));
    evening.ok(1, ask());
    assert_eq!(position(&evening)[0], before[0]);
}

#[test]
fn nobody_keeps_the_bots_waiting_by_asking_again_and_again() {
    let (mut evening, _) = after_bos_move();
    for _ in 0..3 {
        evening.ok(1, ask());
        evening.ok(0, answer(false));
    }
    assert_eq!(evening.refused(1, ask()), "nothing_to_take_back");
}

#[test]
fn the_opponent_is_told_of_a_card_seen_since() {
    for (draw, new_card) in [("before", false), ("after", true)] {
        let mut evening = Evening::lobby(2);
        evening.ok(0, json!({"type": "configure", "rules": {"one_out": true, "draw": draw}}));
        evening.start();
        evening.reach_turn_of(0);
        assert_eq!(json!(evening.hasty_action())["kind"], "play");
        evening.act(0).unwrap();
        evening.ok(0, ask());
        assert_eq!(evening.shown("take_back")["new_card"], new_card);
    }
}

#[test]
fn against_bots_it_happens_at_once_unless_the_host_has_switched_it_off() {
    let mut evening = Evening::game(1);
    evening.reach_turn_of(0);
    let before = position(&evening);
    evening.act(0).unwrap();
    evening.reach_turn_of(0);
    evening.ok(0, json!({"type": "set_options", "take_backs": false}));
    assert_eq!(evening.refused(0, ask()), "take_backs_off");
    evening.ok(0, json!({"type": "set_options", "take_backs": true}));
    evening.ok(0, ask());
    assert_eq!(position(&evening), before);
}
