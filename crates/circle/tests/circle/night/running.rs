//! Results, corrections, swaps and absences during a club night.

use pegs_circle::GameResult;
use pegs_protocol::TableCode;
use serde_json::{Value, from_value, json};

use super::{Club, ids, teams_of};
use crate::{act, game, me, table};

const MINUTE: u64 = 60_000;

fn result(table: usize, winner: impl Into<Option<usize>>) -> Value {
    json!({"type": "result", "round": 1, "table": table, "winner": winner.into()})
}

/// What the first table's online game stores when its first team wins.
fn won_online(club: &Club, round: &Value) -> GameResult {
    let mut result = game(&teams_of(round)[0].each_ref().map(Vec::as_slice), club.now);
    result.table = from_value(round["tables"][0]["code"].clone()).unwrap();
    result
}

/// The night's standings must be those of the circle, which has had no other games.
fn assert_agrees(club: &Club, games: u64) {
    let sorted = |rows: Vec<Value>| {
        let mut rows: Vec<_> = rows.iter().map(Value::to_string).collect();
        rows.sort();
        rows
    };
    let night = club.page()["standings"].as_array().unwrap().clone();
    assert_eq!(night.iter().map(|it| it["played"].as_u64().unwrap()).sum::<u64>(), 4 * games);
    let night = night.iter().map(|it| json!([it["name"], it["played"], it["won"]])).collect();
    assert_eq!(sorted(night), sorted(table(&club.circle, &club.games).as_array().unwrap().clone()));
}

#[test]
fn a_table_counts_once_however_its_result_comes_and_is_corrected() {
    let mut club = Club::with_everyone(8, json!({}));
    let round = club.start_as("Ann").unwrap();
    assert_eq!(club.start_as("Ann").unwrap_err(), "round_under_way");
    club.add(won_online(&club, &round));
    assert_agrees(&club, 1);
    club.act(result(1, 1));
    club.act(result(1, 1));
    assert_eq!((club.games.len(), &club.page()["rounds"][0]["tables"][0]["winner"]), (2, &json!(1)));
    assert_agrees(&club, 1);

    // The second table's game ends online just after an organiser has entered the other winner.
    club.act(result(2, 1));
    let second = json!({"tables": [round["tables"][1]]});
    club.add(won_online(&club, &second));
    assert_agrees(&club, 2);
    club.act(json!({"type": "end"}));
    assert_eq!(ids(&club.page()["winners"]).len(), 4);
    club.act(result(2, None));
    assert_agrees(&club, 1);
}

#[test]
fn a_wooden_tables_players_enter_its_result_and_an_organiser_has_the_last_word() {
    let mut club = Club::with_everyone(12, json!({"wooden": true}));
    let teams = teams_of(&club.start_as("Ann").unwrap());
    let place = teams.iter().position(|table| !table.concat().contains(&club.ids[0])).unwrap();
    let name = |club: &Club, table: usize| {
        club.circle.name_of(*teams[table % 3].concat().iter().max().unwrap()).unwrap().to_owned()
    };
    let (player, other) = (name(&club, place), name(&club, place + 1));
    assert_eq!(club.act_as(&other, result(place + 1, 0)).unwrap_err(), "known_only");
    club.act_as(&player, result(place + 1, 0)).unwrap();
    club.act_as(&player, result(place + 1, 1)).unwrap();
    club.act(result(place + 1, 0));
    assert_eq!(club.act_as(&player, result(place + 1, 1)).unwrap_err(), "result_entered");
    club.act(json!({"type": "end_round", "round": 1}));

    // Recording a game between a waiting table's teams, in any order, is that table's result.
    let [one, two] = &teams[(place + 1) % 3];
    let asked = from_value(json!({"teams": [two, [one[1], one[0]]], "winner": 0})).unwrap();
    let orders = club.circle.record(me(&club.circle, "Ann"), &asked, TableCode::from_random(5), club.now).unwrap();
    club.add(orders.result.unwrap().2);
    assert_eq!(club.page()["rounds"][0]["tables"][(place + 1) % 3]["winner"], 1);
    assert_agrees(&club, 2);
}

