//! Rule sheets at a table, over real sockets.

use serde_json::{Value, json};

use crate::support::Server;

fn club() -> Value {
    json!({
        "name": "Thursday club", "decks": "each", "team_pegs": true, "hand": 4, "pegs_home": 3, "one_out": true,
        "cards": {"9": {"split": "opposite", "must_split": true}, "10": {"split": "any_colours"}, "JOKER": {"out": true}},
    })
}

#[tokio::test]
async fn a_change_of_sheet_reaches_everyone_whole_and_outlasts_a_crash() {
    let mut server = Server::start().await;
    let mut table = server.lobby(2, json!({"rules": club(), "public": true})).await;
    let listed = server.get("/api/tables").await.1["tables"][0].clone();
    assert_eq!((&listed["rules"]["cards"], &listed["sheet"]["cards"]), (&Value::Null, &club()["cards"]));

    let changed = json!({"home_entry": "wait", "cards": {"9": {"split": "any"}, "4": {"walk": [-4, 4]}}});
    table.players[0].ok(json!({"type": "configure", "rules": changed})).await;
    let refusal = table.players[0].ask(json!({"type": "configure", "rules": {"cards": {"7": {"swap": true}}}})).await;
    assert_eq!(
        (&refusal["reason"], &refusal["message"]),
        (&json!("bad_rules"), &json!("the 7 can't both swap and split"))
    );
    table.players[1].sync().await;
    let patched = table.players[1].view["table"].clone();
    server.restart().await;
    let loaded = server.watch(&table.code).await.view["table"].clone();
    assert_eq!((&patched["rules"], &loaded["rules"], &patched["powers"]), (&changed, &changed, &loaded["powers"]));
}

#[tokio::test]
async fn a_game_under_a_sheet_is_recorded_verified_and_reviewed() {
    let mut server = Server::start().await;
    let mut table = server.game(2, json!({"rules": club()})).await;
    table.play(20).await;
    server.restart().await;
    table.reconnect(&[&server]).await;
    table.finish().await;

    let mut record = server.get(&table.path("/games/1")).await.1;
    assert_eq!((&record["rules"]["cards"], record["deck"].as_array().unwrap().len()), (&club()["cards"], 4 * 54));
    let read = |record: &Value| pegs_record::read(record.to_string().as_bytes()).unwrap();
    assert_eq!(pegs_record::verify_record(&read(&record)), Ok(()));
    assert!(pegs_review::Reviewer::of(&read(&record)).unwrap().judge_next());
    record["rules"]["jokers"] = 3.into();
    assert!(pegs_record::verify_record(&read(&record)).unwrap_err().place.starts_with("deck"));
}

#[tokio::test]
async fn only_the_seat_on_turn_is_told_its_plays() {
    let server = Server::start().await;
    let mut table = server.game(4, json!({"rules": club()})).await;
    table.play(1).await;
    let seat = table.next_turn().await.unwrap();
    let (turn_id, you) =
        (table.players[seat].view["game"]["turn_id"].as_u64().unwrap(), table.players[seat].view["you"].clone());
    let card = &you["legal"][0]["card"];
    let ask = |turn_id: u64| json!({"type": "list_plays", "turn_id": turn_id, "card": card});
    assert_eq!(table.players[seat].ok(ask(turn_id)).await["legal"][0]["card"], *card);
    assert_eq!(table.players[seat].refused(ask(turn_id - 1)).await, "stale_turn");
    assert_eq!(table.players[(seat + 1) % 4].refused(ask(turn_id)).await, "not_your_turn");
    assert_eq!(server.watch(&table.code).await.refused(ask(turn_id)).await, "players_only");
}

#[tokio::test]
async fn a_sheet_is_read_out_with_its_fault_and_a_miswritten_one_is_refused() {
    let server = Server::start().await;
    let (status, reading) =
        server.post("/api/sheets", json!({"name": " Ours ", "cards": {"Q": {"must_split": true}}})).await;
    assert_eq!((status, &reading["rules"]["name"]), (200, &json!("Ours")));
    assert_eq!(reading["fault"], json!({"cause": "no_way_to_split", "rank": "Q"}));
    assert_eq!(reading["cards"]["Q"]["walk"], json!([10]));
    for wrong in [json!({"decks": 9}), json!({"name": 7}), json!({"name": "x".repeat(61)}), json!([])] {
        assert_eq!(server.post("/api/sheets", &wrong).await.0, 400, "{wrong}");
    }
}
