//! Whole games.

use std::collections::BTreeSet;

use pegs_engine::Card;
use pegs_protocol::ServerMessage;
use serde_json::{Value, json};

use crate::support::{Client, Server};

/// Every string in a message that spells a card.
fn cards_in(value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::String(text) if text.parse::<Card>().is_ok() => drop(found.insert(text.clone())),
        Value::Array(items) => items.iter().for_each(|item| cards_in(item, found)),
        Value::Object(fields) => fields.values().for_each(|field| cards_in(field, found)),
        _ => {}
    }
}

/// Checks each message against the record: it may name only the cards that its receiver held at that moment and
/// those that the log shows as played, and the seed only at the end.
fn assert_nothing_leaked(client: &Client, seat: Option<usize>, record: &Value) {
    let turns = record["turns"].as_array().unwrap();
    let mut view = Value::Null;
    let mut hands: Vec<Vec<Value>> = vec![Vec::new(); record["hands"].as_array().unwrap().len()];
    let mut taken = 0;
    for message in &client.history {
        serde_json::from_value::<ServerMessage>(message.clone()).unwrap();
        json_patch::merge(&mut view, message.get("view").or(message.get("patch")).unwrap_or(&json!({})));
        if view["game"]["phase"] == "play" && hands[0].is_empty() {
            hands = serde_json::from_value(record["hands"].clone()).unwrap();
        }
        if matches!(message["events"][0]["type"].as_str(), Some("play" | "discard")) {
            let turn = &turns[taken];
            hands[turn["seat"].as_u64().unwrap() as usize].clone_from(turn["kept"].as_array().unwrap());
            for draw in turn["draws"].as_array().unwrap() {
                hands[draw["seat"].as_u64().unwrap() as usize].push(draw["card"].clone());
            }
            taken += 1;
        }
        let own = seat.map(|seat| json!(hands[seat]));
        assert_eq!(view["you"].get("hand"), own.as_ref());
        let (mut allowed, mut named) = (BTreeSet::new(), BTreeSet::new());
        cards_in(&json!([own, taken.checked_sub(1).map(|last| &turns[last]["action"])]), &mut allowed);
        cards_in(message, &mut named);
        assert!(named.is_subset(&allowed), "seat {seat:?} was sent {message}");
        let shows_seed = message.to_string().contains(record["seed"].as_str().unwrap());
        assert!(!shows_seed || view["game"]["phase"] == "over", "{message}");
    }
    assert_eq!(taken, turns.len());
}

async fn whole_game(people: usize, settings: Value) {
    let server = Server::start().await;
    let mut table = server.lobby(people, settings).await;
    let mut spectator = server.watch(&table.code).await;
    table.start().await;
    while let Some(seat) = table.next_turn().await {
        let player = &mut table.players[seat];
        player.sync().await;
        assert_eq!(player.view, server.connect(&table.code, &table.tokens[seat]).await.view);
        table.play(9).await;
        spectator.sync().await;
    }

    let (status, record) = server.get(&table.path("/games/1")).await;
    assert_eq!(status, 200);
    pegs_record::verify(&pegs_record::parse(record.to_string().as_bytes()).unwrap()).unwrap();
    assert!(table.tokens.iter().all(|token| !record.to_string().contains(token)));
    assert!(record["winner"].is_u64());
    for (seat, player) in table.players.iter_mut().enumerate() {
        player.sync().await;
        assert_eq!(player.view, server.connect(&table.code, &table.tokens[seat]).await.view);
        assert_eq!(player.view["game"]["winner"], record["winner"]);
        assert_nothing_leaked(player, Some(seat), &record);
    }
    let late = server.watch(&table.code).await;
    spectator.sync().await;
    assert_eq!(spectator.view, late.view);
    assert_nothing_leaked(&spectator, None, &record);
}

#[tokio::test]
async fn four_people_play_to_a_winner() {
    whole_game(4, json!({})).await;
}

#[tokio::test]
async fn three_people_and_three_bots_play_to_a_winner() {
    whole_game(3, json!({"seats": 6})).await;
}

