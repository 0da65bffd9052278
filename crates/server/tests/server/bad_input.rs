//! Bad input gets its error, and changes nothing.

use futures_util::SinkExt;
use pegs_engine::{Card, TableSize};
use reqwest::Method;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::support::Server;

#[tokio::test]
async fn a_garbled_message_gets_bad_request_with_its_id_if_that_can_be_read() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    let client = &mut table.players[0];
    let view = client.view.clone();
    let deep = format!(r#"{{"id":9,"type":"act","action":{}{}}}"#, "[".repeat(3000), "]".repeat(3000));
    for (text, id, names) in [
        ("{", Value::Null, "malformed"),
        ("[1,2]", Value::Null, "object"),
        (r#"{"id":3}"#, json!(3), "type"),
        (r#"{"id":-4,"type":"dance"}"#, json!(-4), "dance"),
        (r#"{"id":"five","type":"start"}"#, Value::Null, "integer"),
        (r#"{"type":"start"}"#, Value::Null, "integer"),
        (r#"{"id":6,"type":"add_bot","seat":99}"#, json!(6), "99"),
        (r#"{"id":7,"type":"add_bot","seat":1,"level":"genius"}"#, json!(7), "strong"),
        (r#"{"id":8,"type":"act","turn_id":1,"action":{"kind":"discard","card":"1X"}}"#, json!(8), "1X"),
        (&deep, json!(9), "nested"),
        (r#"{"type":"hello"}"#, Value::Null, "already"),
    ] {
        client.send(text).await;
        let error = client.next().await;
        assert_eq!((&error["code"], &error["id"]), (&json!("bad_request"), &id), "{text:.80} got {error}");
        assert!(error["message"].as_str().unwrap().contains(names), "{text:.80} got {error}");
    }
    client.socket.send(Message::binary(vec![1, 2, 3])).await.unwrap();
    assert_eq!(client.next().await["code"], "bad_request");
    client.sync().await;
    assert_eq!(client.view, view);
}

#[tokio::test]
async fn a_wrong_act_is_told_which_rule_it_broke() {
    let server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    let mut spectator = server.watch(&table.code).await;
    let cutter = table.next_turn().await.unwrap();
    let cut = |at| json!({"type": "act", "turn_id": 1, "action": {"kind": "cut", "at": at}});
    assert_eq!(table.players[cutter].refused(cut(162)).await, "cut_out_of_range");
    table.players[cutter].ok(cut(161)).await;

    let seat = table.next_turn().await.unwrap();
    let good = table.players[seat].act();
    assert_eq!(table.players[(seat + 1) % 4].refused(good.clone()).await, "not_your_turn");
    assert_eq!(spectator.refused(good.clone()).await, "players_only");

    let player = &mut table.players[seat];
    player.sync().await;
    let (view, seq) = (player.view.clone(), player.seq);
    let hand = view["you"]["hand"].as_array().unwrap();
    let absent = Card::all(TableSize::Four).into_iter().find(|card| !hand.contains(&json!(card))).unwrap();
    let play = |peg: usize, to| json!({"kind": "play", "card": hand[0], "steps": [{"peg": peg, "to": to}]});
    for (action, reason) in [
        (json!({"kind": "discard", "card": absent}), "card_not_held"),
        (json!({"kind": "cut", "at": 0}), "already_cut"),
        (play(39, "T8"), "no_such_peg"),
        (play(seat * 5, "T72"), "no_such_place"),
        (play((seat + 1) % 4 * 5, "T8"), "not_your_peg"),
        (play(400, "T8"), "bad_request"),
        (play(seat * 5, "H6"), "bad_request"),
    ] {
        assert_eq!(player.refused(json!({"type": "act", "turn_id": 2, "action": action})).await, reason);
    }
    assert_eq!((&player.view, player.seq), (&view, seq));
    player.ok(good.clone()).await;
    assert_eq!(player.refused(good).await, "stale_turn");
    assert_eq!(player.seq, seq + 1);
}

#[tokio::test]
async fn a_socket_needs_a_hello_and_a_token_of_this_table() {
    let server = Server::start().await;
    let (table, other) = (server.lobby(1, json!({})).await, server.lobby(1, json!({})).await);
    let mut early = server.upgrade(&table.code).await.unwrap();
    assert_eq!(early.refused(json!({"type": "start"})).await, "bad_request");
    for token in ["", "nonsense", &other.tokens[0]] {
        let mut client = server.upgrade(&table.code).await.unwrap();
        client.send(json!({"type": "hello", "token": token})).await;
        assert_eq!(client.next().await["code"], "bad_token");
        assert_eq!(client.closed().await, Some(1008));
    }
    assert_eq!(server.upgrade("NOSUCH").await.err(), Some(404));
}

#[tokio::test]
async fn a_body_may_have_a_byte_order_mark_but_a_legacy_code_page_is_refused() {
    let server = Server::start().await;
    let post = async |body: Vec<u8>| server.request(Method::POST, "/api/tables").body(body).send().await.unwrap();
    let marked = "\u{feff}{\"seats\":4,\"name\":\"Zoë\"}";
    for body in [marked.into(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let made: serde_json::Value = post(body).await.json().await.unwrap();
        let (_, preview) = server.get(&format!("/api/tables/{}", made["code"].as_str().unwrap())).await;
        assert_eq!(preview["table"]["seats"]["0"]["name"], "Zoë");
    }
    let refused = post(b"{\"seats\":4,\"name\":\"Zo\xeb\"}".to_vec()).await;
    assert_eq!(refused.status(), 400);
    assert!(refused.text().await.unwrap().contains("not UTF-8"));
}

#[tokio::test]
async fn every_http_failure_is_a_json_error_that_names_its_cause() {
    let server = Server::start().await;
    let table = server.lobby(1, json!({})).await;
    let with_rules = |rules| json!({"seats": 4, "name": "A", "rules": rules}).to_string();
    for (body, names) in [
        (String::new(), "object"),
        ("{".to_owned(), "malformed"),
        (r#"{"seats":5,"name":"A"}"#.to_owned(), "4, 6 or 8"),
        (r#"{"seats":4}"#.to_owned(), "name"),
        (r#"{"seats":4,"name":"  "}"#.to_owned(), "empty"),
        (json!({"seats": 4, "name": "x".repeat(25)}).to_string(), "24"),
        (with_rules(json!({"jokers": "wild"})), "jokers"),
        (with_rules(json!({"nine": 9})), "may_split"),
        (with_rules(json!({"teams": 3})), "2, 4"),
    ] {
        let (status, answer) = server.post("/api/tables", &body).await;
        assert_eq!((status, &answer["error"]["code"]), (400, &json!("bad_request")), "{body} got {answer}");
        assert!(answer["error"]["message"].as_str().unwrap().contains(names), "{body} got {answer}");
    }
    for (path, expected) in [
        ("/api/tables/NOSUCH".to_owned(), 404),
        ("/api/tables/33333333".to_owned(), 404),
        ("/api/tables/%FF".to_owned(), 400),
        ("/api/tables?status=asleep".to_owned(), 400),
        ("/api/tables?after=yesterday".to_owned(), 400),
        (table.path("/games/first"), 400),
        (table.path("/games/0"), 404),
        (table.path("/join"), 405),
        (table.path("/ws"), 400),
        ("/nothing".to_owned(), 404),
    ] {
        let (status, answer) = server.get(&path).await;
        assert_eq!(status, expected, "{path} got {answer}");
        assert!(answer["error"]["code"].is_string() && answer["error"]["message"].is_string(), "{path} got {answer}");
    }
}
