//! A circle keeps a rule sheet, and its organisers can lock it.

use serde_json::json;

use crate::{family::short_rules, support::Server};

#[tokio::test]
async fn a_locked_sheet_is_changed_only_by_organisers_and_holds_at_the_circles_tables() {
    let server = Server::start().await;
    let [ann, bo] = server.family(["Ann", "Bo"]).await;
    let sheet = json!({"name": "Sundays", "cards": {"4": {"walk": [-4]}}});
    let mut table = server.seated(&[bo.sit().await]).await;
    let host = &mut table.players[0];
    assert_eq!(bo.post("/actions", json!({"type": "configure", "rules_locked": true})).await.0, 403);
    ann.act(json!({"type": "configure", "rules": sheet, "rules_locked": true})).await;

    host.until(|view| view["table"]["rules_locked"] == true && view["table"]["rules"] == sheet).await;
    assert_eq!(host.refused(json!({"type": "configure", "rules": {}})).await, "rules_locked");
    host.ok(json!({"type": "configure", "rules": {"teams": 4, "cards": sheet["cards"]}})).await;
    assert_eq!(host.view["table"]["rules"]["name"], "Sundays");
    for (path, body) in [("/actions", json!({"type": "configure", "rules": {}})), ("/tables", json!({"rules": {}}))] {
        assert_eq!(bo.post(path, body).await.1["error"]["reason"], "rules_locked");
    }
    let second = server.seated(&[ann.post("/tables", json!({"seats": 6})).await.1]).await.players.remove(0);
    assert_eq!((&second.view["table"]["rules"], &second.view["table"]["rules_locked"]), (&sheet, &json!(true)));

    ann.act(json!({"type": "undo", "change": ann.get("/changes").await["changes"][0]["id"]})).await;
    assert_eq!(ann.get("").await["settings"]["rules"], short_rules());
    host.until(|view| view["table"]["rules_locked"] == false).await;
    host.ok(json!({"type": "configure", "rules": {}})).await;
}

#[tokio::test]
async fn a_game_keeps_its_rules_and_the_next_lobby_or_deal_takes_the_locked_sheet() {
    let server = Server::start().await;
    let [ann, bo] = server.family(["Ann", "Bo"]).await;
    let mut table = server.seated(&[bo.sit().await]).await;
    table.start().await;
    let host = &mut table.players[0];
    for (hand, next) in [(3, "rematch"), (4, "to_lobby")] {
        let before = host.view["table"]["rules"].clone();
        ann.act(json!({"type": "configure", "rules": {"hand": hand}, "rules_locked": true})).await;
        host.ok(json!({"type": "agree_to_end"})).await;
        assert_eq!(host.view["table"]["rules"], before);
        host.ok(json!({"type": next})).await;
        assert_eq!(
            (&host.view["table"]["rules"], &host.view["table"]["rules_locked"]),
            (&json!({"hand": hand}), &json!(true))
        );
    }
    for (game, rules) in [(1, short_rules()), (2, json!({"hand": 3}))] {
        assert_eq!(server.get(&table.path(&format!("/games/{game}"))).await.1["rules"], rules);
    }
}

#[tokio::test]
async fn one_undo_takes_back_all_that_was_changed_in_one_sitting_at_the_sheet() {
    let server = Server::start().await;
    let [ann] = server.family(["Ann"]).await;
    // The family's short rules were set a moment ago, so they belong to the same sitting.
    for rules in [json!({"hand": 3}), json!({"hand": 3, "jokers": 0}), json!({"hand": 4, "jokers": 0})] {
        ann.act(json!({"type": "configure", "rules": rules})).await;
    }
    ann.act(json!({"type": "undo", "change": ann.get("/changes").await["changes"][0]["id"]})).await;
    assert_eq!(ann.get("").await["settings"]["rules"], json!({}));
}
