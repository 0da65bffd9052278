//! What a cluster does when a node, NATS or PostgreSQL fails.

use rustix::process::Signal;
use serde_json::json;

use crate::{
    rig::{Cluster, Loss, cause, chat, is_connected, is_unknown, stored, timed},
    support::{Seated, eventually},
};

#[tokio::test]
async fn a_killed_nodes_players_go_on_at_another_and_its_presence_does_not_linger() {
    let mut cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    let _spectator = cluster.nodes[1].watch(&table.code).await;
    table.until_all(|view| view["table"]["spectators"] == 1).await;
    while table.next_turn().await != Some(1) {
        table.play(1).await;
    }
    let seen = stored(&table.players[1].view);

    cluster.nodes[1].kill().await;
    let [host, player, ..] = &mut table.players[..] else { unreachable!() };
    let goes_on = timed("a killed node's player has moved at another", async {
        *player = cluster.nodes[0].connect(&table.code, &table.tokens[1]).await;
        assert_eq!(stored(&player.view), seen);
        player.ok(player.act()).await;
    });
    let forgotten = host.until(|view| !is_connected(view, 3) && view["table"]["spectators"] == 0 && !is_unknown(view));
    tokio::join!(goes_on, timed("a killed node's presence is gone", forgotten));
    assert!(is_connected(&host.view, 1));
}

#[tokio::test]
async fn a_rolling_upgrade_fails_readiness_closes_sockets_with_1012_and_loses_nothing() {
    let mut cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    for (old, other) in [(0, 1), (1, 0)] {
        table.reconnect(&[&cluster.nodes[old]]).await;
        // A socket that says nothing keeps the node from ending before we have asked it.
        let silent = cluster.nodes[old].upgrade(&table.code).await;
        let (seat, act) = table.next_act().await;
        let next = table.players[seat].seq + 1;
        let id = table.players[seat].submit(act.clone()).await;

        cluster.nodes[old].signal(Signal::TERM);
        let player = &mut table.players[(seat + 1) % 4];
        assert_eq!(player.closed().await, Some(1012));
        assert_eq!(cause(&cluster.nodes[old].get("/readyz").await), (503, "unavailable"));
        let was_accepted = table.players[seat].answer(id).await.is_some();
        drop((silent, std::mem::take(&mut table.players)));
        assert!(cluster.nodes[old].exited().await.success());

        table.reconnect(&[&cluster.nodes[other]]).await;
        let again = table.players[seat].ask(act).await;
        assert!(again["code"] == "stale_turn" || again["type"] == "ok" && !was_accepted, "{again}");
        assert_eq!(table.players[seat].seq, next);
        assert!(!is_unknown(&table.players[seat].view));
        cluster.nodes[old].run().await;
    }
}

/// Plays a round in which every move crosses to the other node.
async fn play_by_polling(table: &mut Seated) {
    for _ in 0..4 {
        let (seat, act) = table.next_act().await;
        let seq = table.players[seat].ok(act).await["seq"].as_u64().unwrap();
        timed("a move reaches the other node by polling", table.players[(seat + 1) % 4].reach(seq)).await;
    }
}

#[tokio::test]
async fn without_nats_games_go_on_and_nodes_start_and_they_rejoin_when_it_returns() {
    let mut cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    cluster.nats.kill();
    play_by_polling(&mut table).await;
    table.until_all(is_unknown).await;

    cluster.nodes[1].restart().await;
    table.reconnect(&[&cluster.nodes[0], &cluster.nodes[1]]).await;
    table.play(2).await;
    table.players.pop();

    cluster.nats.run().await;
    let right = table.until_all(|view| !is_unknown(view) && (0..4).all(|seat| is_connected(view, seat) == (seat < 3)));
    timed("presence is right again after NATS returns", right).await;
}

#[tokio::test]
async fn a_node_cut_off_from_nats_takes_nobody_for_gone() {
    let cluster = Cluster::start(&["--host-grace-ms", "1500"]).await;
    let mut table = cluster.game(4).await;
    cluster.second_to_nats.cut();
    table.until_all(is_unknown).await;

    // A table made meanwhile, whose host the second node has never heard of.
    let mut unheard = cluster.nodes[0].lobby(2, json!({})).await;
    let mut guest = cluster.nodes[1].connect(&unheard.code, &unheard.tokens[1]).await;
    assert!(is_unknown(&guest.view) && !is_connected(&guest.view, 0));
    // Four polls outlast the host's grace.
    play_by_polling(&mut table).await;

    cluster.second_to_nats.mend();
    guest.until(|view| !is_unknown(view) && is_connected(view, 0)).await;
    let seq = unheard.players[0].ok(json!({"type": "configure", "hints": false})).await["seq"].clone();
    assert_eq!(seq, 3, "nothing else was stored");
}

