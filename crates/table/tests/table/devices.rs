//! Devices that someone other than the real host has let in, and what a deputy may take from others.

use serde_json::{Value, json};

use crate::evening::{DAY, Evening, WAIT};

/// A game of three whose host is away, with Bo as deputy.
fn with_deputy() -> Evening {
    let mut evening = Evening::game(3);
    evening.ok(0, json!({"type": "pause", "on": true}));
    evening.disconnect(0);
    evening.wait(WAIT);
    evening
}

/// The client of a device that Bo has let in as the host's.
fn claim_to_be_host(evening: &mut Evening) -> usize {
    let device = evening.claim(0).unwrap();
    evening.ok(1, evening.answer(device, true));
    evening.connect(device);
    device
}

fn about(kind: &str, evening: &Evening, client: usize) -> Value {
    json!({"type": kind, "device": evening.table.admitted_at(&evening.clients[client].token.unwrap())})
}

#[test]
fn a_deputy_who_lets_himself_in_as_the_host_cannot_lock_her_out_and_she_signs_him_out() {
    let mut evening = with_deputy();
    let device = claim_to_be_host(&mut evening);
    for command in [
        json!({"type": "reissue", "seat": 0}),
        json!({"type": "remove", "seat": 0}),
        json!({"type": "remove", "seat": 2}),
        json!({"type": "set_name", "name": "Dummy"}),
        about("sign_out_device", &evening, 0),
        about("confirm_device", &evening, device),
    ] {
        assert_eq!(evening.refused(device, command.clone()), "provisional_device", "{command}");
    }
    evening.ok(device, json!({"type": "make_host", "seat": 2}));
    assert_eq!([evening.shown("host"), evening.shown("away_host")], [2, 0]);
    let mut left = evening.clone();
    left.ok(device, json!({"type": "leave"}));
    assert_eq!((left.you(device), &left.you(0)["seat"]), (Value::Null, &json!(0)));

    evening.restart();
    let sign_out = about("sign_out_device", &evening, device);
    assert_eq!(evening.you(0)["devices"], json!([{"id": sign_out["device"], "provisional": true}]));
    evening.ok(0, sign_out);
    assert_eq!((evening.you(device), evening.shown("host")), (Value::Null, json!(0)));
}

#[test]
fn a_device_is_full_once_it_is_confirmed_or_after_a_week() {
    let mut confirmed = with_deputy();
    let device = claim_to_be_host(&mut confirmed);
    let mut waited = confirmed.clone();
    confirmed.ok(0, about("confirm_device", &confirmed, device));
    waited.wait(7 * DAY - 1);
    assert_eq!(waited.you(device)["provisional"], true);
    waited.wait(1);
    for mut evening in [confirmed, waited] {
        assert_eq!(evening.clients[device].view.as_ref().unwrap()["you"]["provisional"], false);
        evening.ok(device, about("sign_out_device", &evening, 0));
    }
}

#[test]
fn a_link_that_a_deputy_makes_takes_nothing_from_the_player() {
    let mut evening = with_deputy();
    for _ in 0..20 {
        evening.ok(1, json!({"type": "reissue", "seat": 2}));
    }
    assert_eq!([&evening.you(2)["provisional"], &evening.you(evening.clients.len() - 1)["provisional"]], [false, true]);
}

#[test]
fn a_deputy_puts_out_only_those_who_came_later_or_are_absent_once_the_game_is_over() {
    let mut evening = with_deputy();
    [1, 2].into_iter().for_each(|client| evening.ok(client, json!({"type": "vote_end", "agree": true})));
    assert_eq!(evening.you(1)["may_remove"], json!([2]));
    evening.ok(1, json!({"type": "make_host", "seat": 2}));
    assert_eq!(evening.you(2)["may_remove"], json!([]));
    assert_eq!(evening.refused(2, json!({"type": "remove", "seat": 1})), "player_protected");
    evening.disconnect(1);
    evening.wait(WAIT);
    evening.ok(2, json!({"type": "remove", "seat": 1}));
}

#[test]
fn a_circle_that_a_newcomer_makes_of_a_table_is_organised_by_the_host() {
    let mut evening = Evening::lobby(2);
    let organiser = |evening: &Evening| json!(evening.table.organiser_for(&evening.clients[1].token.unwrap()).unwrap());
    assert_eq!(organiser(&evening), evening.seat(0)["member"]);
    evening.start();
    assert_eq!(organiser(&evening), evening.seat(1)["member"]);
}

#[test]
fn a_deputy_takes_no_cards_from_someone_who_is_there_though_she_came_later() {
    let mut dealt_by_deputy = Evening::lobby(3);
    dealt_by_deputy.disconnect(0);
    dealt_by_deputy.wait(WAIT);
    dealt_by_deputy.ok(1, json!({"type": "add_bot", "seat": 3}));
    dealt_by_deputy.ok(1, json!({"type": "start"}));
    for mut evening in [with_deputy(), dealt_by_deputy] {
        let second_browser = evening.ask_for_seat("Zed", 2).unwrap();
        for command in [json!({"type": "remove", "seat": 2}), evening.answer(second_browser, true)] {
            assert_eq!(evening.refused(1, command), "player_protected");
        }
        assert_eq!(evening.you(1)["may_remove"], json!([]));
    }
}
