//! Programs written against the released names still compile and get the same values.

use pegs_circle::{GameResult, Player, TableInUse, TableNow, Who};
use pegs_protocol::{MemberId, TableCode, circle::Visitor};
use pegs_table::{Presence, Table};

use crate::{circle_of, device};

#[test]
fn a_player_is_still_built_and_matched_as_a_tuple() {
    let guest = Player(Who::Guest("Di".to_owned()), 3);
    let result = GameResult::new(vec![vec![Player::member(MemberId(1))], vec![guest]], Some(0), 0);
    assert!(matches!(&result.teams[1][..], [Player(Who::Guest(name), 3)] if name == "Di"));
}

#[test]
fn a_table_in_use_is_still_built_from_its_fields() {
    let code = TableCode::from_random(1);
    let at = TableInUse { table: Table::blank(code), presence: Presence::default() };
    assert_eq!(TableNow::from(&at).code(), code);
    assert!(TableInUse::is_recent(at.table.status(), 0, 1));
}

#[test]
fn the_door_still_names_its_visitor() {
    let (mut circle, _) = circle_of(["Ann"]);
    let bo = circle.join("Bo", device("Bo")).unwrap();
    let Visitor { member, name, .. } = circle.door(Some(&pegs_table::TokenHash::of("Bo")), 0).you.unwrap();
    assert_eq!((member, name.as_str()), (bo, "Bo"));
}
