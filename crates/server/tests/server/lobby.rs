//! Before the game: seats, colours, the host's tools and the public list.

use serde_json::{Value, json};

use crate::support::{Client, Server};

/// One field of every seat; null for a free one.
fn seats(client: &Client, field: &str) -> Value {
    let table = &client.view["table"];
    (0..table["size"].as_u64().unwrap()).map(|seat| table["seats"][seat.to_string()][field].clone()).collect()
}

#[tokio::test]
async fn people_choose_seats_and_colours_until_the_table_is_full() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({"name": "  Ann "})).await;
    let (front, back) = table.code.split_at(4);
    let join = format!("/api/tables/{front}-%20{back}/join").to_lowercase();
    let refusal = async |body: Value| {
        let (status, answer) = server.post(&join, body).await;
        (status, answer["error"]["code"].as_str().unwrap().to_owned())
    };
    assert_eq!(server.post(&join, json!({"name": "Bo", "seat": 2, "colour": "white"})).await.1["seat"], 2);
    assert_eq!(refusal(json!({"name": "Cy", "seat": 2})).await, (409, "seat_taken".into()));
    assert_eq!(refusal(json!({"name": "Cy", "seat": 4})).await, (400, "bad_request".into()));
    assert_eq!(refusal(json!({"name": "Cy", "colour": "white"})).await, (409, "colour_taken".into()));
    assert_eq!(server.post(&join, json!({"name": "Cy"})).await.1["seat"], 1);

    let ann = &mut table.players[0];
    assert_eq!(ann.refused(json!({"type": "start"})).await, "seats_empty");
    assert_eq!(ann.refused(json!({"type": "sit", "seat": 2})).await, "seat_taken");
    assert_eq!(ann.refused(json!({"type": "add_bot", "seat": 2, "level": "easy"})).await, "seat_taken");
    assert_eq!(ann.refused(json!({"type": "set_colour", "colour": "white"})).await, "colour_taken");
    ann.ok(json!({"type": "sit", "seat": 3})).await;
    ann.ok(json!({"type": "add_bot", "seat": 0, "level": "strong"})).await;
    ann.ok(json!({"type": "set_colour", "colour": "yellow"})).await;
    ann.ok(json!({"type": "set_name", "name": "Annie"})).await;
    assert_eq!(seats(ann, "name"), json!(["Maple", "Cy", "Bo", "Annie"]));
    assert_eq!(seats(ann, "colour"), json!(["red", "blue", "white", "yellow"]));
    assert_eq!(seats(ann, "connected"), json!([true, false, false, true]));
    assert_eq!((&ann.view["you"]["seat"], &ann.view["table"]["host"]), (&json!(3), &json!(3)));
    assert_eq!(refusal(json!({"name": "Di"})).await, (409, "table_full".into()));
}

#[tokio::test]
async fn only_the_host_arranges_the_table() {
    let server = Server::start().await;
    let mut table = server.lobby(3, json!({})).await;
    for command in [
        json!({"type": "add_bot", "seat": 3, "level": "easy"}),
        json!({"type": "remove", "seat": 0}),
        json!({"type": "move_player", "from": 0, "to": 1}),
        json!({"type": "shuffle_seats"}),
        json!({"type": "configure", "public": true}),
        json!({"type": "reissue", "seat": 0}),
        json!({"type": "make_host", "seat": 1}),
        json!({"type": "stand_in", "seat": 0, "on": true}),
        json!({"type": "answer_request", "request": 1, "accept": true}),
        json!({"type": "start"}),
        json!({"type": "to_lobby"}),
    ] {
        assert_eq!(table.players[1].refused(command).await, "host_only");
    }

    table.players[0].ok(json!({"type": "move_player", "from": 1, "to": 3})).await;
    table.players[1].until(|view| view["you"]["seat"] == 3).await;
    table.players[0].ok(json!({"type": "remove", "seat": 2})).await;
    assert_eq!(table.players[2].closed().await, Some(1008));
    assert_eq!(server.try_connect(&table.code, Some(&table.tokens[2])).await.err().unwrap()["code"], "bad_token");

    let host = &mut table.players[0];
    while host.view["you"]["seat"] == 0 {
        host.ok(json!({"type": "shuffle_seats"})).await;
    }
    let seat = host.view["you"]["seat"].clone();
    assert_eq!(
        (&host.view["table"]["seats"][seat.to_string()]["name"], &host.view["table"]["host"]),
        (&json!("P0"), &seat)
    );
    host.ok(json!({"type": "leave"})).await;
    assert_eq!(host.closed().await, Some(1008));
    table.players[1].until(|view| view["table"]["host"] == view["you"]["seat"]).await;
}

#[tokio::test]
async fn the_size_and_the_rules_change_only_in_the_lobby() {
    let server = Server::start().await;
    let mut table = server.lobby(2, json!({"seats": 6, "rules": {"teams": 3, "faces": "ten"}})).await;
    let host = &mut table.players[0];
    assert_eq!(host.view["table"]["rules"], json!({"teams": 3}));
    host.ok(json!({"type": "move_player", "from": 1, "to": 5})).await;
    host.ok(json!({"type": "configure", "seats": 4})).await;
    assert_eq!(seats(host, "name"), json!(["P0", "P1", null, null]));
    assert_eq!((&host.view["table"]["rules"], &host.view["table"]["score"]), (&json!({}), &json!([0, 0])));
    assert_eq!(host.refused(json!({"type": "configure", "rules": {"mercy": 1}})).await, "bad_rules");
    assert_eq!(host.refused(json!({"type": "configure", "turn_seconds": 1})).await, "bad_request");
    table.start().await;
    assert_eq!(table.players[0].refused(json!({"type": "configure", "rules": {}})).await, "lobby_only");

    let mut crowd = server.lobby(5, json!({"seats": 6})).await;
    assert_eq!(crowd.players[0].refused(json!({"type": "configure", "seats": 4})).await, "too_many_players");
}

#[tokio::test]
async fn only_public_tables_are_listed_open_and_live_apart_and_in_pages() {
    let server = Server::start().await;
    let codes =
        |list: &Value| list["tables"].as_array().unwrap().iter().map(|table| table["code"].clone()).collect::<Vec<_>>();
    server.lobby(1, json!({})).await;
    let mut live = server.game(1, json!({"public": true})).await;
    let mut open = Vec::new();
    for _ in 0..55 {
        open.push(
            server.post("/api/tables", json!({"seats": 6, "name": "Bo", "public": true})).await.1["code"].clone(),
        );
    }
    assert_eq!(codes(&server.get("/api/tables?status=playing").await.1), [json!(live.code)]);
    live.players[0].ok(json!({"type": "configure", "public": false})).await;

    let (_, first) = server.get("/api/tables").await;
    let (_, second) = server.get(&format!("/api/tables?after={}", first["next"].as_str().unwrap())).await;
    assert_eq!(
        (&first["tables"][0]["free"], &first["tables"][0]["host"], second.get("next")),
        (&json!(5), &json!("Bo"), None)
    );
    let mut listed = [codes(&first), codes(&second)].concat();
    listed.sort_by_key(Value::to_string);
    open.sort_by_key(Value::to_string);
    assert_eq!(listed, open);
}

#[tokio::test]
async fn a_ninth_socket_closes_a_seats_oldest() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    let mut tabs = Vec::new();
    for _ in 0..8 {
        tabs.push(server.connect(&table.code, &table.tokens[0]).await);
    }
    assert_eq!(table.players[0].closed().await, Some(4001));
    for tab in &mut tabs {
        tab.sync().await;
    }
}
