//! What is destroyed can be brought back, and after 30 days is gone from the database.

use serde_json::json;
use sqlx::AssertSqlSafe;

use crate::{
    family::Person,
    rig::{Postgres, run, tamper},
    support::{Server, eventually},
};

async fn undo_latest(organiser: &Person) {
    organiser.act(json!({"type": "undo", "change": organiser.get("/changes").await["changes"][0]["id"]})).await;
}

#[tokio::test]
async fn a_deleted_circle_is_gone_for_all_but_its_organisers_who_can_bring_it_back() {
    let server = Server::start().await;
    let ([ann, bo], [alone]) = (server.family(["Ann", "Bo"]).await, server.family(["Cy"]).await);
    ann.post("/tally", "name,played,won\nBo,3,1").await;
    let counts = ann.counts().await;
    assert_eq!(ann.delete().await, 204);
    for (who, path) in [(&ann, ""), (&ann, "/door"), (&bo, "/changes")] {
        assert_eq!(who.http.get(&who.path(path)).await.0, 404, "{path}");
    }
    assert_eq!(ann.post("/actions", json!({"type": "remove", "member": bo.id})).await.0, 404);
    alone.act(json!({"type": "remove", "member": alone.id})).await;
    assert_eq!(run(server.folder.path(), &["circles"]).await.unwrap().lines().count(), 1);

    undo_latest(&ann).await;
    undo_latest(&alone).await;
    assert_eq!((bo.counts().await, alone.counts().await), (counts, json!({"Cy": [0, 0]})));
}

async fn purges_after_30_days(postgres: Option<Postgres>) {
    let database = postgres.as_ref().map_or("sqlite:pegs.db".to_owned(), Postgres::url);
    let mut server = Server::with(&["--unlimited", "--database", &database]).await;
    let ([ann, zebedee], [gone]) = (server.family(["Ann", "Zebedee"]).await, server.family(["Ysolde"]).await);
    ann.post("/tally", "name,played,won\nZebedee,3,1").await;
    let erase = json!({"type": "remove", "member": zebedee.id, "erase": true});
    ann.act(erase.clone()).await;
    let version = ann.get("/now").await["version"].clone();
    ann.act(erase).await;
    assert_eq!(ann.get("/now").await["version"], version, "a repeat must write nothing");
    assert_eq!(gone.delete().await, 204);

    server.kill().await;
    // Without its first digit, a change's time is decades ago.
    let age = r#"UPDATE circles SET purge_at = 1, body = replace(body, '"at":1', '"at":')"#;
    match &postgres {
        Some(postgres) => drop(sqlx::raw_sql(AssertSqlSafe(age)).execute(&mut postgres.connect().await).await.unwrap()),
        None => tamper(&server, &format!("PRAGMA secure_delete = on; {age}")).await,
    }
    let is_stored = |server: &Server, name: &str| match &postgres {
        Some(postgres) => postgres.dump_as_sql().contains(name),
        None => ["pegs.db", "pegs.db-wal"].iter().any(|file| {
            String::from_utf8_lossy(&std::fs::read(server.folder.path().join(file)).unwrap_or_default()).contains(name)
        }),
    };
    assert!(is_stored(&server, "Zebedee") && is_stored(&server, "Ysolde"));
    server.run().await;
    let is_purged = async || (!is_stored(&server, "Zebedee") && !is_stored(&server, "Ysolde")).then_some(());
    eventually("both were purged", is_purged).await;
    assert_eq!(ann.at(&server).get("/changes").await["changes"], json!([]));
}

#[tokio::test]
async fn what_is_30_days_old_is_purged_from_sqlite() {
    purges_after_30_days(None).await;
}

#[tokio::test]
async fn what_is_30_days_old_is_purged_from_postgres() {
    purges_after_30_days(Some(Postgres::start().await)).await;
}
