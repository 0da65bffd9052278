//! Checking what clients heard against the stored entries, which are replayed here without the server's code.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::player::History;
use crate::rig::Cluster;

pub async fn check(cluster: &Cluster, histories: &[History]) {
    let (mut entries, mut messages) = (0, 0);
    for table in histories.chunk_by(|one, other| one.code == other.code) {
        let changes: Vec<_> = cluster.entries(&table[0].code).await.iter().map(|it| it["change"].clone()).collect();
        let lines: Vec<_> = changes.iter().filter_map(|change| change["chat"]["text"].as_str()).collect();
        assert_eq!(lines.iter().collect::<HashSet<_>>().len(), lines.len(), "a chat line was doubled");

        let games = replay(&changes);
        let mut turns_accepted = HashSet::new();
        for history in table {
            check_messages(history, &changes, &games);
            for (command, seq) in &history.accepted {
                check_accepted(command, &changes[..*seq as usize], &games[*seq as usize - 2]);
                let turn = command["turn_id"].as_u64();
                assert!(turn.is_none_or(|turn| turns_accepted.insert(turn)), "{command} was accepted twice");
            }
            messages += history.sockets.iter().map(Vec::len).sum::<usize>();
        }
        assert!(!turns_accepted.is_empty());
        check_records(cluster, &table[0].code, &changes).await;
        entries += changes.len();
    }
    let sockets: usize = histories.iter().map(|history| history.sockets.len()).sum();
    eprintln!("measured: {messages} messages on {sockets} sockets agree with {entries} entries");
}

/// The `turn_id` and the pegs after each entry.
fn replay(changes: &[Value]) -> Vec<Value> {
    let mut game = Value::Null;
    let after = |change: &Value| {
        if let Some(deal) = change.get("deal") {
            let pegs: serde_json::Map<_, _> = (0..20).map(|peg| (peg.to_string(), json!("S"))).collect();
            game = json!({"turn_id": deal["turn_id"], "pegs": pegs});
        } else if change.get("cut").or(change.get("turn")).is_some() {
            game["turn_id"] = json!(game["turn_id"].as_u64().unwrap() + 1);
            for moved in change["turn"]["moves"].as_array().into_iter().flatten() {
                game["pegs"][moved[0].to_string()] = moved[2].clone();
            }
        }
        game.clone()
    };
    changes.iter().map(after).collect()
}

fn check_messages(history: &History, changes: &[Value], games: &[Value]) {
    let (mut view, mut last) = (Value::Null, 0);
    for message in history.sockets.iter().flatten() {
        let Some(seq) = message["seq"].as_u64().map(|seq| seq as usize) else { continue };
        assert!(seq >= last && seq <= changes.len(), "{message} after {last}, with {} stored", changes.len());
        if message["type"] == "snapshot" {
            view = message["view"].clone();
        } else if message["type"] == "diff" {
            assert!(seq <= last + 1, "a diff was skipped before {message}");
            json_patch::merge(&mut view, &message["patch"]);
        }
        last = seq;
        assert_eq!(json!({"turn_id": view["game"]["turn_id"], "pegs": view["game"]["pegs"]}), games[seq - 1]);

        for (seq, line) in view["chat"].as_object().into_iter().flatten() {
            assert_eq!(line["text"], changes[seq.parse::<usize>().unwrap() - 1]["chat"]["text"]);
        }
        let (event, change) = (&message["events"][0], &changes[seq - 1]);
        if !event.is_null() {
            assert_eq!((&event["card"], &event["text"]), (&change["turn"]["card"], &change["chat"]["text"]));
        }
    }
}

/// `changes` ends at the answer's `seq`, and `before` is the game one entry earlier.
fn check_accepted(command: &Value, changes: &[Value], before: &Value) {
    let last = changes.last().unwrap();
    let is_stored = match command["type"].as_str().unwrap() {
        "act" => command["turn_id"] == before["turn_id"] && command["action"]["card"] == last["turn"]["card"],
        "chat" => changes.iter().any(|change| change["chat"]["text"] == command["text"]),
        _ => last.get("deal").is_some(),
    };
    assert!(is_stored, "{command} was answered ok, but the store has {last}");
}

/// A doubled or misplaced move would not be legal.
async fn check_records(cluster: &Cluster, code: &str, changes: &[Value]) {
    for game in 1..changes.iter().filter(|change| change.get("deal").is_some()).count() {
        let (_, record) = cluster.nodes[0].get(&format!("/api/tables/{code}/games/{game}")).await;
        pegs_record::verify(&serde_json::from_value(record).unwrap()).unwrap();
    }
}
