//! Who belongs, and who may do what.

use pegs_circle::{Circle, GameResult, MAX_MEMBERS};
use pegs_table::TokenHash;
use serde_json::json;

use crate::{DAY, NOW, act, cause, circle_of, device, game, table};

#[test]
fn only_an_organiser_acts_on_others() {
    let (mut circle, [ann, bo, cy]) = circle_of(["Ann", "Bo", "Cy"]);
    let cys_device = circle.sign_in(Some(&TokenHash::of("Cy"))).unwrap().device;
    for action in [
        json!({"type": "rename", "member": cy, "name": "Cyril"}),
        json!({"type": "sign_out", "device": cys_device}),
        json!({"type": "strike", "game": 1, "on": true}),
        json!({"type": "configure", "title": "Mondays"}),
        json!({"type": "configure", "closed": true}),
        json!({"type": "configure", "utc_offset": 60}),
        json!({"type": "set_organiser", "member": cy, "on": true}),
        json!({"type": "merge", "member": cy, "into": ann}),
    ] {
        let before = circle.clone();
        assert_eq!(act(&mut circle, "Bo", action.clone()).unwrap_err(), "organiser_only", "{action}");
        act(&mut circle, "Ann", action.clone()).unwrap();
        let once = circle.clone();
        act(&mut circle, "Ann", action.clone()).unwrap();
        assert!(once != before && once == circle, "{action} should change the circle once");
    }
    assert_eq!(act(&mut circle, "Bo", json!({"type": "remove", "member": ann})).unwrap_err(), "organiser_only");
    assert_eq!(cause(circle.set_link(bo, ann, TokenHash::of("link")).unwrap_err()), "organiser_only");
    assert_eq!(cause(circle.clone().join("Di", device("Di")).unwrap_err()), "circle_closed");
    assert_eq!(
        act(&mut circle, "Bo", json!({"type": "rename", "member": bo, "name": " ANN"})).unwrap_err(),
        "name_taken"
    );
}

#[test]
fn a_circle_always_has_an_organiser() {
    let (mut circle, [ann, bo, cy]) = circle_of(["Ann", "Bo", "Cy"]);
    let resign = json!({"type": "set_organiser", "member": ann, "on": false});
    assert_eq!(act(&mut circle, "Ann", resign).unwrap_err(), "last_organiser");
    act(&mut circle, "Ann", json!({"type": "remove", "member": ann})).unwrap();
    assert_eq!([bo, cy].map(|id| circle.as_organiser(id).is_ok()), [true, false]);
    assert_eq!(cause(circle.join("Ann", device("Ann")).unwrap_err()), "bad_token", "a repeat must not bring her back");
}

#[test]
fn twins_are_merged_with_their_games_tally_and_devices() {
    let (mut circle, [ann, bo, annie, nan]) = circle_of(["Ann", "Bo", "Annie", "Nan"]);
    circle.keep_tally(ann, &circle.read_tally(b"name,played,won\nNan,10,5")).unwrap();
    let games = [game(&[&[ann], &[bo]], NOW), game(&[&[bo], &[nan]], NOW), game(&[&[annie], &[ann, bo]], NOW)];
    act(&mut circle, "Ann", json!({"type": "merge", "member": nan, "into": annie})).unwrap();
    act(&mut circle, "Ann", json!({"type": "merge", "member": annie, "into": ann})).unwrap();
    assert_eq!(table(&circle, &games), json!([["Ann", 12, 6], ["Bo", 3, 1]]));
    assert_eq!(circle.sign_in(Some(&TokenHash::of("Nan"))).unwrap().member, ann);
    assert_eq!(circle.ids_of(ann), [ann, annie, nan]);
}

