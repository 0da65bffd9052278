//! What a long history costs.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use pegs_circle::{GameResult, Participant};
use pegs_protocol::MemberId;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::json;
use sqlx::AssertSqlSafe;

use crate::{
    family::Person,
    rig::{Cluster, Postgres, cause, run, tamper},
    support::{Http, Server, eventually},
};

/// A circle's first member, and the SQL for a history of so many games.
async fn circle_with(http: &Http, members: usize, games: u64) -> (Person, String) {
    let [first] = http.family(["P0"]).await;
    let mut ids = vec![MemberId(first.id)];
    for n in 1..members {
        let (_, joined) = http.post(&first.path("/members"), json!({"name": format!("P{n}")})).await;
        ids.push(MemberId(joined["member"].as_u64().unwrap()));
    }
    let sql = history(&first, &ids, 1..games + 1);
    (first, sql)
}

/// Games between random fours, an hour apart.
fn history(of: &Person, ids: &[MemberId], games: Range<u64>) -> String {
    let rng = &mut ChaCha20Rng::seed_from_u64(1);
    let rows = games.map(|game| {
        let players: Vec<_> = ids.sample(rng, 4).copied().map(Participant::member).collect();
        let at = 1_700_000_000_000 + game * 3_600_000;
        let body = GameResult::new(players.chunks(2).map(<[_]>::to_vec).collect(), Some(0), at).encode();
        format!("('{}', 'EKAGK3AD', {game}, {at}, {game}, '{body}')", of.circle)
    });
    let rows = rows.collect::<Vec<_>>().join(",");
    format!("INSERT INTO results (circle, table_code, game, ended_at, number, body) VALUES {rows}")
}

#[tokio::test]
async fn the_page_reads_each_result_once_whatever_the_restarts() {
    let mut server = Server::start().await;
    let (first, sql) = circle_with(&server, 4, 1100).await;
    tamper(&server, &sql).await;
    assert_eq!(first.counts().await["P0"][0], 1100);
    server.restart().await;
    let first = first.at(&server);
    tamper(&server, &history(&first, &[MemberId(first.id)], 1101..1102)).await;
    for _ in 0..2 {
        assert_eq!(first.counts().await["P0"][0], 1101);
        assert_eq!(server.metric("pegs_results_counted_total").await, 1.0);
    }
    let (newest, oldest) = (first.get("/games").await, first.get("/games?before=3").await);
    assert_eq!(json!([newest["games"][0]["number"], newest["next"]]), json!([1101, 1072]));
    assert_eq!(json!([oldest["games"][0]["number"], oldest["games"][2], oldest["next"]]), json!([2, null, null]));

    // A history this long is deleted in pieces.
    run(server.folder.path(), &["circles", "delete", &first.circle]).await.unwrap();
    assert_eq!(server.get(&first.path("/door")).await.0, 404);
}

#[tokio::test]
async fn after_a_strike_many_pages_make_one_recount() {
    let server = Server::start().await;
    let (first, sql) = circle_with(&server, 4, 1100).await;
    tamper(&server, &sql).await;
    first.act(json!({"type": "strike", "game": 1, "on": true})).await;
    let pages = join_all((0..50).map(|_| first.counts())).await;
    assert!(pages.iter().all(|counts| counts["P0"][0] == 1099));
    assert_eq!(server.metric("pegs_results_counted_total").await, 1100.0);
}

#[tokio::test]
async fn the_history_file_is_charged_by_its_length_and_the_refusal_is_one_addresss_own() {
    let server = Server::with(&["--trusted-proxy", "127.0.0.1"]).await;
    let ([short], (long, sql)) = (server.family(["Ann"]).await, circle_with(&server, 4, 20_000).await);
    tamper(&server, &sql).await;
    let file = async |of: &Person, address| {
        of.http.with_header("x-forwarded-for", address).get(&of.path("/history.csv")).await
    };
    let mut sent = 0;
    while let (200, csv) = file(&long, "192.0.2.1").await {
        assert_eq!(csv.as_str().unwrap().lines().count(), 1 + 20_000);
        assert_eq!(file(&short, "192.0.2.2").await.0, 200);
        sent += 1;
        assert!(sent < 300, "the file is not charged");
    }
    assert!(sent >= 30, "only {sent} files were sent");
    let is_refused = async || (cause(&file(&long, "192.0.2.1").await) == (429, "too_much_work")).then_some(());
    eventually("the refusal named the limit", is_refused).await;
    assert_eq!(file(&long, "192.0.2.2").await.0, 200);
}

#[tokio::test]
async fn a_node_shows_a_circles_tables_as_they_are_without_loading_any() {
    let cluster = Cluster::start(&[]).await;
    let [playing, showing] = &cluster.nodes;
    let [ann, bo] = playing.family(["Ann", "Bo"]).await;
    let mut table = playing.seated(&[ann.sit().await]).await;
    table.start().await;
    table.play(6).await;
    table.next_turn().await;
    let (game, bo) = (table.players[0].view["game"].clone(), bo.at(showing));
    let shown = async |is_connected: bool| {
        let table = bo.get("").await["now"]["tables"][0].take();
        assert_eq!([&table["progress"], &table["turn"]], [&game["progress"], &game["turn"]]);
        (table["players"][0]["connected"] == is_connected).then_some(())
    };
    eventually("Ann was shown as there", async || shown(true).await).await;
    table.players.clear();
    eventually("Ann was shown as gone", async || shown(false).await).await;
    assert_eq!(showing.metric("pegs_tables").await, 0.0);
}

#[tokio::test]
#[ignore = "a measurement: docs/performance.md says how to run it"]
async fn measure_the_page_at_2_000_and_20_000_games() {
    let postgres = Postgres::start().await;
    let on_postgres = Server::with(&["--unlimited", "--database", &postgres.url()]).await;
    for (name, server) in [("SQLite", Server::start().await), ("PostgreSQL", on_postgres)] {
        let circles = [circle_with(&server, 200, 2000).await, circle_with(&server, 200, 20_000).await];
        for (_, sql) in &circles {
            if name == "SQLite" {
                tamper(&server, sql).await;
            } else {
                let sql = AssertSqlSafe(format!("{sql}; ANALYZE"));
                sqlx::raw_sql(sql).execute(&mut postgres.connect().await).await.unwrap();
            }
        }
        for path in ["", "/now", "/games", "/chart", "/pairs"] {
            let mut times = [Vec::new(), Vec::new()];
            // In turns, so that other load falls on both alike. The first counts the history; the median ignores it.
            for ((circle, _), which) in circles.iter().zip(0..).cycle().take(2 * 21) {
                let began = Instant::now();
                let answer = circle.http.request(reqwest::Method::GET, &circle.path(path)).send().await.unwrap();
                answer.error_for_status().unwrap().bytes().await.unwrap();
                times[which].push(began.elapsed());
            }
            let first = times[1][0];
            let [small, large] = times.map(|mut times: Vec<Duration>| *times.select_nth_unstable(10).1);
            let ratio = large.div_duration_f64(small);
            eprintln!("{name} {path:7} {small:.1?} and {large:.1?}: {ratio:.2} times; the first took {first:.1?}");
        }
    }
}
