//! Logs and metrics.

use serde_json::{Value, json};

use crate::{
    rig::{Cluster, Nats, PASSWORD, chat},
    support::{Server, eventually},
};

#[tokio::test]
async fn the_most_detailed_logs_hold_no_token_card_chat_or_password_as_text_or_as_json() {
    let mut cluster = Cluster::stopped(&["--log-level", "trace"]).await;
    cluster.nodes[1].flags.push("--log-json".into());
    cluster.run().await;
    let mut table = cluster.game(4).await;
    table.play(8).await;
    let path = table.path("");
    for (player, node) in table.players.iter_mut().zip(&cluster.nodes) {
        player.ok(chat("a private remark")).await;
        player.refused(json!({"type": "act", "turn_id": 1, "action": {"kind": "discard", "card": "JOKER"}})).await;
        node.with_header("authorization", &format!("Bearer {}", table.tokens[0])).get(&path).await;
        node.lobby(1, json!({})).await;
    }
    let renewed = table.players[0].ok(json!({"type": "reissue", "seat": 3})).await;
    cluster.nats.kill();
    cluster.postgres.crash();
    let [first, second, ..] = &mut table.players[..] else { unreachable!() };
    tokio::join!(first.refused(chat("a private aside")), second.refused(chat("a private aside")));

    let ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
    let is_card =
        |word: &str| word == "JOKER" || word.strip_suffix(['S', 'H', 'D', 'C']).is_some_and(|it| ranks.contains(&it));
    let tokens = table.tokens.iter().map(String::as_str).chain(renewed["token"].as_str());
    let secrets: Vec<_> = tokens.chain([PASSWORD, Nats::PASSWORD, "a private"]).collect();
    for node in &cluster.nodes {
        let is_complete =
            |log: &String| ["DEBUG", "NATS is away", "the database can't"].iter().all(|it| log.contains(it));
        let log = eventually("the outages were logged", async || Some(node.log()).filter(is_complete)).await;
        assert!(!secrets.iter().any(|secret| log.contains(secret)), "{log}");
        assert!(!log.split(|letter: char| !letter.is_alphanumeric()).any(is_card), "{log}");
    }
    for line in cluster.nodes[1].log().lines() {
        assert!(serde_json::from_str::<Value>(line).unwrap()["level"].is_string());
    }
}

#[tokio::test]
async fn metrics_count_tables_sockets_moves_latency_and_refusals() {
    let server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    table.play(7).await;
    table.players[1].refused(json!({"type": "start"})).await;
    server.get("/api/tables/NOWHERE").await;
    for (name, value) in [
        ("pegs_tables", 1),
        ("pegs_sockets", 4),
        ("pegs_moves_total", 7),
        ("pegs_move_seconds_count", 7),
        ("pegs_commit_seconds_count", 12),
        (r#"pegs_refusals_total{code="not_allowed"}"#, 1),
        (r#"pegs_refusals_total{code="not_found"}"#, 1),
    ] {
        assert_eq!(server.metric(name).await, f64::from(value), "{name}");
    }
    assert!(!server.get("/metrics").await.1.to_string().contains(&table.code));
}
