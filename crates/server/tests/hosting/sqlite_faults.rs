//! One server on SQLite: its files taken away, its readiness, and deleting under load.

use std::{fs, path::Path};

use futures_util::future::join_all;
use serde_json::json;
use sqlx::{Connection, SqliteConnection, migrate::Migrator};

use crate::{
    rig::{chat, run, stored, tamper, timed},
    support::{Seated, Server, eventually},
};

const FILES: [&str; 3] = ["pegs.db", "pegs.db-wal", "pegs.db-shm"];

/// Makes every commit hold the lock for some milliseconds, as a slow disk does.
const SLOW_COMMITS: &str = "CREATE TRIGGER slow AFTER INSERT ON entries BEGIN
    SELECT count(*) FROM (WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT i FROM n);
END";

fn size(server: &Server, name: &str) -> u64 {
    fs::metadata(server.folder.path().join(name)).unwrap().len()
}

fn is_in_files(server: &Server, text: &str) -> bool {
    let read = |name| fs::read(server.folder.path().join(name)).unwrap_or_default();
    FILES.iter().any(|name| String::from_utf8_lossy(&read(name)).contains(text))
}

/// Runs `work` while three tables store changes as fast as they can, each of which must be accepted.
async fn under_load<T>(server: &Server, work: impl Future<Output = T>) -> T {
    let tables = join_all((0..3).map(|_| server.lobby(1, json!({})))).await;
    let keep_busy = async |mut table: Seated| {
        for on in [false, true].into_iter().cycle() {
            table.players[0].ok(json!({"type": "configure", "hints": on})).await;
        }
    };
    tokio::select! {
        done = work => done,
        _ = join_all(tables.into_iter().map(keep_busy)) => unreachable!(),
    }
}

/// A lobby with this many copies of a long line of chat.
async fn large_table(server: &Server, text: &str, lines: usize) -> Seated {
    let mut table = server.lobby(1, json!({"public": true})).await;
    table.players[0].ok(json!({"type": "chat", "text": format!("{text} {}", "🃏".repeat(250))})).await;
    let repeat = format!(
        "PRAGMA secure_delete = on;
         WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < {lines})
         INSERT INTO entries (previous, code, seq, body)
         SELECT id + n - 1, code, seq + n, body FROM entries, more WHERE code = '{}' AND seq = 2",
        table.code
    );
    tamper(server, &repeat).await;
    table
}

#[tokio::test]
async fn with_a_file_taken_away_nothing_is_accepted_the_log_says_why_and_putting_it_back_mends_it() {
    let mut server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    let (away, folder) = (server.folder.path().join("away"), server.folder.path().to_owned());
    for (name, is_replaced) in [(FILES[0], false), (FILES[0], true), (FILES[1], false), (FILES[2], false)] {
        let (file, complaint) = (folder.join(name), format!("{name} has been deleted"));
        let (seat, act) = table.next_act().await;
        let complaints = server.log().matches(&complaint).count();
        fs::rename(&file, &away).unwrap();
        if is_replaced {
            fs::copy(&away, &file).unwrap();
        }
        let logged = async || (server.log().matches(&complaint).count() > complaints).then_some(());
        timed("an idle server notices that a file is gone", eventually("the log said why", logged)).await;
        assert_eq!(server.get("/readyz").await.0, 503);
        assert_eq!(table.players[seat].refused(act.clone()).await, "unavailable");

        fs::rename(&away, &file).unwrap();
        assert_eq!(table.players[seat].insist(&act).await["type"], "ok");
        assert_eq!(server.get("/readyz").await.0, 200);
    }
    table.next_turn().await;
    server.restart().await;
    assert_eq!(stored(&server.connect(&table.code, &table.tokens[0]).await.view), stored(&table.players[0].view));

    table.reconnect(&[&server]).await;
    FILES.iter().for_each(|name| fs::remove_file(folder.join(name)).unwrap());
    assert_eq!(table.players[0].refused(chat("at once")).await, "unavailable");
}

