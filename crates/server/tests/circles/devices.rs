//! Tokens: how they are got, what needs one, and how they end.

use serde_json::json;

use crate::{
    family::{Person, text},
    rig::cause,
    support::Server,
};

#[tokio::test]
async fn all_but_the_ways_in_need_a_members_token() {
    let server = Server::start().await;
    let [ann, bo] = server.family(["Ann", "Bo"]).await;
    let [stranger] = server.family(["Ann"]).await;
    let waiting = Person::admitted(&server, server.post(&ann.path("/claims"), json!({"member": ann.id})).await);
    let seat = server.bearing(&text(&ann.sit().await["token"]));
    for http in [&*server, &stranger.http, &waiting.http, &seat] {
        for path in ["", "/now", "/pairs", "/games", "/chart", "/tally", "/standings.csv", "/history.csv"] {
            assert_eq!(cause(&http.get(&ann.path(path)).await), (401, "bad_token"), "{path}");
        }
        for path in ["/sit", "/tables", "/actions", "/links", "/devices", "/tally", "/tally/preview"] {
            assert_eq!(cause(&http.post(&ann.path(path), "{}").await), (401, "bad_token"), "{path}");
        }
    }
    assert_eq!(cause(&bo.post("/tally", "name,played,won").await), (403, "organiser_only"));
    assert_eq!(bo.http.request(reqwest::Method::DELETE, &bo.path("")).send().await.unwrap().status(), 403);
    assert_eq!(cause(&ann.post("/tally", " ".repeat(256 * 1024 + 1)).await), (413, "too_large"));
    assert_eq!(bo.get("").await["devices"].as_array().unwrap().len(), 1);
    assert_eq!(server.get(&format!("/c/{}", ann.circle.to_lowercase())).await.0, 200);
    assert_eq!([server.get("/c/EKAGK3AD").await.0, server.get(&ann.path("/night.ics")).await.0], [404; 2]);

    let tomorrow = bo.get("/now").await["time"].as_u64().unwrap() + 86_400_000;
    bo.act(json!({"type": "configure", "next_night": tomorrow})).await;
    assert!(text(&server.get(&ann.path("/night.ics")).await.1).contains("SUMMARY:Sundays"));
}

#[tokio::test]
async fn a_new_device_is_let_in_finds_its_seat_and_loses_it_when_signed_out() {
    let server = Server::start().await;
    let [ann, bo] = server.family(["Ann", "Bo"]).await;
    let seat = ann.sit().await;
    let claim = async || {
        let asked = json!({"member": ann.id, "device": "iPad"});
        let device = Person::admitted(&server, server.post(&ann.path("/claims"), asked).await);
        assert_eq!(device.get("/door").await["you"]["waiting"], true);
        (device, bo.get("/now").await["requests"][0]["id"].clone())
    };
    let (declined, request) = claim().await;
    bo.act(json!({"type": "answer_request", "request": request, "accept": false})).await;
    assert_eq!(declined.get("/door").await["you"], json!(null));

    let (tablet, request) = claim().await;
    for member in [&bo, &ann] {
        member.act(json!({"type": "answer_request", "request": request, "accept": true})).await;
    }
    let again = tablet.sit().await;
    assert_eq!((&again["code"], &again["seat"]), (&seat["code"], &seat["seat"]));
    let (code, token) = (text(&seat["code"]), text(&again["token"]));
    let mut socket = server.connect(&code, &token).await;

    let link = server.bearing(&text(&ann.post("/links", "{}").await.1["pass"]));
    assert_eq!(Person::admitted(&server, link.post(&ann.path("/devices"), "{}").await).id, ann.id);
    ann.act(json!({"type": "sign_out", "device": request})).await;
    assert_eq!(socket.closed().await, Some(1008));
    assert_eq!([tablet.post("/sit", "{}").await.0, link.post(&ann.path("/devices"), "{}").await.0], [401; 2]);

    // Whoever has left a table can sit down again, though their old token is revoked.
    let mut own = server.connect(&code, &text(&seat["token"])).await;
    own.submit(json!({"type": "leave"})).await;
    own.closed().await;
    let back = ann.sit().await;
    assert!(back["code"] == seat["code"] && back["token"] != seat["token"]);
}

#[tokio::test]
async fn a_repeated_request_makes_nothing_new_even_after_a_crash() {
    let mut server = Server::start().await;
    let mut answers = Vec::new();
    for _ in 0..2 {
        let made = server.keyed("circle").post("/api/circles", json!({"title": "Sundays", "name": "Ann"})).await;
        let ann = Person::admitted(&server, made.clone());
        let joined = server.keyed("member").post(&ann.path("/members"), json!({"name": "Bo"})).await;
        let claimed = server.keyed("claim").post(&ann.path("/claims"), json!({"member": ann.id})).await;
        let opened = ann.http.keyed("table").post(&ann.path("/tables"), json!({"people": 6})).await;
        let page = ann.get("").await;
        assert_eq!([made.0, joined.0, claimed.0, opened.0], [201, 201, 202, 201]);
        answers.push(json!([made, joined, claimed, opened, page["version"], page["now"]["tables"]]));
        server.restart().await;
    }
    assert_eq!(answers[0], answers[1]);
}

#[tokio::test]
async fn guessing_and_making_circles_are_limited_but_members_get_in() {
    let server = Server::with(&[]).await;
    let [ann] = server.family(["Ann"]).await;
    for path in ["/api/circles/EKAGK3AD/door", "/api/circles"] {
        let ask = async || match path {
            "/api/circles" => server.post(path, json!({"title": "More", "name": "Ann"})).await,
            _ => server.get(path).await,
        };
        let mut tries = 0;
        while ask().await.0 != 429 {
            tries += 1;
            assert!(tries < 60, "{path} has no limit");
        }
    }
    // A miss may come back between two requests, and is then used up again.
    let is_refused = async || {
        server.get("/api/circles/EKAGK3AD/door").await;
        (cause(&server.get(&ann.path("/door")).await) == (429, "too_many_guesses")).then_some(())
    };
    crate::support::eventually("the right code was refused", is_refused).await;
    ann.sit().await;
}
