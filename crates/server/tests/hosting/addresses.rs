//! The limits on each address, and whose address a request has.

use futures_util::future::join_all;
use serde_json::json;
use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};

use crate::{
    rig::{allow_many_sockets, cause, chat},
    support::{Http, PATIENCE, Server, eventually},
};

async fn may_create(http: &Http) -> bool {
    match cause(&http.post("/api/tables", json!({"seats": 4, "name": "Ann"})).await) {
        (201, _) => true,
        (429, "too_many_tables") => false,
        other => panic!("{other:?}"),
    }
}

async fn use_up_new_tables(http: &Http) {
    assert_eq!(join_all((0..60).map(|_| may_create(http))).await, [true; 60]);
    assert!(!may_create(http).await);
}

#[tokio::test]
async fn three_tables_of_eight_play_behind_one_address() {
    let server = Server::with(&[]).await;
    join_all((0..3).map(async |_| {
        let mut table = server.game(8, json!({"seats": 8})).await;
        // Everyone opens the link on a second device, all at once.
        let second_devices = table.tokens.iter().map(async |token| {
            assert_eq!(server.get(&format!("/t/{}", table.code)).await.0, 200);
            let mut device = server.connect(&table.code, token).await;
            device.ok(chat("hello")).await;
            device
        });
        let _second_devices = join_all(second_devices).await;
        table.play(40).await;
    }))
    .await;
    assert_eq!(server.metric("pegs_moves_total").await, 120.0);
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
    let server = Server::with(&["--trusted-proxy", "192.0.2.0/24"]).await;
    use_up_new_tables(&server.with_header("x-forwarded-for", "203.0.113.1")).await;
    assert!(!may_create(&server.with_header("x-forwarded-for", "203.0.113.2")).await);
}

#[tokio::test]
async fn behind_a_proxy_each_address_and_each_ipv6_64_has_its_own_limits() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]).await;
    let from = |address| server.with_header("x-forwarded-for", address);
    use_up_new_tables(&from("203.0.113.1")).await;
    assert!(!may_create(&from("198.51.100.7, 203.0.113.1")).await, "a client can't put another address in front");
    assert!(!may_create(&from("::ffff:203.0.113.1")).await);
    assert!(may_create(&from("203.0.113.2")).await);

    use_up_new_tables(&from("2001:db8:0:1::1")).await;
    assert!(!may_create(&from("2001:db8:0:1:abcd::2")).await);
    assert!(may_create(&from("2001:db8:0:2::1")).await);
}

#[tokio::test]
async fn an_address_may_hold_256_sockets() {
    allow_many_sockets();
    let server = Server::with(&[]).await;
    let table = server.lobby(1, json!({})).await;
    let mut spectators = join_all((1..256).map(|_| server.watch(&table.code))).await;
    assert_eq!(server.upgrade(&table.code).await.err(), Some(429));
    assert_eq!(server.metric(r#"pegs_refusals_total{code="rate_limited"}"#).await, 1.0);
    spectators.pop();
    eventually("a closed socket made room", async || server.upgrade(&table.code).await.ok()).await;
}

#[tokio::test]
async fn an_address_may_hold_512_connections() {
    allow_many_sockets();
    let server = Server::with(&[]).await;
    let mut held = Vec::new();
    for _ in 0..512 {
        held.push(TcpStream::connect(&server.address).await.unwrap());
    }
    let mut answer = String::new();
    let mut one_more = TcpStream::connect(&server.address).await.unwrap();
    timeout(PATIENCE, one_more.read_to_string(&mut answer)).await.unwrap().unwrap();
    assert!(answer.starts_with("HTTP/1.1 429") && answer.contains(r#""reason":"too_many_sockets""#), "{answer}");
}

#[tokio::test]
async fn a_flood_of_requests_is_refused() {
    allow_many_sockets();
    let server = Server::with(&[]).await;
    let mut served = 0;
    let refusal = eventually("a request was refused", async || {
        let answers = join_all((0..200).map(|_| server.get("/api/tables?after=nonsense"))).await;
        served += answers.iter().filter(|(status, _)| *status == 400).count();
        answers.into_iter().find(|(status, _)| *status != 400)
    });
    assert_eq!(cause(&refusal.await), (429, "too_many_requests"));
    assert!(served >= 600);
    assert_eq!(server.get("/readyz").await.0, 200);
}

#[tokio::test]
async fn new_sockets_give_an_address_no_more_than_20000_commands() {
    let server = Server::with(&[]).await;
    let table = server.lobby(1, json!({})).await;
    let mut accepted = 0;
    loop {
        let mut host = server.connect(&table.code, &table.tokens[0]).await;
        // As many as one socket may send. They change nothing, which keeps the test quick.
        let answers = host.burst(json!({"type": "set_name", "name": "P0"}), 100).await;
        accepted += answers.iter().filter(|answer| answer["type"] == "ok").count();
        if answers.iter().any(|answer| answer["reason"] == "too_many_commands") {
            return assert!(accepted >= 20_000);
        }
        assert!(accepted < 30_000);
    }
}

#[tokio::test]
async fn an_address_that_has_stored_too_much_can_only_play_on() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1", "--bot-delay-ms", "600000"]).await;
    let [greedy, neighbour] =
        ["203.0.113.1", "203.0.113.2"].map(|address| server.with_header("x-forwarded-for", address));
    let (mut under_way, lobby) = (greedy.game(4, json!({})).await, neighbour.lobby(1, json!({})).await);
    let mut table = greedy.game(1, json!({})).await;
    let long_line = json!({"type": "chat", "text": "🃏".repeat(300)});
    let mut deals = 0;
    let refusal = loop {
        // A new socket each time, so that no limit on one socket is met.
        table.reconnect(&[&greedy]).await;
        let host = &mut table.players[0];
        host.ask(long_line.clone()).await;
        host.ok(json!({"type": "vote_end", "agree": true})).await;
        let answer = host.ask(json!({"type": "rematch"})).await;
        if answer["type"] != "ok" {
            break answer;
        }
        deals += 1;
        assert!(deals < 300, "nothing stopped it");
    };
    assert!(deals > 200 && refusal["reason"] == "too_much_stored", "{refusal} after {deals} deals");

    // What is left is too little for a deal, and joining spends it.
    let join = async |http: &Http| http.post(&lobby.path("/join"), json!({"name": ""})).await;
    eventually("joining was refused", async || (cause(&join(&greedy).await) == (429, "too_much_stored")).then_some(()))
        .await;
    // Its sockets have answered no ping meanwhile.
    under_way.reconnect(&[&greedy]).await;
    let mut refusals = Vec::new();
    for _ in 0..10 {
        under_way.play(4).await;
        refusals.push(under_way.players[0].ask(long_line.clone()).await["reason"].take());
    }
    assert!(refusals.contains(&json!("too_much_stored")), "{refusals:?}");
    assert_eq!(cause(&join(&neighbour).await), (400, "name_empty"));
    assert!(may_create(&neighbour).await);
}
