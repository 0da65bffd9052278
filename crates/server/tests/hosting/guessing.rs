//! Guessing table codes.

use futures_util::future::join_all;
use pegs_protocol::TableCode;
use serde_json::json;

use crate::{
    rig::{allow_many_sockets, cause},
    support::{Http, Server},
};

const ROUTES: [&str; 6] = ["", "/join", "/requests", "/games/1", "/ws", "page"];

/// A code that could be a table's.
fn guess(number: u64) -> String {
    TableCode::from_random(number).to_string()
}

/// The status of a try. A socket that is refused as a guess after its `hello` counts as 429.
async fn try_code(http: &Http, route: &str, code: &str) -> u16 {
    let path = format!("/api/tables/{code}{route}");
    match route {
        "/join" | "/requests" => http.post(&path, json!({"name": "Eve", "seat": 1})).await.0,
        "page" => http.get(&format!("/t/{code}")).await.0,
        "/ws" => match http.try_connect(code, None).await {
            Ok(_) => 101,
            Err(refusal) if refusal["reason"] == "too_many_guesses" => 429,
            Err(refusal) => refusal["status"].as_u64().map_or(404, |status| status as u16),
        },
        _ => http.get(&path).await.0,
    }
}

#[tokio::test]
async fn every_route_that_takes_a_code_stops_a_guesser_within_100_misses() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]).await;
    let table = server.lobby(1, json!({})).await;
    for (number, route) in ROUTES.into_iter().enumerate() {
        let guesser = server.with_header("x-forwarded-for", &format!("203.0.113.{number}"));
        let mut misses = 0;
        // Codes that could not be anyone's count too.
        while try_code(&guesser, route, &if misses % 2 == 0 { guess(misses) } else { "ZZZ".into() }).await == 404 {
            misses += 1;
        }
        assert!((40..100).contains(&misses), "{misses} misses on {route:?}");
        // A miss is forgiven every few seconds, so one try may get through.
        let mut answers = Vec::new();
        for code in [&table.code, &guess(0), &table.code] {
            answers.push(try_code(&guesser, route, code).await);
        }
        assert!(answers[0] == 429 || answers[2] == 429, "a right code looks like a wrong one: {answers:?}");
    }
    assert_eq!(server.get(&table.path("")).await.0, 200, "other addresses are not affected");
}

#[tokio::test]
async fn guesses_sent_together_get_no_more_answers_but_right_codes_all_do() {
    allow_many_sockets();
    let server = Server::with(&[]).await;
    let table = server.lobby(1, json!({})).await;
    let looks = join_all((0..150).map(|_| try_code(&server, "", &table.code))).await;
    assert_eq!(looks, [200; 150]);

    let with_false_token = server.with_header("authorization", "Bearer 00");
    let codes: Vec<_> = (0..300).map(guess).collect();
    let senders = [&*server, &with_false_token].into_iter().cycle();
    let answers = join_all(codes.iter().zip(senders).map(|(code, http)| try_code(http, "", code))).await;
    let count = |status| answers.iter().filter(|&&answer| answer == status).count();
    assert!((40..100).contains(&count(404)) && count(404) + count(429) == 300, "{answers:?}");
}

#[tokio::test]
async fn a_guesser_never_locks_out_a_player_at_the_same_address() {
    let server = Server::with(&[]).await;
    let (table, other) = (server.lobby(1, json!({})).await, server.lobby(1, json!({})).await);
    let stranger = server.try_connect(&table.code, Some(&other.tokens[0])).await.err().unwrap();
    assert_eq!(stranger["code"], "bad_token", "a token from another table");

    // Far more than the requests that an address may make.
    let paths: Vec<_> = (0..100).map(|number| format!("/api/tables/{}", guess(number))).collect();
    for _ in 0..20 {
        for answer in join_all(paths.iter().map(|path| server.get(path))).await {
            assert!(matches!(cause(&answer), (404, "not_found") | (429, "too_many_guesses")), "{answer:?}");
        }
    }
    let player = server.with_header("authorization", &format!("Bearer {}", table.tokens[0]));
    assert_eq!(player.get(&table.path("")).await.0, 200);
    server.connect(&table.code, &table.tokens[0]).await.ok(json!({"type": "chat", "text": "I'm in"})).await;
    assert!(server.get(&format!("/t/{}", table.code)).await.1.as_str().unwrap().contains("<html"));
}
