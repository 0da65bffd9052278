//! One table, with its players at two nodes.

use serde_json::{Value, json};

use crate::{
    rig::{Cluster, chat, is_connected, run, stored, timed},
    support::signal,
};

#[tokio::test]
async fn a_game_across_two_nodes_is_one_game_and_each_bots_turn_is_played_once() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.lobby(2).await;
    table.players[0].ok(json!({"type": "configure", "rules": {"pegs_home": 3, "one_out": true}})).await;
    table.start().await;
    table.finish().await;

    let [first, second] = &cluster.nodes;
    let (_, record) = second.get(&table.path("/games/1")).await;
    assert_eq!(first.get(&table.path("/games/1")).await.1, record);
    pegs_record::verify(&serde_json::from_value(record).unwrap()).unwrap();

    let entries = cluster.entries(&table.code).await;
    let moves = entries.iter().filter(|it| it["change"].get("turn").or(it["change"].get("cut")).is_some()).count();
    assert_eq!(first.metric("pegs_moves_total").await + second.metric("pegs_moves_total").await, moves as f64);
    for (player, token) in table.players.iter().zip(&table.tokens) {
        let events = player.history.iter().filter_map(|message| message["events"].get(0));
        assert_eq!(
            events.filter(|event| ["cut", "play", "discard"].iter().any(|it| event["type"] == *it)).count(),
            moves
        );
        assert_eq!(stored(&player.view), stored(&first.connect(&table.code, token).await.view));
    }
}

#[tokio::test]
async fn one_turn_sent_to_two_nodes_at_once_gets_one_ok_and_one_error() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    for _ in 0..30 {
        let (seat, act) = table.next_act().await;
        let mut twin = cluster.nodes[1 - seat % 2].connect(&table.code, &table.tokens[seat]).await;
        let next = twin.seq + 1;
        let (one, other) = tokio::join!(table.players[seat].ask(act.clone()), twin.ask(act));
        let (won, lost) = if one["type"] == "ok" { (one, other) } else { (other, one) };
        assert_eq!((&won["seq"], &lost["code"]), (&json!(next), &json!("stale_turn")), "{won} {lost}");
    }
}

#[tokio::test]
async fn chat_presence_and_the_public_list_cross_nodes() {
    let cluster = Cluster::start(&[]).await;
    let [first, second] = &cluster.nodes;
    let mut table = cluster.lobby(2).await;
    let [ann, bo] = &mut table.players[..] else { unreachable!() };
    for round in 0..10 {
        tokio::join!(ann.ok(chat(&format!("Ann {round}"))), bo.ok(chat(&format!("Bo {round}"))));
    }
    first.connect(&table.code, &table.tokens[1]).await.ok(chat("Bo 9")).await;
    let seq = ann.ok(json!({"type": "configure", "public": true})).await["seq"].as_u64().unwrap();
    timed("a change reaches the other node by NATS", bo.reach(seq)).await;
    assert_eq!((bo.view["chat"].as_object().unwrap().len(), &bo.view["chat"]), (20, &ann.view["chat"]));

    assert_eq!(second.post(&table.path("/join"), json!({"name": "Cy"})).await.1["seat"], 2);
    for node in [first, second] {
        let (_, list) = node.get("/api/tables").await;
        assert_eq!((&list["tables"][0]["code"], &list["tables"][0]["free"]), (&json!(table.code), &json!(1)));
    }

    let spectators = (first.watch(&table.code).await, second.watch(&table.code).await);
    table.until_all(|view| view["table"]["spectators"] == 2).await;
    drop((spectators, table.players.pop()));
    table.until_all(|view| view["table"]["spectators"] == 0 && !is_connected(view, 1)).await;
}

#[tokio::test]
async fn a_revoked_token_and_a_deleted_table_are_dead_at_every_node_even_without_nats() {
    let mut cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    cluster.nats.kill();
    let second = &cluster.nodes[1];

    let renewed = table.players[0].ok(json!({"type": "reissue", "seat": 1})).await;
    assert_eq!(second.try_connect(&table.code, Some(&table.tokens[1])).await.err().unwrap()["code"], "bad_token");
    assert_eq!(table.players[1].closed().await, Some(1008));
    assert_eq!(second.connect(&table.code, renewed["token"].as_str().unwrap()).await.view["you"]["seat"], 1);

    table.players[0].ok(json!({"type": "remove", "seat": 3})).await;
    let id = table.players[3].submit(chat("still here")).await;
    assert!(table.players[3].answer(id).await.is_none_or(|answer| answer["code"] == "bad_token"));

    let mut spectator = second.watch(&table.code).await;
    run(second.folder.path(), &["tables", "delete", &table.code, "--database", &cluster.postgres.url()]).await.unwrap();
    assert_eq!((table.players[0].closed().await, spectator.closed().await), (Some(1008), Some(1008)));
    assert_eq!(second.get(&table.path("")).await.0, 404);
}

#[tokio::test]
async fn a_timer_fires_once_and_a_host_is_succeeded_once_and_only_when_gone_from_every_node() {
    let cluster = Cluster::start(&["--host-grace-ms", "3000"]).await;
    let notices = |entries: &[Value], kind: &str| entries.iter().filter(|it| it["notice"]["kind"] == kind).count();
    let mut table = cluster.game(4).await;
    let (seat, _) = table.next_act().await;
    table.players[0].ok(json!({"type": "configure", "turn_seconds": 5})).await;
    table.until_all(|view| view["table"]["seats"][seat.to_string()]["stand_in"] == true).await;
    table.players[0].ok(json!({"type": "configure", "turn_seconds": 0})).await;
    let entries = cluster.entries(&table.code).await;
    assert_eq!((notices(&entries, "timed_out"), notices(&entries, "deputy")), (1, 0));

    table.players.remove(0);
    table.until_all(|view| view["table"]["host"] != 0).await;
    assert_eq!(notices(&cluster.entries(&table.code).await, "deputy"), 1);
}

#[tokio::test]
async fn a_call_crosses_nodes_and_a_removal_at_one_ends_it_at_the_other() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.lobby(4).await;
    let mut phone = cluster.nodes[0].connect(&table.code, &table.tokens[3]).await;
    let [ann, bo, _, tablet] = &mut table.players[..] else { unreachable!() };
    let ann_id = ann.join_call("ann", None).await["you"].clone();
    bo.until_in_call(&[0]).await;
    let bo_id = bo.join_call("bo", None).await["you"].clone();
    bo.ok(signal(&ann_id, "offer")).await;
    assert_eq!(ann.next_of(&["signal"]).await, json!({"type": "signal", "from": bo_id, "data": "offer"}));
    ann.ok(signal(&bo_id, "answer")).await;
    assert_eq!(bo.next_of(&["signal"]).await["data"], "answer");

    tablet.join_call("tablet", Some(1)).await;
    phone.join_call("phone", Some(2)).await;
    tablet.next_of(&["call_ended"]).await;

    ann.ok(json!({"type": "remove", "seat": 1})).await;
    assert_eq!(ann.refused(signal(&bo_id, "too late")).await, "not_in_call");
    assert_eq!(bo.closed().await, Some(1008));
    tablet.until_in_call(&[0, 3]).await;
    assert!(tablet.history.iter().all(|message| message["type"] != "signal"));
}
