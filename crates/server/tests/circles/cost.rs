//! What a long history costs.

use std::time::{Duration, Instant};

use pegs::store::{Access, NewResult, Store};
use pegs_circle::{GameResult, Player};
use pegs_protocol::{MemberId, TableCode};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::json;

use crate::{
    family::Person,
    rig::Postgres,
    support::{Http, Server},
};

/// A circle whose members have played these games, in random fours.
async fn circle_with(http: &Http, store: &Store, members: usize, games: u32) -> Person {
    let [first] = http.family(["P0"]).await;
    let mut ids = vec![MemberId(first.id)];
    for n in 1..members {
        let (_, joined) = http.post(&first.path("/members"), json!({"name": format!("P{n}")})).await;
        ids.push(MemberId(joined["member"].as_u64().unwrap()));
    }
    add_games(store, &first, &ids, 0..games).await;
    first
}

async fn add_games(store: &Store, to: &Person, ids: &[MemberId], games: std::ops::Range<u32>) {
    let (circle, rng) = (to.circle.parse().unwrap(), &mut ChaCha20Rng::seed_from_u64(1));
    let results: Vec<_> = games
        .map(|game| {
            let players: Vec<_> = ids.sample(rng, 4).copied().map(Player::member).collect();
            let at = 1_700_000_000_000 + u64::from(game) * 3_600_000;
            let body = GameResult::new(players.chunks(2).map(<[_]>::to_vec).collect(), Some(0), at).encode();
            NewResult { circle, table: TableCode::from_random(1), game, at, body }
        })
        .collect();
    for batch in results.chunks(200) {
        store.add_results(batch).await.unwrap();
    }
}

async fn open(url: &str) -> Store {
    Store::open(&url.parse().unwrap(), Access::Maintain).await.unwrap()
}

fn sqlite_url(server: &Server) -> String {
    format!("sqlite:{}", server.folder.path().join("pegs.db").display())
}

#[tokio::test]
async fn the_page_reads_each_result_once_whatever_the_restarts() {
    let mut server = Server::start().await;
    let store = open(&sqlite_url(&server)).await;
    let first = circle_with(&server, &store, 4, 1100).await;
    assert_eq!(first.counts().await["P0"][0], 1100);
    server.restart().await;
    let first = first.at(&server);
    add_games(&store, &first, &[MemberId(first.id)], 1100..1101).await;
    for _ in 0..2 {
        assert_eq!(first.counts().await["P0"][0], 1101);
        assert_eq!(server.metric("pegs_results_counted_total").await, 1.0);
    }
    let (newest, oldest) = (first.get("/games").await, first.get("/games?before=3").await);
    assert_eq!(json!([newest["games"][0]["number"], newest["next"]]), json!([1101, 1072]));
    assert_eq!(json!([oldest["games"][0]["number"], oldest["games"][2], oldest["next"]]), json!([2, null, null]));
    assert!(store.delete_circle(first.circle.parse().unwrap()).await.unwrap());
    store.close().await;
}

#[tokio::test]
#[ignore = "a measurement: docs/circles.md has its figures"]
async fn measure_the_page_at_2_000_and_20_000_games() {
    let postgres = Postgres::start().await;
    let (on_sqlite, on_postgres) =
        (Server::start().await, Server::with(&["--unlimited", "--database", &postgres.url()]).await);
    for (name, server, url) in
        [("SQLite", &on_sqlite, sqlite_url(&on_sqlite)), ("PostgreSQL", &on_postgres, postgres.url())]
    {
        let store = open(&url).await;
        let circles = [circle_with(server, &store, 200, 2000).await, circle_with(server, &store, 200, 20_000).await];
        for path in ["", "/now", "/games", "/chart", "/pairs"] {
            let mut times = [Vec::new(), Vec::new()];
            // In turns, so that other load falls on both alike. The median leaves out the first, which counts.
            for (circle, which) in circles.iter().zip(0..).cycle().take(2 * 21) {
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