#[tokio::test]
async fn two_people_and_six_bots_play_to_a_winner() {
    whole_game(2, json!({"seats": 8})).await;
}

#[tokio::test]
async fn a_game_under_every_house_rule_is_played_to_a_winner() {
    let rules = json!({
        "teams": 3, "faces": "ranked", "nine": "may_split", "two": "may_swap", "joker": "forced",
        "home_entry": "automatic", "partner_on_in_spot": "bounces", "split_finishes": true, "team_pegs": true,
        "draw": "after", "mercy": 2, "pegs_home": 2, "one_out": true,
    });
    whole_game(2, json!({"seats": 6, "rules": rules})).await;
}

#[tokio::test]
async fn a_rematch_moves_the_deal_on_and_keeps_the_score_and_the_records() {
    let mut server = Server::start().await;
    let mut table = server.game(2, json!({"rules": {"pegs_home": 3, "one_out": true}})).await;
    assert_eq!(server.get(&table.path("/games/1")).await.1["error"]["code"], "game_not_over");
    assert_eq!(table.players[0].refused(json!({"type": "rematch"})).await, "after_game_only");
    table.finish().await;
    let first = table.players[0].view["game"].clone();
    let record = server.get(&table.path("/games/1")).await;

    assert_eq!(table.players[1].refused(json!({"type": "rematch"})).await, "host_only");
    table.players[0].ok(json!({"type": "rematch"})).await;
    let second = table.players[0].view["game"].clone();
    assert_eq!(second["dealer"], (first["dealer"].as_u64().unwrap() + 1) % 4);
    assert!(second["turn_id"].as_u64() > first["turn_id"].as_u64());
    assert!(second.get("seed").is_none() && second.get("winner").is_none());
    assert_ne!(second["seed_hash"], first["seed_hash"]);

    server.restart().await;
    table.reconnect(&[&server]).await;
    assert_eq!(server.get(&table.path("/games/1")).await, record);
    assert_eq!(server.get(&table.path("/games/2")).await.0, 409);
    assert_eq!(server.get(&table.path("/games/3")).await.0, 404);
    table.finish().await;
    let host = &mut table.players[0];
    let mut score = [0, 0];
    for winner in [&first["winner"], &host.view["game"]["winner"]] {
        score[winner.as_u64().unwrap() as usize] += 1;
    }
    host.ok(json!({"type": "to_lobby"})).await;
    assert_eq!((&host.view["table"]["score"], host.view.get("game")), (&json!(score), None));
    assert_eq!(server.get(&table.path("/games/2")).await.1["game"], 2);

    let host = &mut table.players[0];
    host.ok(json!({"type": "move_player", "from": 1, "to": 2})).await;
    assert_eq!(host.view["table"]["score"], json!([0, 0]), "new teams start a new score");
}

#[tokio::test]
async fn a_hint_is_a_legal_action_for_the_seat_on_turn_unless_the_host_forbids_it() {
    let server = Server::start().await;
    let mut table = server.game(2, json!({})).await;
    for _ in 0..4 {
        let seat = table.next_turn().await.unwrap();
        assert_eq!(table.players[1 - seat].refused(json!({"type": "hint"})).await, "not_your_turn");
        let player = &mut table.players[seat];
        let hint = player.ok(json!({"type": "hint"})).await;
        player.ok(json!({"type": "act", "turn_id": player.view["game"]["turn_id"], "action": hint["action"]})).await;
    }
    table.players[0].ok(json!({"type": "configure", "hints": false})).await;
    let seat = table.next_turn().await.unwrap();
    assert_eq!(table.players[seat].refused(json!({"type": "hint"})).await, "hints_off");
}

#[tokio::test]
async fn a_large_gallery_is_counted_and_sees_every_move() {
    let server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    let mut gallery = Vec::new();
    for _ in 0..80 {
        gallery.push(server.watch(&table.code).await);
        table.play(1).await;
    }
    table.players[0].until(|view| view["table"]["spectators"] == 80).await;
    table.next_turn().await;
    let mut public = table.players[0].view.clone();
    public.as_object_mut().unwrap().remove("you");
    for spectator in &mut gallery {
        spectator.until(|view| *view == public).await;
    }
}
