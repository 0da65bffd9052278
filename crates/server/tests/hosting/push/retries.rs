//! A message that waits for another try is dropped once its occasion has passed.

use tokio::sync::oneshot;

use super::*;
use crate::rig::Cluster;

/// Starts a game, and keeps the service's answer to P1's "your turn" for the test to give.
async fn turn_awaiting_an_answer(service: &mut PushService, server: &Http) -> (Seated, oneshot::Sender<u16>) {
    let mut table = game(service, server).await;
    let answer = service.answer_later();
    leave_p1_on_turn(&mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, it’s your turn");
    (table, answer)
}

/// Has the service refuse the message for now, and checks that the server gives it up instead of trying again.
async fn assert_not_retried(service: &mut PushService, answer: oneshot::Sender<u16>, server: &Http) {
    answer.send(503).ok();
    tokio::select! {
        title = service.next_title() => panic!("sent again: {title}"),
        () = until_counted(server, "stale", 1) => {}
    }
}

#[tokio::test]
async fn a_turn_that_has_been_played() {
    let (mut service, server) = start().await;
    let (mut table, answer) = turn_awaiting_an_answer(&mut service, &server).await;
    table.reconnect(&[&server]).await;
    table.play(1).await;
    assert_not_retried(&mut service, answer, &server).await;
}

#[tokio::test]
async fn a_turn_that_has_been_played_at_another_node() {
    let mut service = PushService::start().await;
    let mut cluster = Cluster::stopped(&[&flags(&service)[..], &["--idle-ms", "1"]].concat()).await;
    cluster.run().await;
    let [first, second] = &cluster.nodes;
    let (mut table, answer) = turn_awaiting_an_answer(&mut service, first).await;
    table.reconnect(&[second]).await;
    table.play(1).await;
    assert_not_retried(&mut service, answer, first).await;
}

#[tokio::test]
async fn a_turn_that_follows_a_move_which_has_been_taken_back() {
    let (mut service, server) = start().await;
    let (mut table, answer) = turn_awaiting_an_answer(&mut service, &server).await;
    table.reconnect(&[&server]).await;
    table.players[0].ok(json!({"type": "take_back"})).await;
    table.players[1].ok(json!({"type": "answer_take_back", "accept": true})).await;
    assert_not_retried(&mut service, answer, &server).await;
}

#[tokio::test]
async fn a_turn_in_a_game_that_has_been_ended() {
    let (mut service, server) = start().await;
    let (mut table, answer) = turn_awaiting_an_answer(&mut service, &server).await;
    table.reconnect(&[&server]).await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    assert_not_retried(&mut service, answer, &server).await;
}

#[tokio::test]
async fn a_turn_that_a_nudge_has_replaced() {
    let (mut service, server) = start().await;
    let (mut table, answer) = turn_awaiting_an_answer(&mut service, &server).await;
    nudge(&server, &mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, P0 is waiting for your move");
    assert_not_retried(&mut service, answer, &server).await;
}

#[tokio::test]
async fn a_turn_for_a_browser_that_has_unsubscribed() {
    let (mut service, server) = start().await;
    let (_table, answer) = turn_awaiting_an_answer(&mut service, &server).await;
    assert_eq!(server.post("/api/push/unsubscribe", service.subscription("phone", "")).await.0, 204);
    assert_not_retried(&mut service, answer, &server).await;
}

#[tokio::test]
async fn a_request_for_a_seat_once_it_has_been_answered() {
    for accept in [true, false] {
        let (mut service, server) = start().await;
        let mut table = server.game(1, json!({})).await;
        table.next_turn().await;
        service.subscribe(&server, &table.path(""), &table.tokens[0], "tablet", "en").await;
        table.players.clear();
        assert_eq!(service.next_title().await, "tablet: P0, it’s your turn");

        service.answer_with(&[503]);
        let answer = service.answer_later();
        let (_, asked) = server.post(&table.path("/requests"), json!({"name": "Cy", "seat": 1})).await;
        for _ in 0..2 {
            assert_eq!(service.next_title().await, "tablet: Cy is waiting to be let in");
        }
        table.reconnect(&[&server]).await;
        table.players[0].ok(json!({"type": "answer_request", "request": asked["request"], "accept": accept})).await;
        assert_not_retried(&mut service, answer, &server).await;
    }
}

#[tokio::test]
async fn a_request_at_a_circle_once_it_has_been_answered() {
    let (mut service, server) = start().await;
    let (_, ann) = server.post("/api/circles", json!({"title": "Sundays", "name": "Ann"})).await;
    let circle = format!("/api/circles/{}", ann["code"].as_str().unwrap());
    let (_, bo) = server.post(&format!("{circle}/members"), json!({"name": "Bo"})).await;
    service.subscribe(&server, &circle, bo["token"].as_str().unwrap(), "bo", "en").await;

    service.answer_with(&[503]);
    let answer = service.answer_later();
    assert_eq!(server.post(&format!("{circle}/claims"), json!({"member": ann["member"]})).await.0, 202);
    for _ in 0..2 {
        assert_eq!(service.next_title().await, "bo: Ann is waiting to be let in");
    }
    let ann = signed_in(&server, ann["token"].as_str().unwrap());
    let request = ann.get(&format!("{circle}/now")).await.1["requests"][0]["id"].take();
    let action = json!({"type": "answer_request", "request": request, "accept": true});
    assert_eq!(ann.post(&format!("{circle}/actions"), action).await.0, 204);
    assert_not_retried(&mut service, answer, &server).await;
}
