//! What an operator does: the sweep, a backup, a copy, the list, and deleting.

use serde_json::json;

use crate::{
    family::Person,
    rig::{Postgres, run, tamper},
    support::{Server, eventually},
};

/// One game that Ann plays with bots.
async fn circle_with_a_game(server: &Server) -> [Person; 2] {
    let people = server.family(["Ann", "Zebedee"]).await;
    people[0].post("/tally", "name,played,won\nAnn,10,4\nZebedee,3,1").await;
    let mut table = server.seated(&[people[0].sit().await]).await;
    table.start().await;
    table.finish().await;
    people
}

#[tokio::test]
async fn results_outlive_their_tables_and_a_circle_without_any_is_swept() {
    let mut server = Server::with(&["--unlimited", "--bot-delay-ms", "0", "--keep-days", "1"]).await;
    let [ann, _] = circle_with_a_game(&server).await;
    let ([unused], [visited], [new]) =
        (server.family(["A"]).await, server.family(["B"]).await, server.family(["C"]).await);
    visited.get("/now").await;
    let counts = ann.counts().await;
    server.kill().await;
    let age = "UPDATE tables SET used_at = 1; UPDATE circles SET sweep_at = 1 WHERE code <> '{new}';
               DELETE FROM standings; DELETE FROM visits WHERE circle <> '{visited}'";
    tamper(&server, &age.replace("{new}", &new.circle).replace("{visited}", &visited.circle)).await;
    server.run().await;
    eventually("it was swept", async || (server.get(&unused.path("/door")).await.0 == 404).then_some(())).await;

    let ann = ann.at(&server);
    assert_eq!((ann.counts().await, &ann.get("/games").await["games"][0]["replay"]), (counts, &json!(null)));
    assert_eq!([server.get(&visited.path("/door")).await.0, server.get(&new.path("/door")).await.0], [200; 2]);
    assert_eq!(ann.get("/now").await["next"], json!({"action": "open"}));
}

#[tokio::test]
async fn a_circle_survives_a_backup_and_a_copy_and_can_be_deleted() {
    let (server, postgres) = (Server::start().await, Postgres::start().await);
    let [ann, _] = circle_with_a_game(&server).await;
    assert_eq!(
        [server.metric("pegs_circles_made_total").await, server.metric("pegs_results_stored_total").await],
        [1.0; 2]
    );
    ann.act(json!({"type": "start_season", "name": "Winter", "from": 0})).await;
    ann.post("/night", json!({"format": "pairs", "fill": "bots", "wooden": true})).await;
    ann.post("/night/check-in", "{}").await;
    let (folder, url) = (server.folder.path(), postgres.url());
    run(folder, &["backup", "backup.db"]).await.unwrap();
    run(folder, &["copy", "--database", "sqlite:backup.db", "--to", &url]).await.unwrap();
    let moved = Server::with(&["--database", &url]).await;
    assert_eq!(ann.at(&moved).counts().await, ann.counts().await);
    for path in ["/games", "/seasons", "/ladder", "/seasons.csv", "/ladder.csv", "/night.csv"] {
        assert_eq!(ann.at(&moved).get(path).await, ann.get(path).await, "{path}");
    }
    assert_eq!(ann.at(&moved).get("/night").await["pairs"], json!([[ann.id]]));

    for (http, database) in [(&server, "sqlite:pegs.db"), (&moved, url.as_str())] {
        let listed = run(folder, &["circles", "--database", database]).await.unwrap();
        let row = Vec::from_iter(listed.lines().nth(1).unwrap().split_whitespace());
        assert_eq!(row, [&ann.circle, "2", "1", "0", "Sundays"]);
        let delete = ["circles", "delete", &ann.circle, "--database", database];
        run(folder, &delete).await.unwrap();
        assert!(run(folder, &delete).await.unwrap_err().contains("no circle has the code"));
        assert_eq!(http.get(&ann.path("/door")).await.0, 404);
    }
}