#[tokio::test]
async fn while_postgres_is_away_commands_are_unavailable_and_then_play_resumes() {
    let mut cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    let (seat, act) = table.next_act().await;
    let player = &mut table.players[seat];
    let seq = player.seq;

    cluster.postgres.crash();
    let node = &cluster.nodes[seat % 2];
    assert_eq!(timed("a command is refused without PostgreSQL", player.refused(act.clone())).await, "unavailable");
    let (said, ready, created) = tokio::join!(
        player.refused(chat("anyone there?")),
        node.get("/readyz"),
        node.post("/api/tables", json!({"seats": 4, "name": "Cy"})),
    );
    assert_eq!((said.as_str(), ready.0, cause(&created)), ("unavailable", 503, (503, "unavailable")));
    assert_eq!(node.get("/healthz").await.0, 200);

    cluster.postgres.run().await;
    assert_eq!(timed("play resumes after PostgreSQL returns", player.insist(&act)).await["seq"], seq + 1);
    assert_eq!(player.insist(&chat("anyone there?")).await["seq"], seq + 2);
    for node in &cluster.nodes {
        eventually("the node was ready", async || (node.get("/readyz").await.0 == 200).then_some(())).await;
    }
    table.play(4).await;
}

#[tokio::test]
async fn a_commit_whose_answer_is_lost_is_unavailable_then_shown_and_never_doubled() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    table.reconnect(&[&cluster.nodes[1]]).await;
    let mut far = cluster.nodes[0].watch(&table.code).await;
    let (seat, act) = table.next_act().await;
    let player = &mut table.players[seat];

    // A new name also changes the table's row, which takes another statement than a move or a chat line.
    let rename = json!({"type": "set_name", "name": "Cy"});
    for (command, loss) in [(act, Loss::HangUp), (chat("once"), Loss::Silence), (rename, Loss::HangUp)] {
        let next = player.seq + 1;
        cluster.second_to_postgres.lose_next_commit_answer(loss);
        assert_eq!(player.refused(command.clone()).await, "unavailable");
        timed("a commit whose answer was lost is shown", player.reach(next)).await;
        far.reach(next).await;

        let again = player.ask(command.clone()).await;
        assert!(
            if command["type"] == "act" { again["code"] == "stale_turn" } else { again["type"] == "ok" },
            "{again}"
        );
        assert_eq!(cluster.entries(&table.code).await.len() as u64, next);
    }
    table.play(4).await;
}

#[tokio::test]
async fn a_node_that_alone_has_lost_postgres_sends_its_players_to_the_others() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(2).await;
    cluster.second_to_postgres.cut();
    assert_eq!(timed("a node without PostgreSQL lets its players go", table.players[1].closed()).await, Some(1012));
    assert_eq!(cluster.nodes[1].get("/readyz").await.0, 503);
    table.players[1] = cluster.nodes[0].connect(&table.code, &table.tokens[1]).await;
    table.play(2).await;
}

#[tokio::test]
async fn a_frozen_node_is_taken_for_dead_and_wakes_without_doubling_a_move() {
    let cluster = Cluster::start(&[]).await;
    let mut table = cluster.game(4).await;
    let (seat, act) = table.next_act().await;
    let mut frozen = cluster.nodes[1].connect(&table.code, &table.tokens[seat]).await;
    cluster.nodes[1].signal(Signal::STOP);
    table.players[0].until(|view| !is_connected(view, 1) && !is_unknown(view)).await;
    let id = frozen.submit(act).await;
    table.reconnect(&[&cluster.nodes[0]]).await;
    table.play(3).await;
    table.next_turn().await;

    cluster.nodes[1].signal(Signal::CONT);
    let refusal = frozen.answer(id).await.unwrap();
    assert!(refusal["code"] == "stale_turn" || refusal["code"] == "unavailable", "{refusal}");
    frozen.reach(table.players[seat].seq).await;
    assert_eq!(stored(&frozen.view), stored(&table.players[seat].view));
}
