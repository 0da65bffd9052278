//! Visitors meet through `POST /api/play`.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use serde_json::json;

use crate::support::{Server, eventually};

#[tokio::test]
async fn a_crowd_fills_tables_of_four_which_start_by_themselves() {
    let server = Server::start().await;
    let seated = join_all((0..10).map(|_| server.play_now("Ann"))).await;
    let seats: BTreeSet<_> = seated.iter().map(|it| (it["code"].as_str().unwrap(), it["seat"].as_u64())).collect();
    let tables: BTreeSet<_> = seats.iter().map(|(code, _)| *code).collect();
    assert_eq!((seats.len(), tables.len()), (10, 3));

    let full = &seated.iter().find(|it| it["seat"] == 3).unwrap()["code"];
    let mut players = join_all(seated.iter().filter(|it| it["code"] == *full).map(|it| server.enter(it))).await;
    let last = &mut players[3];
    last.until(|view| view["table"]["status"] == "playing").await;
    assert!(last.view["table"]["seats"].as_object().unwrap().values().all(|seat| seat["kind"] == "human"));
}

#[tokio::test]
async fn quick_and_standard_visitors_wait_apart() {
    let server = Server::start().await;
    let standard = server.play_now("Ann").await;
    let (_, quick) = server.post("/api/play", json!({"name": "Bo", "quick": true})).await;
    assert_ne!(quick["code"], standard["code"]);
    let (_, config) = server.get("/api/config").await;
    assert_eq!(server.enter(&quick).await.view["table"]["rules"], config["presets"]["quick"]);
    assert_eq!(server.enter(&standard).await.view["table"]["rules"], json!({}));
}

#[tokio::test]
async fn a_repeat_gets_the_same_seat_after_the_table_has_filled_and_the_server_restarted() {
    let (mut server, key) = (Server::start().await, "7".repeat(32));
    let first = server.with_header("idempotency-key", &key).play_now("Ann").await;
    for name in ["Bo", "Cy", "Di", "Ed"] {
        server.play_now(name).await;
    }
    server.restart().await;
    assert_eq!(server.with_header("idempotency-key", &key).play_now("Ann").await, first);
}

#[tokio::test]
async fn a_later_visitor_takes_a_bots_seat_only_while_someone_is_there() {
    let server = Server::start().await;
    let first = server.play_now("Ann").await;
    let mut ann = server.enter(&first).await;
    ann.ok(json!({"type": "start"})).await;
    let second = server.play_now("Bo").await;
    assert_eq!((&second["code"], &second["seat"]), (&first["code"], &json!(1)));
    ann.until(|view| view["table"]["seats"]["1"]["name"] == "Bo").await;

    drop(ann);
    eventually("Ann had gone", async || server.listed("active=true").await.is_empty().then_some(())).await;
    assert_ne!(server.play_now("Cy").await["code"], first["code"]);
}

#[tokio::test]
async fn someone_who_never_comes_is_not_waited_for() {
    let server = Server::with(&["--host-grace-ms", "1"]).await;
    let ghost = server.play_now("Ann").await;
    eventually("the lobby had emptied", async || server.listed("").await.is_empty().then_some(())).await;
    assert_ne!(server.play_now("Bo").await["code"], ghost["code"]);
}

#[tokio::test]
async fn someone_who_left_or_avoids_a_table_is_not_sent_back_to_it() {
    let server = Server::start().await;
    let (first, second) = (server.play_now("Ann").await, server.play_now("Bo").await);
    let (_ann, mut bo) = (server.enter(&first).await, server.enter(&second).await);
    bo.submit(json!({"type": "leave"})).await;
    bo.closed().await;
    assert_ne!(server.play_now("Bo").await["code"], first["code"]);
    assert_ne!(
        server.post("/api/play", json!({"name": "Bob", "avoid": [first["code"]]})).await.1["code"],
        first["code"]
    );
    assert_eq!(server.play_now("Cy").await["code"], first["code"]);
}

#[tokio::test]
async fn a_bad_name_opens_no_table() {
    let server = Server::start().await;
    let (status, refusal) = server.post("/api/play", json!({"name": " "})).await;
    assert_eq!((status, &refusal["error"]["reason"]), (400, &json!("name_empty")));
    assert!(server.listed("").await.is_empty());
}

#[tokio::test]
async fn a_private_server_offers_and_shows_no_table() {
    let server = Server::with(&["--no-public-play"]).await;
    let _table = server.game(2, json!({"public": true})).await;
    let (status, refusal) = server.post("/api/play", json!({"name": "Ann"})).await;
    assert_eq!((status, &refusal["error"]["reason"]), (403, &json!("public_play_off")));
    assert!(server.listed("").await.is_empty() && server.listed("active=true").await.is_empty());
    assert_eq!(server.get("/api/tv").await.1["exhibition"], true);
    assert_eq!(server.get("/api/config").await.1["public_play"], false);
}
