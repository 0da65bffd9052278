//! Who is told what, and when.

use serde_json::json;

use super::*;
use crate::rig::{Cluster, Postgres};

#[tokio::test]
async fn the_bots_play_on_after_everyone_has_left_and_the_next_person_is_told_in_their_language() {
    let mut service = PushService::start().await;
    let server = Server::with(&[&flags(&service)[..], &["--bot-delay-ms", "200", "--idle-ms", "1"]].concat()).await;
    let mut table = server.game(1, json!({})).await;
    table.play(1).await;
    table.next_turn().await;
    service.subscribe(&server, &table.path(""), &table.tokens[0], "phone", "az").await;
    let mut player = table.players.remove(0);
    let (act, turn_id) = (player.act(), player.view["game"]["turn_id"].as_u64().unwrap());
    player.ok(act).await;
    drop(player);

    let message = json!({"title": "P0, növbə sizindir", "language": "az", "path": format!("/t/{}?seat=0", table.code)});
    assert_eq!(service.next().await, ("phone".into(), message));
    assert_eq!(server.watch(&table.code).await.view["game"]["turn_id"], turn_id + 4);
}

#[tokio::test]
async fn a_round_that_a_crash_cut_short_is_played_on_and_told_with_nobody_connected() {
    let postgres = Postgres::start().await;
    for database in ["sqlite:pegs.db", &postgres.url()] {
        let mut service = PushService::start().await;
        let mut server = Server::with(&[&flags(&service)[..], &["--database", database]].concat()).await;
        restart_with_bot_delay(&mut server, "0").await;
        let mut table = server.game(1, json!({})).await;
        table.play(1).await;
        table.next_turn().await;

        restart_with_bot_delay(&mut server, "600000").await;
        let mut player = server.connect(&table.code, &table.tokens[0]).await;
        let (act, turn_id) = (player.act(), player.view["game"]["turn_id"].as_u64().unwrap());
        player.ok(act).await;
        service.subscribe(&server, &table.path(""), &table.tokens[0], "phone", "en").await;

        restart_with_bot_delay(&mut server, "0").await;
        assert_eq!(service.next_title().await, "phone: P0, it’s your turn");
        assert_eq!(server.watch(&table.code).await.view["game"]["turn_id"], turn_id + 4);
    }
}

async fn restart_with_bot_delay(server: &mut Server, milliseconds: &str) {
    server.env = vec![("PEGS_BOT_DELAY_MS".into(), milliseconds.into())];
    server.restart().await;
}

