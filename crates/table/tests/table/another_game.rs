//! Asking for another game.

use serde_json::{Value, json};

use crate::evening::{Evening, WAIT};

fn another(on: bool) -> Value {
    json!({"type": "another_game", "on": on})
}

fn finished(people: usize) -> Evening {
    let mut evening = Evening::game(people);
    assert_eq!(evening.refused(0, another(true)), "after_game_only");
    evening.finish();
    evening
}

#[test]
fn asking_outlasts_a_restart_and_the_last_to_ask_deals() {
    let mut evening = finished(3);
    evening.ok(0, another(true));
    evening.ok(1, another(true));
    evening.ok(1, another(false));
    evening.ok(2, another(true));
    evening.restart();
    (0..3).for_each(|client| evening.connect(client));
    assert_eq!((evening.shown("status"), evening.shown("another_game")), (json!("finished"), json!([0, 2])));
    evening.ok(1, another(true));
    assert_eq!((evening.shown("games"), evening.shown("another_game")), (json!(2), json!([])));
}

#[test]
fn someone_who_asked_and_then_went_away_is_dealt_in_only_by_the_host() {
    let mut evening = finished(2);
    evening.ok(1, another(true));
    evening.disconnect(1);
    evening.wait(2 * WAIT);
    evening.ok(0, another(true));
    assert_eq!((evening.shown("status"), evening.shown("another_game")), (json!("finished"), json!([0, 1])));
    evening.ok(0, json!({"type": "rematch"}));
    assert_eq!((evening.shown("games"), evening.shown("another_game")), (json!(2), json!([])));
}

#[test]
fn whoever_asks_plays_the_next_game_in_person() {
    let mut evening = Evening::game(2);
    evening.ok(1, json!({"type": "stand_in", "seat": 1, "on": true}));
    evening.ok(0, json!({"type": "agree_to_end"}));
    evening.ok(1, json!({"type": "agree_to_end"}));
    assert_eq!(evening.seat(1)["stand_in"], true);
    evening.ok(1, another(true));
    assert_eq!(evening.seat(1)["stand_in"], false);
}

#[test]
fn strangers_go_on_to_another_table_instead() {
    let mut evening = Evening::blank(1);
    evening.play_now("Ann").unwrap();
    evening.ok(0, json!({"type": "start"}));
    evening.finish();
    assert_eq!(evening.refused(0, another(true)), "among_strangers");
}