#[test]
fn an_erased_name_is_nowhere_after_30_days_and_the_others_keep_their_games() {
    let (mut circle, [ann, zed]) = circle_of(["Ann", "Zebedee"]);
    circle.keep_tally(ann, &circle.read_tally(b"name,played,won\nzebedee,10,5")).unwrap();
    let games: [GameResult; 1] = [game(&[&[ann], &[zed]], NOW)];
    let replay = serde_json::from_value(json!({"table": circle.code(), "game": 1})).ok();
    act(&mut circle, "Zebedee", json!({"type": "remove", "member": zed})).unwrap();
    let kept = circle.past_game(1, &games[0], replay);
    assert_eq!((kept.teams[1][0].name.as_deref(), kept.replay), (Some("Zebedee"), replay));

    act(&mut circle, "Ann", json!({"type": "remove", "member": zed, "erase": true})).unwrap();
    assert_eq!(circle.purge_at(), Some(NOW + 30 * DAY));
    assert!(circle.purge(NOW + 30 * DAY) && !circle.encode().to_lowercase().contains("zebedee"));
    let erased = circle.past_game(1, &games[0], replay);
    assert_eq!((json!(erased.teams[1]), erased.replay), (json!([{"kind": "human", "hits": 0}]), None));
    assert_eq!(table(&circle, &games), json!([["Ann", 1, 1]]));
}

#[test]
fn members_and_devices_are_limited() {
    let (mut circle, [ann]) = circle_of(["Ann"]);
    (1..MAX_MEMBERS).map(|n| format!("P{n}")).for_each(|name| _ = circle.join(&name, device(&name)).unwrap());
    assert_eq!(cause(circle.join("More", device("more")).unwrap_err()), "circle_full");

    let link = TokenHash::of("link");
    circle.set_link(ann, ann, link).unwrap();
    (0..8).for_each(|n| _ = circle.redeem(Some(&link), device(&n.to_string())).unwrap());
    assert_eq!(["Ann", "0", "7"].map(|token| circle.device_with(&TokenHash::of(token)).is_some()), [false, true, true]);
}

#[test]
fn a_game_night_is_a_calendar_file_until_it_is_past() {
    let (mut circle, _) = circle_of(["Ann"]);
    act(&mut circle, "Ann", json!({"type": "configure", "title": "Pegs; tea, cake", "next_night": NOW + DAY})).unwrap();
    let file = circle.calendar(Some("https://pegs.example/c/X"), NOW).unwrap();
    for line in ["DTSTART:20260602T120000Z", r"SUMMARY:Pegs\; tea\, cake", "URL:https://pegs.example/c/X"] {
        assert!(file.contains(&format!("\r\n{line}\r\n")), "{file}");
    }
    assert_eq!(circle.calendar(None, NOW + 2 * DAY), None);
    let in_seconds = json!({"type": "configure", "next_night": NOW / 1000});
    assert_eq!(act(&mut circle, "Ann", in_seconds).unwrap_err(), "bad_request");
}

#[test]
fn the_stored_forms_stay_readable() {
    let stored = include_str!("../data/circle.json");
    assert_eq!(Circle::decode(stored).unwrap().encode(), stored.trim_end());
    assert!(Circle::decode(&stored.replacen('{', r#"{"from_a_newer_release":1,"#, 1)).is_err());
    let result = r#"{"at":5,"teams":[[[{"member":1},2]],[[{"guest":"Gus"},0],[{"bot":"Oak"},1]]],"winner":0,"rounds":9,"comeback":3}"#;
    assert_eq!(GameResult::decode(result).unwrap().encode(), result);
}

#[test]
fn the_guests_of_an_outsider_lose_their_names_with_his() {
    let (mut circle, [ann, gus]) = circle_of(["Ann", "Gus"]);
    act(&mut circle, "Ann", json!({"type": "remove", "member": gus, "erase": true})).unwrap();
    act(&mut circle, "Ann", json!({"type": "strike", "game": 2, "on": true})).unwrap();
    let guest_in = |(number, members): (u64, &[pegs_protocol::MemberId])| {
        let mut result = crate::game(&[&[], members], crate::NOW);
        result.teams[0].push(pegs_circle::Participant(pegs_circle::Who::Guest("Rude".to_owned()), 0));
        circle.past_game(number, &result, None).teams[0][0].name.is_some()
    };
    let games: [(_, &[_]); 4] = [(1, &[gus]), (1, &[gus, ann]), (1, &[]), (2, &[])];
    assert_eq!(games.map(guest_in), [false, true, true, false]);
}
