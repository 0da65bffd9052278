//! Histories that are very long, or that a newer release has written to.

use serde_json::json;

use crate::{
    rig::{cause, chat, stored, tamper},
    support::Server,
};

/// Appends an entry to the only table of a SQLite database, this many times.
fn append(body: &str, times: usize) -> String {
    format!(
        "WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < {times})
         INSERT INTO entries (id, previous, code, seq, body)
         SELECT entry + n, entry + n - 1, code, seq + n, {body} FROM more, heads"
    )
}

#[tokio::test]
async fn a_table_that_a_newer_release_wrote_to_is_left_alone_and_its_players_are_sent_on() {
    for body in [r#"'{"v":3}'"#, r#"'{"v":2,"at":1,"edits":[{"wallpaper":"oak"}]}'"#] {
        let server = Server::start().await;
        let mut table = server.lobby(2, json!({})).await;
        tamper(&server, &append(body, 1)).await;

        // The table finds out by this write, unless it has polled the store first.
        table.players[0].submit(chat("hello")).await;
        for player in &mut table.players {
            assert_eq!(player.closed().await, Some(1013));
            assert_eq!(player.history.last().unwrap()["reason"], "table_too_new");
        }
        assert_eq!(cause(&server.post(&table.path("/join"), json!({"name": "Cy"})).await), (503, "table_too_new"));
        assert!(!server.log().contains("damaged") && server.log().contains("newer release"));

        // Nothing was written after it: without it, the table is as it was.
        tamper(
            &server,
            "DELETE FROM entries WHERE seq = 3; UPDATE heads SET seq = 2, entry = (SELECT max(id) FROM entries)",
        )
        .await;
        assert_eq!(server.watch(&table.code).await.seq, 2);
    }
}

#[tokio::test]
async fn a_long_history_loads_from_its_latest_checkpoint_with_its_chat_and_its_record() {
    let mut server = Server::start().await;
    let mut table = server.game(4, json!({})).await;
    table.play(5).await;
    table.players[1].ok(chat("long ago")).await;
    for count in 0..1200 {
        table.players[0].ok(json!({"type": "configure", "hints": count % 2 == 1})).await;
    }
    table.play(5).await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    table.players[0].sync().await;
    let seen = stored(&table.players[0].view);
    let (_, record) = server.get(&table.path("/games/1")).await;
    assert_eq!(record["turns"].as_array().unwrap().len(), 9);
    pegs_record::verify(&serde_json::from_value(record).unwrap()).unwrap();

    // Loading must not read these.
    tamper(&server, "UPDATE entries SET body = '' WHERE seq < 1100 AND chat IS NOT TRUE").await;
    server.restart().await;
    assert_eq!(stored(&server.connect(&table.code, &table.tokens[0]).await.view), seen);
}