#[tokio::test]
async fn a_turn_is_told_once_and_nudged_once_even_across_a_restart_and_never_to_someone_looking() {
    let (mut service, mut server) = start().await;
    let mut table = game(&mut service, &server).await;
    table.play(4).await;
    table.next_turn().await;
    assert_eq!(signed_in(&server, &table.tokens[0]).post(&table.path("/nudge"), "{}").await.0, 403);
    leave_p1_on_turn(&mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, it’s your turn");

    server.restart().await;
    table.players[0] = server.connect(&table.code, &table.tokens[0]).await;
    for _ in 0..2 {
        assert_eq!(nudge(&server, &mut table).await, json!({"subscribed": true, "sent": true}));
    }
    assert_eq!(service.next_title().await, "phone: P1, P0 is waiting for your move");
    assert_eq!(signed_in(&server, "stranger").post(&table.path("/nudge"), "{}").await.0, 403);

    table.reconnect(&[&server]).await;
    table.play(1).await;
    table.next_turn().await;
    leave_p1_on_turn(&mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, it’s your turn");
}

#[tokio::test]
async fn two_nodes_share_one_key_and_tell_a_turn_once() {
    let mut service = PushService::start().await;
    let cluster = Cluster::start(&flags(&service)).await;
    let [first, second] = &cluster.nodes;
    let keys = tokio::join!(first.get("/api/push"), second.get("/api/push"));
    assert_eq!(keys.0, keys.1);
    let mut table = cluster.game(2).await;
    service.subscribe(second, &table.path(""), &table.tokens[1], "phone", "en").await;
    while table.next_turn().await != Some(0) {
        table.play(1).await;
    }
    leave_p1_on_turn(&mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, it’s your turn");
    nudge(first, &mut table).await;
    assert_eq!(service.next_title().await, "phone: P1, P0 is waiting for your move");
}

#[tokio::test]
async fn a_host_whose_page_is_closed_hears_that_someone_waits() {
    let (mut service, server) = start().await;
    let mut table = server.lobby(1, json!({})).await;
    service.subscribe(&server, &table.path(""), &table.tokens[0], "tablet", "en").await;
    table.players.clear();
    assert_eq!(server.post(&table.path("/requests"), json!({"name": "Cy", "seat": 0})).await.0, 202);
    assert_eq!(service.next_title().await, "tablet: Cy is waiting to be let in");
}

#[tokio::test]
async fn a_circle_tells_the_members_who_are_not_here_and_forgets_one_who_leaves() {
    let (mut service, server) = start().await;
    let (_, ann) = server.post("/api/circles", json!({"title": "Sundays", "name": "Ann"})).await;
    let code = ann["code"].as_str().unwrap().to_owned();
    let circle = format!("/api/circles/{code}");
    let mut members = vec![ann];
    for name in ["Bo", "Cy"] {
        members.push(server.post(&format!("{circle}/members"), json!({"name": name})).await.1);
    }
    let token = |member: usize| members[member]["token"].as_str().unwrap();
    for (member, browser) in ["ann", "bo", "cy"].into_iter().enumerate() {
        service.subscribe(&server, &circle, token(member), browser, "en").await;
    }
    assert_eq!(signed_in(&server, token(1)).get(&format!("{circle}/now")).await.0, 200);

    assert_eq!(signed_in(&server, token(0)).post(&format!("{circle}/sit"), "{}").await.0, 200);
    let message = json!({"title": "Ann has opened a table", "language": "en", "path": format!("/c/{code}")});
    assert_eq!(service.next().await, ("cy".into(), message));
    assert_eq!(server.post(&format!("{circle}/claims"), json!({"member": members[0]["member"]})).await.0, 202);
    assert_eq!(service.next_title().await, "cy: Ann is waiting to be let in");
    let actions = format!("{circle}/actions");
    let confirm = json!({"type": "confirm_member", "member": members[1]["member"], "accept": true});
    signed_in(&server, token(0)).post(&actions, confirm).await;
    let request = signed_in(&server, token(1)).get(&format!("{circle}/now")).await.1["requests"][0]["id"].take();
    signed_in(&server, token(1))
        .post(&actions, json!({"type": "answer_request", "request": request, "accept": true}))
        .await;
    assert_eq!(service.next_title().await, "ann: Ann, a new device has been let in as you");

    let leave = json!({"type": "remove", "member": members[2]["member"]});
    assert_eq!(signed_in(&server, token(2)).post(&format!("{circle}/actions"), leave).await.0, 204);
    delivery::until_stored(&server, 2).await;
    let deleted = signed_in(&server, token(0)).request(reqwest::Method::DELETE, &circle).send().await.unwrap();
    assert_eq!(deleted.status(), 204);
    crate::rig::run(server.folder.path(), &["circles", "delete", &code]).await.unwrap();
    delivery::until_stored(&server, 0).await;
}

#[tokio::test]
async fn a_members_phone_is_told_of_turns_at_each_table_that_they_sat_down_at_from_the_tablet() {
    let (mut service, server) = start().await;
    let (_, made) = server.post("/api/circles", json!({"title": "Sundays", "name": "Ann"})).await;
    let (circle, token) = (made["code"].as_str().unwrap(), made["token"].as_str().unwrap());
    let place = format!("/api/circles/{circle}");
    let (_, link) = signed_in(&server, token).post(&format!("{place}/links"), "{}").await;
    let (_, phone) = signed_in(&server, link["pass"].as_str().unwrap()).post(&format!("{place}/devices"), "{}").await;
    service.subscribe(&server, &place, phone["token"].as_str().unwrap(), "phone", "en").await;
    // The second table's turn has a lower id than the first's.
    for turns in [12, 1] {
        let (_, seat) = signed_in(&server, token).post(&format!("{place}/tables"), "{}").await;
        let [code, token] = ["code", "token"].map(|field| seat[field].as_str().unwrap().to_owned());
        let mut table = Seated { players: vec![server.connect(&code, &token).await], code, tokens: vec![token] };
        table.start().await;
        table.play(turns).await;
        table.next_turn().await;
        table.players.clear();
        let path = format!("/c/{circle}?table={}", table.code);
        assert_eq!(service.next().await.1, json!({"title": "Ann, it’s your turn", "language": "en", "path": path}));
    }
}
