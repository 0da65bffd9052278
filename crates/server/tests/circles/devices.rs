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
        for path in ["", "/now", "/pairs", "/games", "/chart", "/tally", "/changes", "/standings.csv", "/history.csv"] {
            assert_eq!(cause(&http.get(&ann.path(path)).await), (401, "bad_token"), "{path}");
        }
        for path in ["/sit", "/tables", "/actions", "/links", "/devices", "/tally", "/tally/preview"] {
            assert_eq!(cause(&http.post(&ann.path(path), "{}").await), (401, "bad_token"), "{path}");
        }
    }
    assert_eq!(cause(&bo.post("/tally", "name,played,won").await), (403, "organiser_only"));
    assert_eq!(bo.delete().await, 403);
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
    ann.confirm(&bo).await;
    let seat = ann.sit().await;
    let claim = async || {
        let asked = json!({"member": ann.id, "device": "iPad"});
        let device = Person::admitted(&server, server.post(&ann.path("/claims"), asked).await);
        assert_eq!(device.get("/door").await["you"]["waiting"], true);
        (device, bo.get("/now").await["requests"][0]["id"].clone())
    };
    let (declined, request) = claim().await;
    bo.act(json!({"type": "answer_request", "request": request, "accept": false})).await;
    assert_eq!(declined.get("/door").await["declined"], true);

    let (tablet, request) = claim().await;
    for member in [&bo, &ann] {
        member.act(json!({"type": "answer_request", "request": request, "accept": true})).await;
    }
    let again = tablet.sit().await;
    assert_eq!((&again["code"], &again["seat"]), (&seat["code"], &seat["seat"]));
    let (code, token) = (text(&seat["code"]), text(&again["token"]));
    let mut socket = server.connect(&code, &token).await;
    // Bo let it in, so at the table too it can't lock her out.
    assert_eq!(socket.refused(json!({"type": "reissue", "seat": seat["seat"]})).await, "provisional_device");

    let link = server.bearing(&text(&ann.post("/links", "{}").await.1["pass"]));
    assert_eq!(Person::admitted(&server, link.post(&ann.path("/devices"), "{}").await).id, ann.id);
    ann.act(json!({"type": "sign_out", "device": request})).await;
    assert_eq!(socket.closed().await, Some(1008));
    assert_eq!(tablet.post("/sit", "{}").await.0, 401);
    // Only a full device can have seen the link, which therefore goes with one.
    let linked = Person::admitted(&server, link.post(&ann.path("/devices"), "{}").await);
    ann.act(json!({"type": "sign_out", "device": linked.get("").await["you"]["device"]})).await;
    assert_eq!(link.post(&ann.path("/devices"), "{}").await.0, 401);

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

#[tokio::test]
async fn an_outsider_cannot_let_himself_in_and_is_known_only_after_a_game_with_someone_who_was_there() {
    let server = Server::start().await;
    let [ann, mal] = server.family(["Ann", "Mal"]).await;
    server.post(&ann.path("/claims"), json!({"member": ann.id})).await;
    let answer =
        json!({"type": "answer_request", "request": mal.get("/now").await["requests"][0]["id"], "accept": true});
    assert_eq!(cause(&mal.post("/actions", &answer).await), (403, "known_only"));

    // He opens tonight's table, and plays the whole game against the stand-in of Ann, who never comes.
    let seats = [mal.sit().await, ann.sit().await];
    let mut host = server.enter(&seats[0]).await;
    let hers = host.view["table"]["seats"].as_object().unwrap().iter().find(|(_, it)| it["name"] == "Ann").unwrap().0;
    let hers: u8 = hers.parse().unwrap();
    assert_eq!(host.refused(json!({"type": "remove", "seat": hers})).await, "player_protected");
    assert_eq!(host.refused(json!({"type": "reissue", "seat": hers})).await, "known_only");
    let own = host.view["you"]["seat"].clone();
    for seat in (0..4).filter(|&seat| seat != hers && own != seat) {
        host.ok(json!({"type": "add_bot", "seat": seat})).await;
    }
    host.ok(json!({"type": "start"})).await;
    for seat in [json!(hers), own.clone()] {
        host.ok(json!({"type": "stand_in", "seat": seat, "on": true})).await;
    }
    host.until(|view| view["game"]["phase"] == "over").await;
    assert_eq!(cause(&mal.post("/actions", &answer).await), (403, "known_only"));
    assert_eq!(ann.counts().await["Ann"], json!([0, 0]));

    let mut there = server.enter(&seats[1]).await;
    host.ok(json!({"type": "stand_in", "seat": own, "on": false})).await;
    host.ok(json!({"type": "rematch"})).await;
    loop {
        host.reach(there.seq).await;
        let awaits_them = |turn: &serde_json::Value| *turn == own || *turn == hers;
        host.until(|view| view["game"]["phase"] == "over" || awaits_them(&view["game"]["turn"])).await;
        there.reach(host.seq).await;
        if host.is_over() {
            break;
        }
        let player = if host.view["game"]["turn"] == own { &mut host } else { &mut there };
        player.ok(player.act()).await;
        player.sync().await;
    }
    mal.act(answer).await;
    assert_eq!(ann.counts().await["Ann"][0], 1);
}

