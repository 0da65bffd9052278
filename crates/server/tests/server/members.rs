//! Requests that are sent twice, a device's cookie, and what else about members only the server adds to the table.

use std::io::Read;

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Http, Server};

fn keyed(server: &Server, letter: &str) -> Http {
    server.with_header("idempotency-key", &letter.repeat(32))
}

#[tokio::test]
async fn a_repeated_request_makes_nothing_new_even_at_once_or_after_a_restart() {
    let mut server = Server::start().await;
    let (maker, body) = (keyed(&server, "a"), json!({"seats": 4, "name": "Ann"}));
    let (created, at_once) = tokio::join!(maker.post("/api/tables", &body), maker.post("/api/tables", &body));
    assert_eq!((created.0, &at_once), (201, &created));
    let code = created.1["code"].as_str().unwrap();
    let path = |rest| format!("/api/tables/{code}/{rest}");
    let requests = [
        ("a", "/api/tables".to_owned(), body),
        ("b", path("join"), json!({"name": "Bo"})),
        ("c", path("requests"), json!({"name": "Cy", "seat": 1})),
        ("d", path("claims"), json!({"member": 1})),
    ];
    let mut answers = Vec::new();
    for (key, path, body) in &requests {
        answers.push(keyed(&server, key).post(path, body).await);
    }
    assert_eq!(answers.iter().map(|(status, _)| *status).collect::<Vec<_>>(), [201, 200, 202, 202]);

    server.restart().await;
    for ((key, path, body), answer) in requests.iter().zip(&answers) {
        assert_eq!(keyed(&server, key).post(path, body).await, *answer);
        assert_eq!(server.connect(code, answer.1["token"].as_str().unwrap()).await.seq, 4);
    }
    let (status, refusal) =
        server.with_header("idempotency-key", "short").post(&path("join"), json!({"name": "Di"})).await;
    assert_eq!((status, &refusal["error"]["reason"]), (400, &json!("bad_key")));

    server.connect(code, created.1["token"].as_str().unwrap()).await.ok(json!({"type": "leave"})).await;
    assert_eq!(keyed(&server, "a").post("/api/tables", &requests[0].2).await.0, 401);
}

#[tokio::test]
async fn a_preview_tells_a_tokens_holder_who_they_are() {
    let server = Server::start().await;
    let mut table = server.game(2, json!({})).await;
    let seat = table.next_turn().await.unwrap();
    let you = async |token: &str| {
        let bearer = server.with_header("authorization", &format!("Bearer {token}"));
        bearer.get(&format!("/api/tables/{}", table.code)).await.1["you"].take()
    };
    let on_turn = you(&table.tokens[seat]).await;
    assert_eq!((&on_turn["seats"], &on_turn["on_turn"]), (&json!([seat]), &json!(true)));
    assert_eq!(you(&table.tokens[1 - seat]).await["on_turn"], false);
    assert_eq!(you("nobody").await, Value::Null);
}

#[tokio::test]
async fn the_cookie_hands_tokens_back_and_authorises_nothing() {
    let server = Server::start().await;
    let table = server.lobby(2, json!({})).await;
    let seat = |index: usize| json!({"code": table.code, "token": table.tokens[index]});
    let update = async |cookie: &str, body: Value| {
        let answer =
            server.request(Method::POST, "/api/device").header("cookie", cookie).json(&body).send().await.unwrap();
        let set = answer.headers()["set-cookie"].to_str().unwrap().to_owned();
        (set, answer.json::<Value>().await.unwrap()["seats"].take())
    };
    let (set, _) = update("pegs_seats=junk~<.>", json!({"keep": [seat(0)]})).await;
    assert!(["HttpOnly", "SameSite=Strict", "Path=/api/device"].iter().all(|it| set.contains(it)), "{set}");
    let cookie = format!("other=1; {}", set.split(';').next().unwrap());
    assert_eq!(update(&cookie, json!({"keep": [seat(1), seat(0)]})).await.1, json!([seat(1), seat(0)]));
    assert_eq!(update(&cookie, json!({})).await.1, json!([seat(0)]));
    assert_eq!(update(&cookie, json!({"forget": [table.tokens[0]]})).await.1, json!([]));

    let many: Vec<_> = (0..50).map(|it| json!({"code": format!("{it:064}"), "token": "t".repeat(64)})).collect();
    assert!(update(&cookie, json!({"keep": many})).await.0.len() < 4096);

    let with_cookie = server.with_header("cookie", &cookie);
    assert_eq!(with_cookie.post("/api/device", json!({})).await.0, 400, "another site's form can't replace it");
    assert_eq!(with_cookie.get(&table.path("")).await.1.get("you"), None);
    assert_eq!(with_cookie.watch(&table.code).await.view.get("you"), None);
}

#[tokio::test]
async fn a_record_is_the_same_compressed_or_not() {
    let server = Server::start().await;
    let mut table = server.game(1, json!({})).await;
    table.play(3).await;
    table.players[0].ok(json!({"type": "vote_end", "agree": true})).await;
    let request = server.request(Method::GET, &table.path("/games/1")).header("accept-encoding", "gzip, br");
    let mut json = String::new();
    flate2::read::GzDecoder::new(&*request.send().await.unwrap().bytes().await.unwrap())
        .read_to_string(&mut json)
        .unwrap();
    assert_eq!(server.get(&table.path("/games/1")).await, (200, serde_json::from_str(&json).unwrap()));
}

#[tokio::test]
async fn a_turn_is_searched_once_however_often_a_hint_is_asked_for() {
    let server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    table.play(1).await;
    for searches in [1.0, 2.0] {
        let seat = table.next_turn().await.unwrap();
        let player = &mut table.players[seat];
        let mut last = 0;
        for _ in 0..200 {
            last = player.submit(json!({"type": "hint"})).await;
        }
        let action = player.answer(last).await.unwrap()["action"].take();
        assert_eq!(player.history.iter().filter(|answer| answer["action"] == action).count(), 200);
        assert_eq!(server.metric("pegs_hint_searches_total").await, searches);
        player.ok(json!({"type": "act", "turn_id": player.view["game"]["turn_id"], "action": action})).await;
    }
}
