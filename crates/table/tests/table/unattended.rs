//! A game played over days: what goes on with nobody connected, and who is reminded.

use pegs_table::{Need, reminders};
use serde_json::json;

use crate::evening::{Evening, SECOND, WAIT};

fn turns_taken_after_everyone_leaves(evening: &mut Evening) -> u64 {
    let turn_id = evening.table.turn_id();
    (0..evening.clients.len()).for_each(|client| evening.disconnect(client));
    evening.wait(100 * WAIT);
    evening.table.turn_id() - turn_id
}

/// The seat of each reminder, with what it is for and how long until it is due.
fn reminded(evening: &Evening) -> Vec<(usize, Need, u64)> {
    let all = reminders(&evening.table, &evening.attendance);
    all.iter().map(|(it, at)| (it.seat.index(), it.need, at.saturating_sub(evening.now))).collect()
}

#[test]
fn the_bots_play_on_to_the_next_person_whose_timer_waits() {
    let mut evening = Evening::game(2);
    evening.ok(0, json!({"type": "configure", "turn_seconds": 20}));
    evening.reach_turn_of(2);
    assert_eq!(turns_taken_after_everyone_leaves(&mut evening), 2);
    assert_eq!(evening.seat(0)["stand_in"], false);
    assert_eq!(reminded(&evening), [(0, Need::Turn(evening.table.turn_id()), 0)]);
}

#[test]
fn a_chosen_stand_in_plays_on_only_while_someone_else_plays_for_themselves() {
    for (stand_ins, turns) in [(&[1][..], 3), (&[0, 1], 0)] {
        let mut evening = Evening::game(2);
        evening.reach_turn_of(1);
        for &seat in stand_ins {
            evening.ok(seat, json!({"type": "stand_in", "seat": seat, "on": true}));
        }
        assert_eq!(turns_taken_after_everyone_leaves(&mut evening), turns);
    }
}

#[test]
fn a_pause_or_a_request_to_take_back_holds_the_bots_and_the_reminders() {
    for command in [json!({"type": "pause", "on": true}), json!({"type": "take_back"})] {
        let mut evening = Evening::game(2);
        evening.reach_turn_of(2);
        evening.ok(1, command);
        assert_eq!(turns_taken_after_everyone_leaves(&mut evening), 0);
        assert_eq!(reminded(&evening), []);
    }
}

#[test]
fn only_someone_who_is_known_to_be_offline_is_reminded_and_not_during_a_reload() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(1);
    assert_eq!(reminded(&evening), []);
    evening.disconnect(1);
    assert_eq!(reminded(&evening), [(1, Need::Turn(evening.table.turn_id()), 5 * SECOND)]);
    evening.unknown = true;
    evening.recount();
    assert_eq!(reminded(&evening), []);
}

#[test]
fn someone_with_an_imposed_stand_in_is_reminded_once_it_stops_for_want_of_players() {
    let mut evening = Evening::game(2);
    evening.reach_turn_of(1);
    evening.disconnect(1);
    evening.wait(WAIT);
    evening.ok(0, json!({"type": "stand_in", "seat": 1, "on": true}));
    assert_eq!(reminded(&evening), []);
    assert_eq!(turns_taken_after_everyone_leaves(&mut evening), 0);
    assert_eq!(reminded(&evening), [(1, Need::Turn(evening.table.turn_id()), 0)]);
}