#[tokio::test]
async fn one_address_fills_neither_a_circles_queue_nor_a_tables() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]).await;
    let [ann] = server.family(["Ann"]).await;
    let table = server.lobby(1, json!({})).await;
    let from = |address| server.with_header("x-forwarded-for", address);
    for (path, member) in [(ann.path("/claims"), ann.id), (table.path("/claims"), 1)] {
        while from("192.0.2.1").post(&path, json!({"member": member})).await.0 == 202 {}
        assert_eq!(cause(&from("192.0.2.1").post(&path, json!({"member": member})).await), (429, "too_many_requests"));
        // A fingerprint is short, so one other address in 65,536 shares his. Two others can't both, in practice.
        let others = [
            from("192.0.2.2").post(&path, json!({"member": member})).await.0,
            from("192.0.2.3").post(&path, json!({"member": member})).await.0,
        ];
        assert!(others.contains(&202), "{path}");
    }
}

#[tokio::test]
async fn a_provisional_device_makes_no_token_at_a_table_that_would_outlast_it() {
    let server = Server::start().await;
    let [ann, bo] = server.family(["Ann", "Bo"]).await;
    ann.confirm(&bo).await;
    let tablet = Person::admitted(&server, server.post(&ann.path("/claims"), json!({"member": ann.id})).await);
    bo.act(json!({"type": "answer_request", "request": bo.get("/now").await["requests"][0]["id"], "accept": true}))
        .await;
    let seat = tablet.sit().await;
    let (mut host, path) = (server.enter(&seat).await, format!("/api/tables/{}", text(&seat["code"])));
    let request =
        server.post(&format!("{path}/claims"), json!({"member": host.view["you"]["member"]})).await.1["request"].take();
    for command in
        [json!({"type": "reissue", "seat": 0}), json!({"type": "answer_request", "request": request, "accept": true})]
    {
        assert_eq!(host.refused(command).await, "provisional_device");
    }
    assert!(host.view["you"]["may"].as_array().unwrap().contains(&json!("leave")), "it took the seat itself");
    ann.act(json!({"type": "confirm_device", "device": tablet.get("").await["you"]["device"]})).await;
    host.until(|view| view["you"]["provisional"] == false).await;
}

#[tokio::test]
async fn a_member_gets_an_outsider_out_of_the_table_that_he_opened_and_the_history_says_who_ended_a_game() {
    let server = Server::with(&["--unlimited", "--host-grace-ms", "1"]).await;
    let [ann, mal] = server.family(["Ann", "Mal"]).await;
    let (mut his, hers) = (server.enter(&mal.sit().await).await, ann.sit().await);
    let mut hers = server.enter(&hers).await;
    let free = |view: &serde_json::Value| (0..4).find(|seat: &u8| view["table"]["seats"][seat.to_string()].is_null());
    his.until(|view| {
        view["you"]["seat"] == view["table"]["host"] && view["table"]["seats"].as_object().unwrap().len() == 2
    })
    .await;
    while let Some(seat) = free(&his.view) {
        his.ok(json!({"type": "add_bot", "seat": seat})).await;
    }
    his.ok(json!({"type": "start"})).await;
    let seat = his.view["you"]["seat"].clone();
    assert_eq!(hers.view["you"]["may_remove"], json!([seat]));
    drop(his);
    hers.until(|view| view["table"]["seats"][seat.to_string()]["absent"] == true).await;
    hers.ok(json!({"type": "vote_end", "agree": true})).await;
    let ended = ann.get("/games").await["games"][0]["ended"].take();
    assert_eq!([&ended["by"]["name"], &ended["without"][0]["name"]], ["Ann", "Mal"]);
    hers.ok(json!({"type": "remove", "seat": seat})).await;

    let waiting = Person::admitted(&server, server.post(&ann.path("/claims"), json!({"member": ann.id})).await);
    waiting.http.request(reqwest::Method::DELETE, &ann.path("/claims")).send().await.unwrap();
    assert_eq!(ann.get("/now").await["requests"], json!([]));
}
