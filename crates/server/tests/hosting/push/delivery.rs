//! Subscriptions, and push services that fail.

use serde_json::json;
use sqlx::{Connection, SqliteConnection};

use super::*;
use crate::{rig::Postgres, support::pegs};

pub async fn until_stored(server: &Server, subscriptions: i64) {
    let url = format!("sqlite:{}?mode=ro", server.folder.path().join("pegs.db").display());
    let mut database = SqliteConnection::connect(&url).await.unwrap();
    eventually("so many subscriptions", async || {
        let count = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM subscriptions").fetch_one(&mut database).await;
        (count.unwrap() == subscriptions).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_busy_service_is_tried_again_and_a_subscription_that_is_gone_is_dropped() {
    let (mut service, server) = start().await;
    let mut table = game(&mut service, &server).await;
    service.answer_with(&[503, 410]);
    leave_p1_on_turn(&mut table).await;
    assert_eq!(service.next().await, service.next().await);
    until_counted(&server, "gone", 1).await;
    assert_eq!(nudge(&server, &mut table).await, json!({"subscribed": false, "sent": false}));
}

#[tokio::test]
async fn a_redirect_is_not_followed_and_a_silent_service_holds_up_no_move() {
    let (mut service, server) = start().await;
    let mut table = game(&mut service, &server).await;
    service.answer_with(&[307]);
    let _never_answered = service.answer_later();
    leave_p1_on_turn(&mut table).await;
    service.next().await;
    until_counted(&server, "failed", 1).await;
    assert!(!server.log().contains("/phone"), "the log holds an endpoint");

    assert_eq!(nudge(&server, &mut table).await, json!({"subscribed": true, "sent": false}));
    assert_eq!(service.next_title().await, "phone: P1, P0 is waiting for your move");
    table.reconnect(&[&server]).await;
    table.play(1).await;
    table.next_turn().await;
    leave_p1_on_turn(&mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, it’s your turn");
}

#[tokio::test]
async fn a_nudge_is_called_sent_only_once_the_service_has_accepted_it() {
    let (mut service, server) = start().await;
    let mut table = game(&mut service, &server).await;
    leave_p1_on_turn(&mut table).await;
    service.next().await;

    service.answer_with(&[503]);
    let second_try = service.answer_later();
    for _ in 0..2 {
        assert_eq!(nudge(&server, &mut table).await, json!({"subscribed": true, "sent": false}));
    }
    second_try.send(201).ok();
    until_counted(&server, "sent", 2).await;
    assert_eq!(nudge(&server, &mut table).await, json!({"subscribed": true, "sent": true}));
}

#[tokio::test]
async fn a_bad_subscription_is_refused_by_name_and_so_is_any_when_push_is_off() {
    let (service, server) = start().await;
    let table = server.lobby(1, json!({})).await;
    let (path, good) = (table.path("/subscriptions"), service.subscription("phone", "en"));
    for (fault, named) in [
        (json!({"endpoint": "https://push.invalid/a"}), "endpoint"),
        (json!({"keys": {"p256dh": "AAAA"}}), "p256dh"),
        (json!({"keys": {"auth": "AAAA"}}), "auth"),
        (json!({"language": "a".repeat(99)}), "language"),
    ] {
        let mut body = good.clone();
        json_patch::merge(&mut body, &fault);
        let (status, answer) = signed_in(&server, &table.tokens[0]).post(&path, body).await;
        assert!(status == 400 && answer["error"]["message"].as_str().unwrap().contains(named), "{answer}");
    }
    assert_eq!(signed_in(&server, "stranger").post(&path, &good).await.0, 401);

    let off = Server::with(&["--no-push", "--push-host", &service.origin]).await;
    let table = off.lobby(1, json!({})).await;
    assert_eq!(off.get("/api/push").await, (200, json!({})));
    assert_eq!(signed_in(&off, &table.tokens[0]).post(&table.path("/subscriptions"), good).await.0, 403);
}

#[tokio::test]
async fn subscriptions_are_bounded_and_go_with_their_browser_their_member_and_their_table() {
    let (mut service, server) = start().await;
    let mut table = server.lobby(2, json!({})).await;
    for (player, browser) in
        [(0, "a"), (0, "a"), (0, "b")].into_iter().chain(["1", "2", "3", "4", "5", "6"].map(|it| (1, it)))
    {
        service.subscribe(&server, &table.path(""), &table.tokens[player], browser, "en").await;
    }
    until_stored(&server, 2 + 5).await;
    assert_eq!(server.post("/api/push/unsubscribe", service.subscription("a", "")).await.0, 204);
    until_stored(&server, 1 + 5).await;
    table.players[1].ok(json!({"type": "leave"})).await;
    until_stored(&server, 1).await;
    assert!(
        pegs(server.folder.path()).args(["tables", "delete", &table.code]).output().await.unwrap().status.success()
    );
    until_stored(&server, 0).await;
}

#[tokio::test]
async fn a_copy_to_postgresql_keeps_the_key_the_subscriptions_and_what_was_sent() {
    let ((mut service, mut old), postgres) = tokio::join!(start(), Postgres::start());
    let mut table = game(&mut service, &old).await;
    leave_p1_on_turn(&mut table).await;
    service.next().await;
    old.kill().await;
    let url = postgres.url();
    let copied = pegs(old.folder.path()).args(["copy", "--to", &url]).output().await.unwrap();
    assert!(copied.status.success(), "{copied:?}");

    let new = Server::with(&[&flags(&service)[..], &["--database", &url]].concat()).await;
    table.players[0] = new.connect(&table.code, &table.tokens[0]).await;
    nudge(&new, &mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, P0 is waiting for your move");
}
