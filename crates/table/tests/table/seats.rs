//! Two to eight people on four to eight seats, and their score.

use serde_json::{Value, json};

use crate::evening::{Evening, NAMES};

fn seated(people: usize, spare: &str) -> Evening {
    let mut evening = Evening::create(1, json!({"people": people, "spare": spare, "rules": {"pegs_home": 3}}));
    NAMES[1..people].iter().for_each(|name| _ = evening.join(json!({"name": name})).unwrap());
    evening
}

#[test]
fn a_table_is_set_up_the_usual_way_for_its_number_of_people() {
    for (people, spare, teams, names) in [
        (2, "bot", 2, json!(["Ann", "Bo", "Ann", "Bo"])),
        (3, "bot", 3, json!(["Ann", "Bo", "Cy", "Ann", "Bo", "Cy"])),
        (4, "bot", 2, json!(["Ann", "Bo", "Cy", "Di"])),
        (5, "bot", 2, json!(["Ann", "Bo", "Cy", "Di", "Ed", "Maple"])),
        (5, "two_colours", 2, json!(["Ann", "Bo", "Ann", "Cy", "Di", "Ed"])),
        (7, "two_colours", 2, json!(["Ann", "Bo", "Cy", "Di", "Ann", "Ed", "Flo", "Gus"])),
    ] {
        let evening = seated(people, spare);
        assert_eq!((evening.shown("teams"), evening.names()), (json!(teams), names));
    }
}

#[test]
fn a_second_colour_is_of_ones_own_team_and_has_its_own_hand() {
    let mut evening = Evening::lobby(1);
    assert_eq!(evening.refused(0, json!({"type": "take_seat", "seat": 1})), "both_sides");
    assert_eq!(evening.refused(0, json!({"type": "take_seat", "seat": 6})), "no_such_seat");
    assert_eq!(evening.refused(0, json!({"type": "leave_seat", "seat": 0})), "last_seat");
    evening.ok(0, json!({"type": "take_seat", "seat": 2}));
    evening.start();
    evening.reach_turn_of(0);
    let you = evening.you(0);
    assert_eq!((&you["seats"], &you["seat"]), (&json!([0, 2]), &json!(0)));

    evening.act(0).unwrap();
    let next = evening.you(0);
    assert_eq!((&next["seat"], &next["legal"]), (&json!(2), &json!([])));
    assert_eq!(next["hand"], you["other_hands"][0]["hand"]);
}

#[test]
fn trading_shuffling_and_changing_teams_keep_a_person_on_one_side() {
    let mut evening = seated(3, "bot");
    evening.ok(0, json!({"type": "move_player", "from": 0, "to": 1}));
    assert_eq!(evening.names(), json!(["Bo", "Ann", "Cy", "Bo", "Ann", "Cy"]));
    for _ in 0..20 {
        evening.ok(0, json!({"type": "shuffle_seats"}));
        let names = evening.names();
        assert!((0..3).all(|seat| names[seat] == names[seat + 3]), "{names}");
    }
    // Two teams of three have room for two pairs only.
    evening.ok(0, json!({"type": "configure", "rules": {}}));
    let held = |evening: &Evening| (0..3).map(|it| evening.you(it)["seats"].as_array().unwrap().len()).sum::<usize>();
    assert_eq!(held(&evening), 5);
    evening.ok(0, json!({"type": "configure", "rules": {"teams": 6}}));
    assert_eq!(held(&evening), 3);
}

#[test]
fn the_host_colours_a_bot_but_not_a_person() {
    let mut evening = Evening::lobby(2);
    evening.ok(0, json!({"type": "add_bot", "seat": 2}));
    let colour = |seat, colour| json!({"type": "set_bot_colour", "seat": seat, "colour": colour});
    evening.ok(0, colour(2, "white"));
    assert_eq!(evening.seat(2)["colour"], "white");
    assert_eq!(evening.refused(0, colour(2, "blue")), "colour_taken");
    assert_eq!(evening.refused(0, colour(1, "black")), "seat_taken");
    assert_eq!(evening.refused(1, colour(2, "black")), "host_only");
}

#[test]
fn the_score_is_kept_for_each_line_up_and_follows_its_teams() {
    let mut evening = Evening::game(4);
    evening.finish();
    evening.ok(0, json!({"type": "to_lobby"}));
    let score = evening.shown("score");
    let trade = |evening: &mut Evening, from: u8, to: u8| -> Value {
        evening.ok(0, json!({"type": "move_player", "from": from, "to": to}));
        evening.shown("score")
    };
    assert_eq!(trade(&mut evening, 0, 2), score);
    assert_eq!(trade(&mut evening, 0, 1), json!([0, 0]));
    assert_eq!(trade(&mut evening, 0, 1), score);
    trade(&mut evening, 0, 1);
    assert_eq!(trade(&mut evening, 2, 3), json!([score[1], score[0]]));
}
