//! The turn timer, and the bots' pace.

use serde_json::json;

use crate::evening::{BOT_PAUSE, Evening, SECOND, WAIT};

/// Seat 0 is on turn against a timer of 20 seconds, which has just started.
fn timed_game() -> Evening {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(0);
    evening.ok(0, json!({"type": "configure", "turn_seconds": 20}));
    evening
}

/// Checks that the timer runs out exactly when a page shows 0:00, and gives how long that took.
fn time_left(evening: &mut Evening) -> u64 {
    let left = evening.public()["game"]["turn_since"].as_u64().unwrap() + 20 * SECOND - evening.now;
    evening.wait(left - 1);
    assert_eq!(evening.seat(0)["stand_in"], false);
    evening.wait(1);
    assert_eq!(evening.seat(0)["stand_in"], true);
    left
}

#[test]
fn after_a_restart_the_page_and_the_server_have_one_clock() {
    for (down_for, left) in [(3 * SECOND, 17 * SECOND), (19 * SECOND, 20 * SECOND), (100 * WAIT, 20 * SECOND)] {
        let mut evening = timed_game();
        evening.restart();
        evening.wait(down_for);
        evening.connect(1);
        assert_eq!(time_left(&mut evening), left);
    }
}

#[test]
fn the_timer_and_its_stand_in_wait_while_only_a_television_is_connected() {
    let mut evening = timed_game();
    evening.add_client(None);
    evening.wait(8 * SECOND);
    (0..2).for_each(|client| evening.disconnect(client));
    evening.wait(100 * WAIT);
    evening.connect(1);
    assert_eq!(time_left(&mut evening), 12 * SECOND);

    evening.disconnect(1);
    let turn_id = evening.table.turn_id();
    evening.wait(100 * WAIT);
    assert_eq!(evening.table.turn_id(), turn_id);
    evening.connect(1);
    evening.wait(BOT_PAUSE);
    assert_eq!(evening.table.turn_id(), turn_id + 1);
}

#[test]
fn the_pace_can_be_changed_in_play() {
    let mut evening = Evening::game(1);
    for (pace, pause) in [("slow", 2 * BOT_PAUSE), ("fast", BOT_PAUSE / 4), ("normal", BOT_PAUSE)] {
        evening.reach_turn_of(1);
        evening.ok(0, json!({"type": "set_options", "pace": pace}));
        let began = evening.now;
        evening.take_turn();
        assert_eq!(evening.now - began, pause);
    }
}
