//! A table that is made with its seats given.

use pegs_engine::RuleSet;
use pegs_protocol::{Level, MemberId, TableCode};
use pegs_table::{Arrival, CircleInput, GivenSeat, Input, TeamWish};
use serde_json::json;

use crate::evening::{Evening, SECOND, WAIT};

fn sit(evening: &mut Evening, member: u64) -> Result<usize, String> {
    let token = evening.new_token();
    let (arrival, name) = (Arrival { ids: vec![MemberId(member)], token }, "Anyone".to_owned());
    evening.input(Input::Circle(&CircleInput::Sit { arrival, name, may_grow: true, teams: TeamWish::Random }))?;
    Ok(evening.add_client(Some(token)))
}

#[test]
fn a_round_keeps_its_seats_for_those_named_and_deals_once_all_are_there() {
    let member = |id, name: &str| GivenSeat::Member(MemberId(id), name.to_owned());
    let seats = vec![member(7, "Ann"), member(9, "Bo"), member(7, "Ann"), GivenSeat::Bot(Level::Easy)];
    let mut evening = Evening::blank(7);
    evening
        .input(Input::Circle(&CircleInput::OpenRound(TableCode::from_random(1), RuleSet::default(), seats)))
        .unwrap();
    assert_eq!(sit(&mut evening, 8).unwrap_err(), "table_closed");
    let ann = sit(&mut evening, 7).unwrap();
    for command in
        [json!({"type": "shuffle_seats"}), json!({"type": "configure", "seats": 6}), json!({"type": "rematch"})]
    {
        assert_eq!(evening.refused(ann, command), "seats_given");
    }
    evening.wait(10 * WAIT);
    assert_eq!((evening.shown("status"), &evening.you(ann)["seats"]), (json!("lobby"), &json!([0, 2])));

    sit(&mut evening, 9).unwrap();
    evening.wait(3 * SECOND);
    evening.restart();
    assert_eq!(json!([evening.shown("kind"), evening.shown("status")]), json!(["round", "playing"]));
    assert_eq!(evening.names(), json!(["Ann", "Bo", "Ann", "Maple"]));
}
