//! Nothing that anyone saw is lost.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::support::{Server, eventually};

/// The part of a view that is stored.
fn stored(view: &Value) -> Value {
    json!([view["game"], view["you"], view["log"], view["chat"], view["table"]["score"]])
}

#[tokio::test]
async fn sigkill_with_a_move_in_flight_loses_and_doubles_nothing() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    let mut accepted = 0;
    for round in 0..30 {
        table.play(2).await;
        let seat = table.next_turn().await.unwrap();
        let before: Vec<_> = table.players.iter().map(|player| stored(&player.view)).collect();
        let (seq, act) = (table.players[seat].seq, table.players[seat].act());

        let id = table.players[seat].submit(act.clone()).await;
        // The pause only spreads the kills over the move's way; every third waits for its end.
        match round % 3 {
            0 => drop(table.players[seat].answer(id).await),
            _ => std::thread::sleep(std::time::Duration::from_micros(rng.random_range(0..1500))),
        }
        server.restart().await;
        let mut seen = Vec::new();
        for player in &mut table.players {
            player.closed().await;
            seen.push((player.seq, stored(&player.view)));
        }

        table.reconnect(&[&server]).await;
        for ((player, (seen_seq, seen)), before) in table.players.iter().zip(seen).zip(before) {
            assert!((seen_seq..=seq + 1).contains(&player.seq));
            if player.seq == seen_seq {
                assert_eq!(stored(&player.view), seen);
            }
            assert_eq!(stored(&player.view) == before, player.seq == seq);
        }
        let player = &mut table.players[seat];
        if player.seq == seq {
            player.ok(act).await;
        } else {
            assert_eq!(player.refused(act).await, "stale_turn");
        }
        accepted += 3;
    }
    table.next_turn().await;
    assert_eq!(table.players[0].view["game"]["turn_id"], 1 + accepted);
    table.finish().await;
}

#[tokio::test]
async fn an_idle_table_leaves_memory_and_comes_back_the_same() {
    let server = Server::with(&["--unlimited", "--bot-delay-ms", "0", "--idle-ms", "50"]).await;
    let mut table = server.game(1, json!({})).await;
    table.play(20).await;
    table.players[0].ok(json!({"type": "chat", "text": "back soon"})).await;
    table.next_turn().await;
    let view = table.players.pop().unwrap().view;
    eventually("the table left memory", async || (server.metric("pegs_tables").await == 0.0).then_some(())).await;
    assert_eq!(server.metric("pegs_sockets").await, 0.0);
    assert_eq!(server.connect(&table.code, &table.tokens[0]).await.view, view);
}

#[tokio::test]
async fn the_database_holds_no_token() {
    let mut server = Server::start().await;
    let table = server.game(2, json!({"name": "Findable"})).await;
    server.signal(rustix::process::Signal::INT);
    let (code, tokens) = (table.code, table.tokens);
    assert!(server.exited().await.success());
    let file = std::fs::read(server.folder.path().join("pegs.db")).unwrap();
    let file = String::from_utf8_lossy(&file);
    assert!(file.contains(&code) && file.contains("Findable"));
    assert!(tokens.iter().all(|token| !file.contains(token)));
}
