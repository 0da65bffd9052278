//! The limits on size, on each socket, on each table and on the whole server.

use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use crate::{
    rig::{cause, chat, tamper},
    support::{PATIENCE, Server, eventually},
};

/// Sends these bytes, and gives all that comes back before the server hangs up.
async fn raw(server: &Server, request: &str) -> String {
    let mut stream = TcpStream::connect(&server.address).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut answer = Vec::new();
    timeout(PATIENCE, stream.read_to_end(&mut answer)).await.unwrap().ok();
    String::from_utf8(answer).unwrap()
}

#[tokio::test]
async fn what_is_too_large_too_deep_or_too_long_is_refused_by_name_even_when_unlimited() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    let create = async |name: &str| server.post("/api/tables", json!({"seats": 4, "name": name})).await;
    assert_eq!(create(&"ə".repeat(24)).await.0, 201);
    assert_eq!(cause(&create(&"a".repeat(25)).await), (400, "name_too_long"));
    assert_eq!(cause(&create(&"a".repeat(8192)).await), (413, "too_large"));
    assert!(raw(&server, &format!("GET / HTTP/1.1\r\nX: {}", "a".repeat(32 * 1024))).await.starts_with("HTTP/1.1 431"));

    let host = &mut table.players[0];
    let deep = "[".repeat(3000) + &"]".repeat(3000);
    for field in ["rules", "unknown"] {
        let (status, body) = server.post("/api/tables", format!(r#"{{"seats":4,"name":"A","{field}":{deep}}}"#)).await;
        assert!(status == 400 && body["error"]["message"].as_str().unwrap().contains("nested"), "{field}: {body}");
        host.send(format!(r#"{{"type":"configure","id":90,"{field}":{deep}}}"#)).await;
        let answer = host.next().await;
        assert!(answer["code"] == "bad_request" && answer["message"].as_str().unwrap().contains("nested"), "{answer}");
    }

    let say = |length| json!({"type": "chat", "text": "a".repeat(length)});
    host.ok(say(300)).await;
    assert_eq!(host.refused(say(301)).await, "chat_too_long");
    host.submit(say(8192)).await;
    assert_eq!(host.next().await["reason"], "too_large");
    assert_eq!(host.closed().await, Some(1009));
}

#[tokio::test]
async fn a_socket_that_commands_or_chats_too_fast_is_refused_alone_and_recovers() {
    let server = Server::with(&[]).await;
    let mut table = server.lobby(1, json!({})).await;
    for (command, allowed, reason) in [
        (json!({"type": "ping"}), 100, "too_many_commands"),
        (json!({"type": "chat", "text": "hi"}), 15, "too_much_chat"),
    ] {
        let hasty = &mut server.connect(&table.code, &table.tokens[0]).await;
        let answers = hasty.burst(command.clone(), allowed * 5).await;
        let (accepted, refused): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer["type"] == "ok");
        assert!(accepted.len() >= allowed && !refused.is_empty(), "{} accepted", accepted.len());
        assert!(refused.iter().all(|answer| answer["code"] == "rate_limited" && answer["reason"] == reason));
        table.players[0].ok(command.clone()).await;
        let recovered = async || (hasty.ask(command.clone()).await["type"] == "ok").then_some(());
        eventually("the socket was heard again", recovered).await;
    }
}

#[tokio::test]
async fn a_table_stores_2000_chat_lines_between_deals() {
    let mut server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    table.players[0].ok(chat("the first line")).await;
    let repeat_it = "WITH RECURSIVE more (seq) AS (SELECT 3 UNION ALL SELECT seq + 1 FROM more WHERE seq < 2000)
                     INSERT INTO entries (id, previous, code, seq, body)
                     SELECT more.seq, more.seq - 1, code, more.seq, body FROM more, entries";
    tamper(&server, &format!("{repeat_it} WHERE entries.seq = 2")).await;
    server.restart().await;
    table.reconnect(&[&server]).await;
    table.players[0].ok(chat("the last line")).await;
    assert_eq!(table.players[0].refused(chat("one more")).await, "chat_full");
    table.start().await;
    table.players[0].ok(chat("one more")).await;
}

#[tokio::test]
async fn spectators_sockets_and_tables_are_limited_in_all() {
    let server = Server::with(&["--max-spectators", "2", "--max-sockets", "5", "--max-tables", "2"]).await;
    let table = server.lobby(1, json!({})).await;
    let _spectators = (server.watch(&table.code).await, server.watch(&table.code).await);
    assert_eq!(server.try_connect(&table.code, None).await.err().unwrap()["reason"], "too_many_spectators");
    eventually("the refused socket was gone", async || (server.metric("pegs_sockets").await == 3.0).then_some(()))
        .await;

    let _player = server.connect(&table.code, &table.tokens[0]).await;
    let _second_table = server.lobby(1, json!({})).await;
    assert_eq!(server.upgrade(&table.code).await.err(), Some(503));
    assert_eq!(cause(&server.post("/api/tables", json!({"seats": 4, "name": "Cy"})).await), (503, "server_full"));
}

#[tokio::test]
async fn a_slow_request_and_a_socket_that_never_says_hello_are_closed_unnoticed() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    let mut silent = server.upgrade(&table.code).await.unwrap();
    let (nothing, half_a_head, half_a_body, refusal) = tokio::join!(
        raw(&server, ""),
        raw(&server, "GET / HTTP/1.1\r\nHost: pe"),
        raw(&server, "POST /api/tables HTTP/1.1\r\nHost: pegs\r\nContent-Length: 99\r\n\r\n{"),
        silent.next(),
    );
    assert_eq!((nothing.as_str(), half_a_head.as_str()), ("", ""));
    assert!(half_a_body.starts_with("HTTP/1.1 408") && half_a_body.contains("too_slow"), "{half_a_body}");
    assert_eq!((&refusal["reason"], silent.closed().await), (&json!("too_slow"), Some(1008)));

    table.players[0].sync().await;
    assert_eq!(table.players[0].history.len(), 2, "a snapshot and an ok");
}
