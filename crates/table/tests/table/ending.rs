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
    assert_eq!(evening.shown("end_proposal")["missing"], json!([1]));
    evening.ok(1, agree());
    assert_eq!(evening.shown("status"), "finished");
    assert_eq!(evening.public()["game"]["ended"], json!({"by": "Ann", "without": []}));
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

#[test]
fn nobody_is_passed_over_unless_named_and_the_result_says_who_was() {
    let mut evening = Evening::game(3);
    evening.ok(0, json!({"type": "pause", "on": true}));
    [0, 2].into_iter().for_each(|client| evening.disconnect(client));
    evening.wait(WAIT);
    let [ann, cy] = [0, 2].map(|seat| evening.seat(seat)["member"].clone());
    for without in [json!([]), json!([ann])] {
        evening.ok(1, json!({"type": "agree_to_end", "without": without}));
        assert_eq!(evening.shown("status"), "playing");
    }
    evening.ok(1, json!({"type": "agree_to_end", "without": [ann, cy]}));
    evening.ok(1, json!({"type": "set_name", "name": "Someone else"}));
    evening.restart();
    let ended = json!({"by": "Bo", "without": ["Ann", "Cy"]});
    assert_eq!([&evening.public()["game"]["ended"], &evening.record(1)["ended"]], [&ended; 2]);
    evening.connect(0);
    evening.ok(0, json!({"type": "rematch"}));
    assert_eq!(evening.public()["game"]["ended"], Value::Null);
}

#[test]
fn votes_lapse_whether_or_not_anyone_is_looking() {
    for is_watched in [true, false] {
        let mut evening = Evening::game(2);
        evening.reach_turn_of(0);
        evening.ok(0, agree());
        if !is_watched {
            evening.restart();
        }
        evening.wait(5 * WAIT);
        [0, 1].into_iter().for_each(|client| evening.connect(client));
        evening.ok(1, agree());
        assert_eq!([evening.shown("status"), evening.shown("end_votes")], [json!("playing"), json!([1])]);
    }
}

#[test]
fn leaving_or_removing_never_ends_a_game() {
    for (client, command) in [(1, json!({"type": "leave"})), (0, json!({"type": "remove", "seat": 1}))] {
        let mut evening = Evening::game(2);
        evening.ok(0, agree());
        evening.ok(client, command);
        assert_eq!(evening.shown("status"), "playing");
    }
}
