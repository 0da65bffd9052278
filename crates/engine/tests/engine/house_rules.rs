//! Reading house rules, and those that reach beyond one position. `rule_cases.rs` has the others.

use pegs_engine::{Action, Board, Rank::*, Rules, TableSize};
use serde_json::{Value, json};

use crate::staging::{act, card, peg, play, rules, seat, staged_under};

fn complaint(asked: &Value, size: TableSize) -> String {
    Rules::from_json(asked, size).expect_err("impossible rules").to_string()
}

#[test]
fn a_shorter_game_begins_with_pegs_at_the_back_of_home_and_one_out() {
    let board = Board::new(TableSize::Four, rules(&json!({"pegs_home": 2, "one_out": true})));
    assert_eq!(json!(board.places()[0]), json!(["T8", "S", "S", "H4", "H5"]));
    assert_eq!(json!(board.places()[3]), json!(["T62", "S", "S", "H4", "H5"]));
}

#[test]
fn discards_in_a_row_earn_mercy_and_a_play_spends_it() {
    let mut game = staged_under(&json!({"mercy": 2}), &[], &[Five]);
    let come_out = play("5C", &[(0, "T8")]);
    for discard in ["5S", "5H"] {
        assert!(game.decide(seat(0), &come_out).is_err());
        act(&mut game, &Action::Discard { card: card(discard) });
        while game.turn() != seat(0) {
            let action = game.position(game.turn()).legal_actions()[0].action();
            act(&mut game, &action);
        }
    }
    assert_eq!(game.position(seat(0)).discards, 2);
    act(&mut game, &come_out);
    assert_eq!(game.position(seat(0)).discards, 0);
}

#[test]
fn a_teammate_that_a_peg_bounces_off_keeps_its_hole() {
    let mut game = staged_under(&json!({"partner_on_in_spot": "bounces"}), &[(0, "T34"), (10, "T39")], &[Five]);
    act(&mut game, &play("5S", &[(0, "T39")]));
    assert_eq!((game.board().occupant(39), game.board().occupant(3)), (Some(peg(10)), Some(peg(0))));
}

#[test]
fn every_offered_value_is_read_and_only_what_differs_is_written() {
    for size in TableSize::ALL {
        for (key, values) in Rules::choices(size) {
            for (index, value) in values.into_iter().enumerate() {
                let asked = json!({key: value});
                let written = json!(Rules::from_json(&asked, size).unwrap());
                assert_eq!(written, if index == 0 { json!({}) } else { asked });
            }
        }
    }
}

#[test]
fn an_unknown_rule_is_named_with_the_known_ones() {
    let message = complaint(&json!({"face": "ten"}), TableSize::Four);
    assert!(message.starts_with(r#"there is no house rule "face"; the rules are teams, faces, nine,"#), "{message}");
}

#[test]
fn an_impossible_value_is_named_with_the_allowed_ones() {
    for (asked, message) in [
        (json!({"faces": "high"}), r#"the house rule "faces" can't be "high"; allowed: "ten", "ranked""#),
        (json!({"mercy": 1}), r#"the house rule "mercy" can't be 1; allowed: 0, 2, 3, 4, 5"#),
        (json!({"one_out": "true"}), r#"the house rule "one_out" can't be "true"; allowed: false, true"#),
        (json!({"teams": 4}), r#"the house rule "teams" can't be 4 at 6 seats; allowed: 2, 3, 6"#),
        (json!(["ranked"]), r#"rules must be an object, such as {"faces":"ranked"}"#),
    ] {
        assert_eq!(complaint(&asked, TableSize::Six), message);
    }
}
