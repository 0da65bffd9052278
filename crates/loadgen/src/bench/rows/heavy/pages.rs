//! What a circle's open pages make a node do.

use anyhow::ensure;
use futures_util::future::try_join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    bench::{
        Args,
        database::Database,
        rows::{HISTORY, MEMBERS, cluster::Cluster},
        server::Server,
    },
    load::{Circle, Names, Seat, Socket},
    report::{Finding, Report, figure},
};

const TABLES: usize = 12;

pub async fn recounts(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (pages, games) = (args.scaled(MEMBERS).max(4), args.scaled(HISTORY));
    let server = Server::on_sqlite(args, &[])?;
    let circle = Circle::found(&server.target, pages, Names::Ordinary).await?;
    Database::of(&server).await?.add_history(&circle, games).await?;
    let page = |member| circle.ask(&server.target, member, Method::GET, "");

    let shown: Value = page(0).read().await?;
    let played: u64 = shown["members"].as_array().into_iter().flatten().filter_map(|it| it["played"].as_u64()).sum();
    ensure!(played == 4 * games as u64, "the server doesn't count the history that it was given");

    circle.act(&server.target, &json!({"type": "strike", "game": 1, "on": true})).done().await?;
    let counted = || server.metric("pegs_results_counted_total");
    let before = counted().await?;
    try_join_all((0..pages).map(|member| page(member).done())).await?;
    let results = counted().await? - before;
    let recounts = results / games as f64;
    report.find(Finding {
        measure: format!("results counted when {pages} pages ask at once after a strike"),
        pegs: format!("{results} ({}×)", figure(recounts)),
        beside: format!("the history has {games}"),
        target: Some(("1×", recounts <= 1.0)),
    });
    Ok(())
}

pub async fn tables_held(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (cluster, tables) = (Cluster::start(args, 2)?, args.scaled(TABLES));
    let (playing, showing) = (&cluster.nodes[0], &cluster.nodes[1]);
    let circle = Circle::found(&playing.target, tables, Names::Ordinary).await?;
    let mut hosts = Vec::new();
    for member in 0..tables {
        let seat: Seat = circle.ask(&playing.target, member, Method::POST, "/tables").json(&json!({})).read().await?;
        hosts.push(Socket::open(&playing.target, 0, &seat.code, &seat.hello()).await?);
    }
    for member in 0..tables {
        circle.ask(&showing.target, member, Method::GET, "").done().await?;
        let now: Value = circle.ask(&showing.target, member, Method::GET, "/now").read().await?;
        ensure!(now["tables"].as_array().map(Vec::len) == Some(tables), "a page doesn't show all {tables} tables");
    }
    let (held, in_use) = (showing.metric("pegs_tables").await?, playing.metric("pegs_tables").await?);
    report.find(Finding {
        measure: "tables held by a node that only serves a circle's pages".to_owned(),
        pegs: format!("{held} ({}×)", figure(held / in_use)),
        beside: format!("the node of its tables holds {in_use}"),
        target: Some(("none", held == 0.0)),
    });
    Ok(())
}