#[test]
fn a_swap_trades_seats_or_sends_someone_to_sit_out() {
    let mut club = Club::with_everyone(9, json!({}));
    let before = club.start_as("Ann").unwrap();
    let (seat, waiting) = (|table: usize| before["tables"][table]["seats"][0].clone(), before["byes"][0].clone());
    let swap = |member: &Value| json!({"type": "swap", "round": 1, "table": 1, "seat": 0, "member": member});
    assert_eq!(club.act(swap(&seat(1))).before.len(), 2);
    club.act(swap(&waiting));
    club.act(swap(&waiting));
    let after = &club.page()["rounds"][0];
    let first_seats = [0, 1].map(|table| &after["tables"][table]["seats"][0]);
    assert_eq!(json!([first_seats, after["byes"]]), json!([[waiting, seat(0)], [seat(1)]]));
    club.act(result(2, 0));
    assert_eq!(club.act_as("Ann", swap(&seat(0))).unwrap_err(), "played_this_round");
}

#[test]
fn players_go_on_without_an_organiser_but_someone_with_only_the_link_does_not() {
    let mut club = Club::with_everyone(4, json!({"minutes": 20}));
    club.now += 3 * MINUTE;
    assert_eq!(club.start_as("P1").unwrap_err(), "organiser_only");
    club.start_as("Ann").unwrap();
    assert!(!club.circle.is_time_up(club.now + 19 * MINUTE));
    club.now += 20 * MINUTE;
    assert_eq!(club.circle.call_time(club.now).before.len(), 1);
    club.check_in(club.ids[0], false);
    let outsider = club.circle.join("Out", crate::device("Out")).unwrap();
    club.check_in(outsider, true);
    assert_eq!(club.start_as("Out").unwrap_err(), "organiser_only");
    club.start_as("P1").unwrap();

    let end = json!({"type": "end_round", "round": 2});
    assert_eq!(club.act_as("P2", end.clone()).unwrap_err(), "organiser_only");
    club.now += 2 * MINUTE;
    club.act_as("P2", end).unwrap();
    assert_eq!(club.act_as("P2", json!({"type": "end"})).unwrap_err(), "organiser_only");
    assert_eq!(club.start_as("P2").unwrap()["round"], 3);
    club.act(json!({"type": "wooden", "round": 3, "table": 1, "on": true}));
    club.now += 10 * MINUTE;
    club.act_as("P2", json!({"type": "end_round", "round": 3})).unwrap();
    club.start_as("P2").unwrap();
    let leave = from_value(json!({"member": outsider, "leave": true})).unwrap();
    club.circle.check_in(me(&club.circle, "P2"), &leave, club.now).unwrap();
}

#[test]
fn score_slips_can_be_typed_in_next_morning_and_only_then_are_there_winners() {
    let mut club = Club::with_everyone(8, json!({"wooden": true}));
    club.now += 20 * 60 * MINUTE;
    club.start_as("Ann").unwrap();
    let played_at = club.now;
    club.now += 13 * 60 * MINUTE;
    for (table, winners) in [(1, 0), (2, 4)] {
        club.act(result(table, 0));
        assert_eq!((&club.page()["status"], ids(&club.page()["winners"]).len()), (&json!("ended"), winners));
    }
    assert_eq!(club.games[1].at, played_at);
}

#[test]
fn the_odd_one_takes_a_leavers_place_and_a_substitute_stays_in_the_knock_out() {
    let mut club = Club::with_everyone(7, json!({"format": "pairs"}));
    club.play_round().unwrap();
    club.check_in(club.ids[1], false);
    assert_eq!(ids(&club.page()["pairs"][0]), [club.ids[0], club.ids[6]]);

    let mut club = Club::with_everyone(9, json!({"format": "knockout"}));
    club.start_as("Ann").unwrap();
    club.act(json!({"type": "swap", "round": 1, "table": 1, "seat": 0, "member": club.ids[8]}));
    [1, 2].into_iter().for_each(|table| drop(club.act(result(table, 0))));
    assert_eq!(teams_of(&club.play_round().unwrap())[0][0][0], club.ids[8]);
}

#[test]
fn an_erased_members_name_leaves_the_night_and_a_forfeit_is_a_walkover() {
    let mut club = Club::with_everyone(8, json!({"format": "knockout"}));
    let finalists: Vec<_> = teams_of(&club.play_round().unwrap()).into_iter().map(|[winners, _]| winners).collect();
    club.act(json!({"type": "forfeit", "member": finalists[0][0], "on": true}));
    assert_eq!(ids(&club.page()["winners"]), finalists[1]);
    act(&mut club.circle, "Ann", json!({"type": "remove", "member": club.ids[7], "erase": true})).unwrap();
    assert!(club.page().to_string().contains("P6") && !club.page().to_string().contains("P7"));
}
