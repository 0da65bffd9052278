//! What must hold after every step of the model.

use std::collections::BTreeSet;

use pegs_engine::Card;
use serde_json::{Value, json};

use super::{account, inputs::Done};
use crate::evening::Evening;

pub fn check_step(evening: &mut Evening, before: &Value, done: &Done) {
    let after = evening.public();
    check_views(evening);
    check_seats(&after["table"]);
    check_who_was_put_out(before, &after, done);
    check_ending(before, &after, done);
    account::check_bots_names(&after["table"]);
    account::check_another_game(&before["table"], &after["table"], done);
    assert!(after["game"].is_null() || after["game"]["turn_id"].as_u64() >= before["game"]["turn_id"].as_u64());
}

pub fn check_views(evening: &mut Evening) {
    for message in std::mem::take(&mut evening.sent) {
        assert_no_secret(&message, "", message["patch"]["game"]["phase"] == "over");
    }
    for client in &evening.clients {
        let Some(view) = &client.view else { continue };
        assert_eq!(*view, evening.snapshot(client.token), "the diffs don't add up to the snapshot");
        assert_no_secret(view, "", view["game"]["phase"] == "over");
        check_own_hands(evening, view);
    }
}

pub fn unseated<'a>(before: &'a Value, after: &'a Value) -> impl Iterator<Item = &'a Value> {
    people(before).filter(|person| people(after).all(|seat| seat["member"] != person["member"]))
}

fn people(table: &Value) -> impl Iterator<Item = &Value> {
    table["seats"].as_object().unwrap().values().filter(|seat| seat["kind"] == "human")
}

fn member_at<'a>(table: &'a Value, seat: &Value) -> &'a Value {
    &table["seats"][seat.to_string()]["member"]
}

/// A card stands only in one's own part of a view, or where it has been played; the seed only once the game is over.
fn assert_no_secret(value: &Value, path: &str, is_over: bool) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| assert_no_secret(it, &format!("{path}/{key}"), is_over))
        }
        Value::Array(items) => items.iter().for_each(|item| assert_no_secret(item, path, is_over)),
        Value::String(text) if text.parse::<Card>().is_ok() => {
            let was_played = (path.contains("/log/") || path.starts_with("/events/")) && path.ends_with("/card");
            assert!(was_played || path.ends_with("/game/discard_top") || path.contains("/you/"), "a card at {path}");
        }
        Value::String(text) if text.len() == 64 => {
            assert!(path.ends_with("/seed_hash") || is_over && path.ends_with("/game/seed"), "a secret at {path}");
        }
        _ => {}
    }
}

fn check_own_hands(evening: &Evening, view: &Value) {
    let (table, you) = (&view["table"], &view["you"]);
    let Some(seats) = you["seats"].as_array() else { return };
    let others = you["other_hands"].as_array().unwrap();
    assert!(seats.iter().all(|seat| *member_at(table, seat) == you["member"]));
    assert!(others.iter().chain([you]).all(|hand| seats.contains(&hand["seat"])));
    let is_on_turn = table["status"] == "playing" && table["paused"] == false && seats.contains(&view["game"]["turn"]);
    assert_eq!(you["legal"] != json!([]), is_on_turn);
    if let Some(seen) = evening.table.observation().filter(|_| is_on_turn) {
        assert_eq!(you["hand"], json!(seen.position.hand));
    }
}

fn check_seats(table: &Value) {
    for (one, other) in people(table).flat_map(|one| people(table).map(move |other| (one, other))) {
        assert!(one["member"] != other["member"] || one["team"] == other["team"], "someone is on both sides");
    }
    let seats = table["seats"].as_object().unwrap();
    assert_eq!(seats.values().map(|seat| seat["colour"].as_str()).collect::<BTreeSet<_>>().len(), seats.len());
    assert_eq!(table["host"].is_null(), people(table).next().is_none());
    let requests = table["requests"].as_object().unwrap();
    assert!(requests.is_empty() || !table["host"].is_null(), "a request waits, and nobody can answer");
    assert_eq!(requests.values().map(|it| it["word"].as_str()).collect::<BTreeSet<_>>().len(), requests.len());
}

/// Nobody loses their place, and the host not their role, but by their own command or one that names them.
fn check_who_was_put_out(before: &Value, after: &Value, done: &Done) {
    let (before, after) = (&before["table"], &after["table"]);
    let host = |table: &Value| member_at(table, table.get("away_host").unwrap_or(&table["host"])).clone();
    let command = done.accepted.as_ref().unwrap_or(&Value::Null);
    let request = &before["requests"][command["request"].to_string()];
    let named = match command["type"].as_str() {
        Some("leave") => &done.by,
        Some("remove") => member_at(before, &command["seat"]),
        Some("answer_request") if request["kind"] == "person" => member_at(before, &request["seat"]),
        _ => &Value::Null,
    };
    for person in unseated(before, after) {
        assert_eq!(person["member"], *named, "{person} lost their seat by {command}");
    }
    // A circle's members can put out a newcomer who pressed its button first.
    let is_put_out = before["in_circle"] == true && *named == host(before);
    assert!(
        is_put_out || host(before).is_null() || host(after) == host(before) || done.by == host(before),
        "{command} took the role"
    );
}

/// Time alone ends no game by agreement, and with no player connected it takes no person's turn against their will.
fn check_ending(before: &Value, after: &Value, done: &Done) {
    let (table, was_playing) = (&before["table"], before["table"]["status"] == "playing");
    if was_playing && after["table"]["status"] == "finished" && after["game"]["winner"].is_null() {
        let kind = done.accepted.as_ref().and_then(|command| command["type"].as_str());
        assert!(matches!(kind, Some("vote_end" | "agree_to_end")), "the game ended by {kind:?}");
        let has_agreed = |person: &Value| {
            let votes = table["end_votes"].as_array().unwrap();
            person["member"] == done.by || votes.iter().any(|seat| *member_at(table, seat) == person["member"])
        };
        assert!(people(&after["table"]).all(|person| has_agreed(person) || person["absent"] == true));
    }
    if done.only_time_passed && people(table).all(|person| person["connected"] == false) {
        let stand_ins = |table| people(table).filter(|person| person["stand_in"] == true).count();
        assert_eq!(stand_ins(table), stand_ins(&after["table"]), "the timer ran with no player there");
    }
}
