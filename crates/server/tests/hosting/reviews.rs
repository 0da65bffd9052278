//! A review is kept on both databases, goes along in a copy, and is deleted with its table.

use serde_json::{Value, json};

use crate::{
    rig::{Postgres, run},
    support::{Server, eventually},
};

/// Plays two turns, and gives the table's code and the review's path and body.
async fn reviewed_game(server: &Server) -> (String, String, Value) {
    let mut table = server.game(4, json!({})).await;
    table.play(3).await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    let path = table.path("/games/1/review");
    let made = eventually("the review was made", async || Some(server.get(&path).await).filter(|it| it.0 == 200)).await;
    (table.code, path, made.1)
}

#[tokio::test]
async fn reviews_are_copied_kept_and_deleted() {
    let (mut sqlite, postgres) = (Server::start().await, Postgres::start().await);
    let (_, path, review) = reviewed_game(&sqlite).await;
    let (deleted, ..) = reviewed_game(&sqlite).await;
    run(sqlite.folder.path(), &["tables", "delete", &deleted]).await.unwrap();
    sqlite.kill().await;
    let url = postgres.url();
    run(sqlite.folder.path(), &["copy", "--to", &url]).await.unwrap();

    let node = Server::with(&["--database", &url]).await;
    assert_eq!(node.get(&path).await, (200, review));
    let (deleted, ..) = reviewed_game(&node).await;
    let mut connection = postgres.connect().await;
    let mut kept =
        async || sqlx::query_scalar::<_, i64>("SELECT count(*) FROM reviews").fetch_one(&mut connection).await.unwrap();
    assert_eq!(kept().await, 2);
    run(node.folder.path(), &["tables", "--database", &url, "delete", &deleted]).await.unwrap();
    assert_eq!(kept().await, 1);
}
