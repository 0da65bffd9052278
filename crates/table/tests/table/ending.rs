//! Ending a game by agreement.

use serde_json::{Value, json};

use crate::evening::{Evening, WAIT};

fn agree() -> Value {
    json!({"type": "vote_end", "agree": true})
}

#[test]
fn someone_connected_must_agree_though_a_bot_plays_for_them() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(0);
    evening.ok(1, json!({"type": "stand_in", "seat": 1, "on": true}));
    evening.ok(0, agree());
    evening.wait(10 * WAIT);
    evening.ok(0, agree());
    assert_eq!(evening.shown("end_proposal"), json!({"seat": 0, "missing": [1], "new_card": false}));
    evening.ok(1, agree());
    assert_eq!(evening.shown("status"), "finished");
}

#[test]
fn someone_offline_is_passed_over_only_by_a_vote_cast_after_the_wait() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(0);
    evening.disconnect(1);
    evening.wait(WAIT - 1);
    evening.ok(0, agree());
    evening.wait(10 * WAIT);
    assert_eq!(evening.shown("status"), "playing");
    evening.ok(0, agree());
    assert_eq!([evening.shown("status"), evening.shown("score")], [json!("finished"), json!([0, 0])]);
}
