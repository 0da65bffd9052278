//! Live tables without a socket, a database or a real wait: tokio's clock is paused, and jumps when all is idle.

mod memory_store;
mod rig;

use std::{sync::Arc, time::Duration};

use serde_json::json;
use tokio::time::{Instant, sleep};

use self::rig::{BOT_DELAY, IDLE, Rig};

#[tokio::test(start_paused = true)]
async fn the_turn_timer_brings_in_a_stand_in_on_time_who_moves_after_the_bots_pause() {
    let rig = Rig::new().await;
    let mut game = rig.game().await;
    game.play(1).await;
    let (seat, turn_id) = (game.on_turn(), game.players[0].view["game"]["turn_id"].clone());
    let host = &mut game.players[0];
    host.ok(json!({"type": "configure", "turn_seconds": 120})).await;

    let began = Instant::now();
    host.until(|view| view["table"]["seats"][seat.to_string()]["stand_in"] == true).await;
    assert_eq!(began.elapsed().as_secs(), 120);
    host.until(|view| view["game"]["turn_id"] != turn_id).await;
    assert_eq!(began.elapsed().as_secs(), 120 + BOT_DELAY.as_secs());
}

#[tokio::test(start_paused = true)]
async fn a_table_leaves_memory_once_nobody_has_been_connected_for_a_while_and_comes_back_the_same() {
    let rig = Rig::new().await;
    let mut game = rig.game().await;
    game.play(5).await;
    let seen = game.players[0].stored();
    for player in game.players.drain(..) {
        player.disconnect().await;
    }

    // The player on turn is notified after five seconds, and only then has the table nothing left to do.
    sleep(Duration::from_secs(5) + IDLE - Duration::from_secs(1)).await;
    assert_eq!(rig.tables.len(), 1);
    sleep(Duration::from_secs(2)).await;
    assert_eq!(rig.tables.len(), 0);
    game.reconnect(&rig).await;
    assert_eq!(game.players[0].stored(), seen);
}

#[tokio::test(start_paused = true)]
async fn a_caller_whose_socket_closes_keeps_their_place_for_a_moment() {
    let rig = Rig::new().await;
    let mut game = rig.game().await;
    let mut caller = game.players.remove(1);
    caller.ok(json!({"type": "join_call", "key": "0123456789abcdef"})).await;
    game.players[0].until(|view| view["table"]["call"] == json!([1])).await;

    let began = Instant::now();
    caller.disconnect().await;
    game.players[0].until(|view| view["table"]["call"] == json!([])).await;
    assert_eq!(began.elapsed().as_secs(), 15);
}

#[tokio::test(start_paused = true)]
async fn a_tables_panic_is_logged_by_name_and_leaves_the_others_alone() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let logger = tracing_subscriber::fmt().with_writer(Arc::new(log.reopen().unwrap())).finish();
    let _logging = tracing::subscriber::set_default(logger);
    let rig = Rig::new().await;
    let (mut doomed, mut other) = (rig.game().await, rig.game().await);
    doomed.play(3).await;
    let seen = doomed.players[0].stored();

    doomed.players[0].submit(json!({"type": "chat", "text": memory_store::PANICS})).await;
    for player in &mut doomed.players {
        assert_eq!(player.closed().await, 1011);
    }
    other.play(3).await;
    let log = std::fs::read_to_string(log.path()).unwrap();
    assert!(log.lines().any(|line| line.contains("panicked") && line.contains(doomed.code.as_str())), "{log}");
    doomed.reconnect(&rig).await;
    assert_eq!(doomed.players[0].stored(), seen);
    doomed.play(3).await;
}
