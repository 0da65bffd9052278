//! A table that is made with its seats given.

use pegs_protocol::{MemberId, Sheet, TableCode, TableKind};
use pegs_table::{Arrival, CircleInput, GivenPerson, GivenTable, Input, TeamWish};
use serde_json::json;

use crate::evening::{Evening, SECOND, WAIT};

fn sit(evening: &mut Evening, member: u64) -> Result<usize, String> {
    let token = evening.new_token();
    let (arrival, name) = (Arrival { ids: vec![MemberId(member)], token }, "Anyone".to_owned());
    evening.input(Input::Circle(&CircleInput::Sit { arrival, name, may_grow: true, teams: TeamWish::Random }))?;
    Ok(evening.add_client(Some(token)))
}

/// Ann, Bo, Cy and a bot. Their ids in the circle are 7, 8 and 9.
fn round() -> Evening {
    let member = |id, name: &str| Some(GivenPerson::new(vec![MemberId(id)], name.to_owned(), true));
    let seats = vec![member(7, "Ann"), member(8, "Bo"), member(9, "Cy"), None];
    let given = GivenTable::new(TableCode::from_random(1), TableKind::Round, Sheet::default(), None, seats);
    let mut evening = Evening::blank(7);
    evening.input(Input::Circle(&CircleInput::OpenGiven(Box::new(given)))).unwrap();
    evening
}

fn as_host(evening: &mut Evening, command: serde_json::Value) {
    evening.input(Input::Circle(&CircleInput::AsHost(serde_json::from_value(command).unwrap()))).unwrap();
}

#[test]
fn a_round_keeps_its_seats_for_those_named_and_deals_once_all_are_there() {
    let mut evening = round();
    assert_eq!(sit(&mut evening, 1).unwrap_err(), "table_closed");
    let ann = sit(&mut evening, 7).unwrap();
    for command in
        [json!({"type": "shuffle_seats"}), json!({"type": "configure", "seats": 6}), json!({"type": "rematch"})]
    {
        assert_eq!(evening.refused(ann, command), "seats_given");
    }
    sit(&mut evening, 8).unwrap();
    evening.wait(WAIT / 2);
    assert_eq!(evening.shown("status"), "lobby");

    sit(&mut evening, 9).unwrap();
    evening.wait(3 * SECOND);
    evening.restart();
    assert_eq!(json!([evening.shown("kind"), evening.shown("status")]), json!(["round", "playing"]));
    assert_eq!(evening.names(), json!(["Ann", "Bo", "Cy", "Maple"]));
}

#[test]
fn a_round_plays_without_the_absent_until_they_come() {
    let mut evening = round();
    sit(&mut evening, 8).unwrap();
    evening.wait(WAIT + SECOND);
    let stand_ins = |evening: &Evening| ["0", "1", "2"].map(|seat| evening.shown("seats")[seat]["stand_in"] == true);
    assert_eq!((evening.shown("status"), stand_ins(&evening)), (json!("playing"), [true, false, true]));
    sit(&mut evening, 7).unwrap();
    assert_eq!(stand_ins(&evening), [false, false, true]);
}

#[test]
fn calling_time_gives_the_game_to_the_team_that_is_ahead_and_empties_a_lobby() {
    let mut evening = round();
    sit(&mut evening, 8).unwrap();
    as_host(&mut evening, json!({"type": "deal"}));
    as_host(&mut evening, json!({"type": "stand_in", "seat": 1, "on": true}));
    evening.wait(WAIT);
    while evening.public()["game"]["progress"][0] == evening.public()["game"]["progress"][1] {
        evening.wait(SECOND);
    }
    as_host(&mut evening, json!({"type": "call_time"}));
    evening.restart();
    let game = &evening.public()["game"];
    let ahead = u8::from(game["progress"][1].as_u64() > game["progress"][0].as_u64());
    assert_eq!(json!([game["phase"], game["time_is_up"], game["ahead"]]), json!(["over", true, ahead]));

    let mut evening = round();
    as_host(&mut evening, json!({"type": "call_time"}));
    assert_eq!((evening.shown("status"), evening.table.player_from_circle(&[MemberId(7)])), (json!("lobby"), None));
}
