//! What one server does when its disk, a client or a table fails.

use rustix::process::{Resource, Rlimit, Signal, prlimit};
use serde_json::json;

use crate::{
    rig::{cause, is_connected, stored, tamper, timed},
    support::{Server, eventually},
};

/// To the server, a limit on the size of its files is a full disk that takes no root to arrange.
fn limit_files(server: &Server, bytes: Option<u64>) {
    prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: bytes, maximum: None }).unwrap();
}

#[tokio::test]
async fn with_the_disk_full_commands_are_unavailable_and_play_resumes_once_there_is_room() {
    let mut server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    table.play(3).await;
    let (seat, act) = table.next_act().await;
    let player = &mut table.players[seat];
    let seq = player.seq;

    // Less than the database has already, and room for the server's log.
    limit_files(&server, Some(32 * 1024));
    // More often than there are connections to lose.
    for _ in 0..10 {
        assert_eq!(player.refused(act.clone()).await, "unavailable");
    }
    assert_eq!(cause(&server.post("/api/tables", json!({"seats": 4, "name": "Cy"})).await), (503, "unavailable"));
    assert_eq!(server.get("/readyz").await.0, 503);
    assert_eq!(server.watch(&table.code).await.seq, seq);

    limit_files(&server, None);
    assert_eq!(timed("play resumes once the disk has room", player.insist(&act)).await["seq"], seq + 1);
    table.play(3).await;
    table.next_turn().await;
    assert!(server.log().contains("can't store moves") && server.log().contains("stores moves again"));
    server.restart().await;
    assert_eq!(stored(&server.connect(&table.code, &table.tokens[0]).await.view), stored(&table.players[0].view));
}

#[tokio::test]
async fn a_client_that_stops_reading_is_closed_and_its_table_goes_on() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    let mut stalled = server.watch(&table.code).await;
    let host = &mut table.players[0];
    host.until(|view| view["table"]["spectators"] == 1).await;
    while host.view["table"]["spectators"] == 1 {
        host.ok(json!({"type": "chat", "text": "🃏".repeat(300)})).await;
    }
    eventually("its socket was gone", async || (server.metric("pegs_sockets").await == 1.0).then_some(())).await;
    stalled.closed().await;
    assert!(stalled.seq < host.seq);
    assert_eq!(server.watch(&table.code).await.view["chat"], host.view["chat"]);
}

#[tokio::test]
async fn a_client_that_is_gone_before_its_snapshot_is_written_does_not_stay_connected() {
    let server = Server::start().await;
    let mut table = server.lobby(1, json!({})).await;
    let (_, joined) = server.post(&table.path("/join"), json!({"name": "Bo"})).await;
    // Stopped, the server finds the hello and the reset together, unless the signal is slow.
    for _ in 0..10 {
        let mut hasty = server.upgrade(&table.code).await.unwrap();
        server.signal(Signal::STOP);
        hasty.send(json!({"type": "hello", "token": joined["token"]})).await;
        hasty.socket.get_ref().set_zero_linger().unwrap();
        drop(hasty);
        server.signal(Signal::CONT);

        table.players[0].until(|view| is_connected(view, 1)).await;
        table.players[0].until(|view| !is_connected(view, 1)).await;
    }
}

#[tokio::test]
async fn a_damaged_table_is_logged_by_name_and_leaves_the_others_alone() {
    let mut server = Server::start().await;
    let mut sound = server.game(4, json!({})).await;
    let mut damaged = Vec::new();
    // Entry 5 is the deal, 6 the cut, and the rest are turns.
    for damage in [
        "UPDATE entries SET body = substr(body, 1, 40) WHERE seq = 7",
        "UPDATE entries SET body = replace(body, '\"v\":2', '\"v\":0') WHERE seq = 7",
        "UPDATE entries SET body = json_set(body, '$.change.deal.game.draw_pile', '') WHERE seq = 5",
        "UPDATE entries SET body = json_set(body, '$.change.turn.moves', json('[[39,\"S\",\"T99\",0]]')) WHERE seq = 7",
        "DELETE FROM entries WHERE seq = 7",
    ] {
        let mut table = server.game(4, json!({})).await;
        table.play(4).await;
        tamper(&server, &format!("{damage} AND code = '{}'", table.code)).await;
        damaged.push(table);
    }
    server.restart().await;

    for table in damaged {
        assert_eq!(cause(&server.get(&table.path("")).await), (503, "table_damaged"));
        assert!(server.log().lines().any(|line| line.contains("ERROR") && line.contains(&table.code)));
    }
    sound.reconnect(&[&server]).await;
    sound.play(3).await;
}
