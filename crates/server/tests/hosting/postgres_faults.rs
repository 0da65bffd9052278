//! What nodes do when someone holds a lock in PostgreSQL, and how they connect to it and to NATS.

use futures_util::future::join_all;
use serde_json::json;
use sqlx::{AssertSqlSafe, PgConnection};

use crate::{
    rig::{Nats, Postgres, chat, run, timed},
    support::{Server, eventually},
};

async fn node_on(url: &str) -> Server {
    Server::with(&["--database", url, "--unlimited", "--bot-delay-ms", "0"]).await
}

async fn execute(connection: &mut PgConnection, sql: &str) {
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(connection).await.unwrap();
}

async fn count(connection: &mut PgConnection, from: &str) -> i64 {
    sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {from}"))).fetch_one(connection).await.unwrap()
}

#[tokio::test]
async fn with_entries_locked_a_node_is_not_ready_piles_up_no_backends_and_recovers() {
    let postgres = Postgres::start().await;
    let node = node_on(&postgres.url()).await;
    let mut tables = join_all((0..12).map(|_| node.lobby(1, json!({})))).await;
    let (mut locker, mut observer) = (postgres.connect().await, postgres.connect().await);
    let until_readiness_is = async |status| {
        eventually("readiness changed", async || (node.get("/readyz").await.0 == status).then_some(())).await;
    };

    execute(&mut locker, "BEGIN; LOCK entries").await;
    timed("a node whose entries are locked is not ready", until_readiness_is(503)).await;
    for _ in 0..2 {
        for refusal in join_all(tables.iter_mut().map(|table| table.players[0].refused(chat("hello")))).await {
            assert_eq!(refusal, "unavailable");
        }
        let waiting = count(&mut observer, "pg_stat_activity WHERE wait_event_type = 'Lock'").await;
        assert!(waiting <= 9, "{waiting} backends wait for the lock");
    }
    execute(&mut locker, "ROLLBACK").await;
    until_readiness_is(200).await;
    assert_eq!(tables[0].players[0].insist(&chat("hello")).await["seq"], 2);
}

#[tokio::test]
async fn a_writer_that_is_stuck_in_a_commit_holds_up_only_its_own_table() {
    let postgres = Postgres::start().await;
    let node = node_on(&postgres.url()).await;
    let mut other = node.game(4, json!({})).await;
    let mut stuck_writer = postgres.connect().await;
    for stuck_in in [
        "INSERT INTO entries (code, seq, body) VALUES ('CODE', 2, '')",
        "UPDATE tables SET used_at = used_at WHERE code = 'CODE'",
        "DELETE FROM tables WHERE code = 'CODE'",
    ] {
        let mut table = node.lobby(1, json!({})).await;
        execute(&mut stuck_writer, &format!("BEGIN; {}", stuck_in.replace("CODE", &table.code))).await;
        let id = table.players[0].submit(json!({"type": "set_name", "name": "Cy"})).await;
        other.play(4).await;
        assert_eq!(node.get("/readyz").await.0, 200);
        execute(&mut stuck_writer, "ROLLBACK").await;

        let answer = table.players[0].answer(id).await.unwrap();
        assert!(answer["seq"] == 2 || answer["code"] == "unavailable", "{answer}");
    }
    assert!(!node.log().contains("can't store moves"), "{}", node.log());
}

#[tokio::test]
async fn a_large_table_is_deleted_whole_and_its_sockets_are_closed() {
    let postgres = Postgres::start().await;
    let node = node_on(&postgres.url()).await;
    let (mut large, mut other) = (node.lobby(1, json!({})).await, node.game(4, json!({})).await);
    let mut connection = postgres.connect().await;
    // Numbered below the table's own, which goes on being served until it is gone.
    let grow = format!("INSERT INTO entries SELECT '{}', -n, 'old' FROM generate_series(1, 5000) n", large.code);
    execute(&mut connection, &grow).await;

    let delete = ["tables", "delete", &large.code, "--database", &postgres.url()];
    tokio::join!(run(node.folder.path(), &delete), other.play(20)).0.unwrap();
    assert_eq!(timed("a deleted table's socket is closed", large.players[0].closed()).await, Some(1008));
    assert_eq!(count(&mut connection, &format!("entries WHERE code <> '{}'", other.code)).await, 0);
}

#[tokio::test]
async fn a_node_works_through_pgbouncer_in_session_mode() {
    let postgres = Postgres::start().await;
    let pgbouncer = postgres.behind_pgbouncer().await;
    let mut node = node_on(&pgbouncer.url()).await;
    let mut table = node.game(4, json!({})).await;
    table.play(3).await;
    node.restart().await;
    table.reconnect(&[&node]).await;
    table.play(3).await;
    assert_eq!(node.get("/readyz").await.0, 200);
}

#[tokio::test]
async fn a_nats_password_may_hold_any_sign_as_it_is_or_percent_encoded() {
    let postgres = Postgres::start().await;
    for (password, written) in [("a=b/c+d@e#f:g?==", "a=b/c+d@e#f:g?=="), ("a=b,c", "a%3Db%2Cc"), ("50%25", "50%25")] {
        let nats = Nats::with_password(password).await;
        let url = format!("nats://pegs:{written}@127.0.0.1:{}", nats.port());
        let node = Server::with(&["--database", &postgres.url(), "--nats", &url]).await;
        eventually(written, async || node.log().contains("connected to NATS").then_some(())).await;
    }
}
