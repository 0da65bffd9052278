//! Looking after a database: backups, the copy to PostgreSQL, deleting tables, and the sweep.

use std::fs;

use serde_json::json;
use sqlx::{Connection, SqliteConnection};

use crate::{
    rig::{PASSWORD, Postgres, chat, run, stored, tamper},
    support::{Server, eventually},
};

#[tokio::test]
async fn a_backup_taken_during_play_restores_the_game_as_it_then_stood() {
    let server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    table.play(5).await;
    table.next_turn().await;
    let before = table.players[0].seq;
    let mut seen = vec![stored(&table.players[0].view)];

    let backup = tokio::spawn({
        let folder = server.folder.path().to_owned();
        async move { run(&folder, &["backup", "backup.db"]).await }
    });
    while !backup.is_finished() && !table.players[0].is_over() {
        table.play(1).await;
        table.next_turn().await;
        seen.push(stored(&table.players[0].view));
    }
    backup.await.unwrap().unwrap();
    assert!(run(server.folder.path(), &["backup", "backup.db"]).await.unwrap_err().contains("exists already"));

    let mut restored = Server::stopped(&[]);
    fs::copy(server.folder.path().join("backup.db"), restored.folder.path().join("pegs.db")).unwrap();
    restored.run().await;
    table.reconnect(&[&restored]).await;
    assert_eq!(stored(&table.players[0].view), seen[(table.players[0].seq - before) as usize]);
    table.play(4).await;
}

#[tokio::test]
async fn a_copy_carries_games_records_chat_tokens_and_the_list_to_postgres() {
    let (mut old, postgres) = (Server::start().await, Postgres::start().await);
    let mut table = old.game(1, json!({"public": true, "rules": {"pegs_home": 3}})).await;
    table.finish().await;
    table.players[0].ok(json!({"type": "rematch"})).await;
    table.play(3).await;
    table.players[0].ok(chat("we're moving")).await;
    table.next_turn().await;
    old.lobby(2, json!({"public": true})).await;
    let paths = [table.path("/games/1"), "/api/tables".to_owned()];
    let before = (table.players[0].view.clone(), old.get(&paths[0]).await, old.get(&paths[1]).await);

    let (folder, url) = (old.folder.path().to_owned(), postgres.url());
    let copy = async || run(&folder, &["copy", "--to", &url]).await;
    assert!(copy().await.unwrap_err().contains("another Pegs server"));
    old.kill().await;
    let report = copy().await.unwrap();
    assert!(report.ends_with(": 2\n") && !report.contains(PASSWORD), "{report}");
    assert!(copy().await.unwrap_err().contains("already holds tables"));

    let new = Server::with(&["--database", &url, "--bot-delay-ms", "0"]).await;
    table.reconnect(&[&new]).await;
    assert_eq!((table.players[0].view.clone(), new.get(&paths[0]).await, new.get(&paths[1]).await), before);
    table.play(3).await;
}

#[tokio::test]
async fn a_host_finds_an_abusive_name_and_deletes_its_table_from_a_running_server() {
    let server = Server::start().await;
    let mut rude = server.lobby(1, json!({"name": "Rude Word", "public": true})).await;
    rude.players[0].ok(chat("more rude words")).await;
    let mut other = server.game(4, json!({})).await;
    let list = run(server.folder.path(), &["tables"]).await.unwrap();
    let row =
        |code| list.lines().find(|line| line.starts_with(code)).unwrap().split_whitespace().skip(1).collect::<Vec<_>>();
    assert_eq!(row(&rude.code), ["lobby", "4", "yes", "0", "Rude", "Word"]);
    assert_eq!(row(&other.code), ["playing", "4", "no", "0", "P0"]);

    let delete = async || run(server.folder.path(), &["tables", "delete", &rude.code.to_lowercase()]).await;
    delete().await.unwrap();
    assert!(delete().await.unwrap_err().contains("no table"));
    assert_eq!(server.get("/api/tables").await.1["tables"], json!([]));
    assert_eq!(rude.players[0].closed().await, Some(1008));
    assert_eq!(server.get(&rude.path("")).await.0, 404);
    let mut file = SqliteConnection::connect(server.folder.path().join("pegs.db").to_str().unwrap()).await.unwrap();
    let kept: Vec<String> = sqlx::query_scalar("SELECT DISTINCT code FROM entries").fetch_all(&mut file).await.unwrap();
    assert_eq!(kept, [other.code.as_str()]);
    other.play(2).await;
}

#[tokio::test]
async fn lobbies_go_after_7_days_and_games_only_after_keep_days() {
    let mut server = Server::start().await;
    let (mut paths, mut ageing) = (Vec::new(), String::new());
    for (started, days) in [(false, 6), (false, 8), (true, 29), (true, 400)] {
        let mut table = server.lobby(4, json!({"public": true})).await;
        if started {
            table.start().await;
        }
        ageing += &format!("UPDATE tables SET used_at = used_at - {days} * 86400000 WHERE code = '{}';", table.code);
        paths.push(table.path(""));
    }
    // Or the sweep that it began at its start might get there first.
    server.kill().await;
    tamper(&server, &ageing).await;
    for (sweeps, expected) in [(1, [200, 404, 200, 200]), (2, [200, 404, 200, 404])] {
        server.run().await;
        let swept = async || (server.log().matches("swept old tables").count() == sweeps).then_some(());
        eventually("the sweep ended", swept).await;
        for (path, status) in paths.iter().zip(expected) {
            assert_eq!(server.get(path).await.0, status);
        }
        assert_eq!(server.get("/api/tables").await.1["tables"], json!([]));
        server.kill().await;
        server.env.push(("PEGS_KEEP_DAYS".into(), "30".into()));
    }
}
