//! A review is kept on both databases and for every node, goes along in a copy, and is deleted with its table.

use serde_json::{Value, json};

use crate::{
    rig::{Cluster, Postgres, run, tamper},
    support::{Server, eventually},
};

/// Plays a few turns, and gives the table's code and the review's path.
async fn ended_game(server: &Server) -> (String, String) {
    let mut table = server.game(4, json!({})).await;
    table.play(3).await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    let path = table.path("/games/1/review");
    (table.code, path)
}

async fn made(server: &Server, path: &str) -> Value {
    eventually("the review was made", async || Some(server.get(path).await).filter(|it| it.0 == 200)).await.1
}

async fn reviewed_game(server: &Server) -> (String, String, Value) {
    let (code, path) = ended_game(server).await;
    let review = made(server, &path).await;
    (code, path, review)
}

#[tokio::test]
async fn a_review_made_at_one_node_is_ready_at_the_other_and_two_made_at_once_are_kept_as_one() {
    let cluster = Cluster::start(&[]).await;
    let [first, second] = &cluster.nodes;
    let (_, path, review) = reviewed_game(first).await;
    assert_eq!(second.get(&path).await, (200, review));

    let (code, path) = ended_game(first).await;
    let (one, other) = tokio::join!(made(first, &path), made(second, &path));
    assert_eq!(one, other);
    let kept = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM reviews WHERE code = $1").bind(code);
    assert_eq!(kept.fetch_one(&mut cluster.postgres.connect().await).await.unwrap(), 1);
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

#[tokio::test]
async fn a_review_that_an_earlier_release_stored_is_given_its_facts() {
    let mut server = Server::start().await;
    let mut table = server.game(4, json!({"rules": {"one_out": true}})).await;
    table.play(25).await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    let path = table.path("/games/1/review");
    let review = made(&server, &path).await;
    let mut earlier = review.clone();
    json_patch::merge(&mut earlier, &json!({"version": null}));
    for player in earlier["players"].as_array_mut().unwrap() {
        json_patch::merge(player, &json!({"member": null}));
        for moment in player["costliest"].as_array_mut().unwrap() {
            json_patch::merge(moment, &json!({"why": null, "advice": null}));
        }
    }
    server.kill().await;
    tamper(&server, &format!("UPDATE reviews SET body = '{earlier}'")).await;
    server.run().await;
    assert_eq!(server.get(&path).await, (200, review));
}