#[tokio::test]
async fn an_idle_server_proves_its_readiness_without_writing_and_a_busy_one_is_ready() {
    let server = Server::start().await;
    assert_eq!(server.get("/readyz").await.0, 200);
    let written = size(&server, "pegs.db-wal");
    // As often as Caddy asks.
    let mut probes = tokio::time::interval(std::time::Duration::from_millis(500));
    for _ in 0..3 {
        probes.tick().await;
        assert_eq!(server.get("/readyz").await.0, 200);
    }
    assert_eq!(size(&server, "pegs.db-wal"), written);

    tamper(&server, SLOW_COMMITS).await;
    under_load(&server, async {
        for _ in 0..30 {
            assert_eq!(server.get("/readyz").await.0, 200);
        }
    })
    .await;
}

#[tokio::test]
async fn a_large_table_is_deleted_beside_busy_ones_leaves_no_trace_and_its_space_is_used_again() {
    let server = Server::start().await;
    let large = large_table(&server, "a rude remark", 3000).await;
    assert!(is_in_files(&server, "a rude remark"));

    tamper(&server, SLOW_COMMITS).await;
    under_load(&server, run(server.folder.path(), &["tables", "delete", &large.code])).await.unwrap();
    assert!(!is_in_files(&server, "a rude remark"));
    assert_eq!(server.get("/api/tables").await.1["tables"], json!([]));

    tamper(&server, "DROP TRIGGER slow").await;
    let before = size(&server, "pegs.db");
    large_table(&server, "a kind remark", 2000).await;
    tamper(&server, "PRAGMA wal_checkpoint(TRUNCATE)").await;
    assert_eq!(size(&server, "pegs.db"), before);
}

#[tokio::test]
async fn a_deletion_that_was_cut_short_shows_no_table_and_is_finished_by_the_sweep() {
    let mut server = Server::start().await;
    let large = large_table(&server, "a rude remark", 600).await;
    let fail = "CREATE TRIGGER fail BEFORE DELETE ON tables BEGIN SELECT raise(ABORT, 'cut short'); END";
    tamper(&server, fail).await;
    assert!(run(server.folder.path(), &["tables", "delete", &large.code]).await.unwrap_err().contains("cut short"));
    server.restart().await;
    assert_eq!(server.get(&large.path("")).await.0, 404);
    assert!(is_in_files(&server, "a rude remark"));

    server.kill().await;
    tamper(&server, "DROP TRIGGER fail").await;
    server.run().await;
    eventually("the sweep ended", async || server.log().contains("swept old tables").then_some(())).await;
    assert!(!is_in_files(&server, "a rude remark"));
}

#[tokio::test]
async fn what_an_earlier_release_deleted_is_unreadable_after_the_upgrade() {
    let mut server = Server::stopped(&[]);
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.db");
    fs::copy(fixture, server.folder.path().join("pegs.db")).unwrap();
    tamper(&server, "DELETE FROM tables").await;
    assert!(is_in_files(&server, "Shall we start again?"));
    server.run().await;
    assert!(!is_in_files(&server, "Shall we start again?"));
}

/// A kill in the middle of the upgrade leaves the new schema, and nothing erased.
#[tokio::test]
async fn an_erasure_that_was_cut_short_is_finished_at_the_next_start() {
    let mut server = Server::stopped(&[]);
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.db");
    let file = server.folder.path().join("pegs.db");
    fs::copy(fixture, &file).unwrap();
    let mut connection = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
    let migrations = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../migrations/sqlite");
    Migrator::new(migrations).await.unwrap().run(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    tamper(&server, "DELETE FROM tables").await;
    assert!(is_in_files(&server, "Shall we start again?"));
    server.run().await;
    assert!(!is_in_files(&server, "Shall we start again?"));
}
