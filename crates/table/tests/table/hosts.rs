//! A host who steps away, and players who hold up the table.

use serde_json::{Value, json};

use crate::evening::{Evening, WAIT};

fn make_host(seat: u8) -> Value {
    json!({"type": "make_host", "seat": seat})
}

fn roles(evening: &Evening) -> Value {
    json!([evening.shown("host"), evening.shown("away_host")])
}

#[test]
fn a_deputy_runs_the_table_but_cannot_put_the_host_out_who_has_the_role_back_on_returning() {
    let mut evening = Evening::lobby(3);
    evening.disconnect(0);
    evening.wait(WAIT - 1);
    assert_eq!(roles(&evening), json!([0, null]));
    evening.wait(1);
    assert_eq!(roles(&evening), json!([1, 0]));

    evening.ask_for_seat("Eve", 0).unwrap();
    let let_in = json!({"type": "answer_request", "request": evening.table.seq(), "accept": true});
    for command in [json!({"type": "remove", "seat": 0}), json!({"type": "reissue", "seat": 0}), let_in] {
        assert_eq!(evening.refused(1, command), "host_protected");
    }
    evening.ok(1, make_host(2));
    evening.ok(2, json!({"type": "add_bot", "seat": 3}));
    evening.ok(2, json!({"type": "start"}));
    assert_eq!(roles(&evening), json!([2, 0]));

    evening.connect(0);
    assert_eq!(roles(&evening), json!([0, null]));
    evening.ok(0, make_host(1));
    evening.connect(0);
    assert_eq!(roles(&evening), json!([1, null]));
}

#[test]
fn a_player_may_take_over_from_a_host_who_has_held_up_the_game_for_five_minutes() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(1);
    evening.wait(60 * WAIT);
    assert_eq!(evening.refused(1, make_host(1)), "host_only", "it is not the host who dawdles");
    evening.reach_turn_of(0);
    evening.wait(5 * WAIT - 1);
    assert_eq!(evening.refused(1, make_host(1)), "host_only");
    evening.wait(1);
    evening.ok(1, make_host(1));
    assert_eq!(roles(&evening), json!([1, 0]));
    evening.act(0).unwrap();
    assert_eq!(roles(&evening), json!([0, null]));
}

#[test]
fn a_full_lobby_starts_without_an_unattended_host() {
    let mut evening = Evening::lobby(3);
    evening.wait(5 * WAIT);
    evening.join(json!({"name": "Di"})).unwrap();
    assert_eq!(evening.refused(3, make_host(3)), "host_only", "the host has had no time to start");
    evening.wait(5 * WAIT);
    assert_eq!(evening.shown("host_idle"), true);
    evening.ok(3, make_host(3));
    evening.ok(3, json!({"type": "start"}));
}

#[test]
fn nobody_succeeds_a_host_who_may_be_at_an_unheard_node() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(1);
    evening.wait(10 * WAIT);
    assert_eq!(roles(&evening), json!([0, null]));
    evening.unknown = true;
    evening.disconnect(0);
    evening.wait(10 * WAIT);
    evening.unknown = false;
    evening.recount();
    evening.wait(WAIT - 1);
    assert_eq!(roles(&evening), json!([0, null]));
    evening.wait(1);
    assert_eq!(roles(&evening), json!([1, 0]));
}

#[test]
fn after_the_wait_any_player_seats_a_stand_in_for_someone_offline_or_idle() {
    let stand_in = json!({"type": "stand_in", "seat": 2, "on": true});
    for (is_offline, wait) in [(true, WAIT), (false, 5 * WAIT)] {
        let mut evening = Evening::game(4);
        evening.reach_turn_of(2);
        if is_offline {
            evening.disconnect(2);
        }
        evening.wait(wait - 1);
        assert_eq!(evening.refused(1, stand_in.clone()), "host_only");
        evening.wait(1);
        assert_eq!(evening.seat(2)[if is_offline { "absent" } else { "idle" }], true);
        evening.ok(1, stand_in.clone());
        evening.ok(3, stand_in.clone());
        evening.wait(2000);
        assert_eq!(evening.public()["game"]["turn"], 3);
    }
}
