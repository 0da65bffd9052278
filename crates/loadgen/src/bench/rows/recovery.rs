//! How a server gets over a restart, and over a crowd that has left.

use std::time::{Duration, Instant};

use anyhow::ensure;
use futures_util::future::try_join_all;
use tokio::time::sleep;

use super::{MANY_TABLES, TABLES, compared};
use crate::{
    bench::{Args, server::Server},
    load::{Crowd, Dialect, Shape, Table, for_each_table},
    report::{Finding, Report, figure},
};

const MOVES_BEFORE_LEAVING: usize = 40;

pub async fn restart(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = args.scaled(MANY_TABLES);
    let (floor, _) = restart_of(Dialect::Relay, tables, args, report).await?;
    let (seconds, playing) = restart_of(Dialect::Pegs, tables, args, report).await?;
    report.find(Finding {
        measure: format!("from a restart until {tables} tables, all reconnecting at once, have moved"),
        pegs: format!("{}, {playing} playing", compared(seconds, "s", floor)),
        beside: format!("relay {} s", figure(floor)),
        target: Some(("all playing again", playing == tables)),
    });
    Ok(())
}

/// The seconds that it takes, and the tables that play again.
async fn restart_of(dialect: Dialect, tables: usize, args: &Args, report: &mut Report) -> anyhow::Result<(f64, usize)> {
    let server = Server::start(args, dialect)?;
    let mut crowd = Crowd::gather(&server.target, Shape::FOUR_PEOPLE, tables).await?;
    // This gives each table a history to load.
    let sample = crowd.play(&server.target, &args.timing(None)).await?;
    report.run(&format!("{tables} tables of 4, flat out"), dialect, &sample);

    let start_again = server.kill();
    crowd.tables.iter_mut().for_each(Table::disconnect);
    let began = Instant::now();
    let server = start_again()?;
    let resume = |mut table: Table| {
        let target = server.target.clone();
        tokio::spawn(async move {
            table.connect(&target).await?;
            table.step().await.map(|()| table)
        })
    };
    let resumed = try_join_all(crowd.tables.into_iter().map(resume)).await?;
    let seconds = began.elapsed().as_secs_f64();
    if let Some(Err(error)) = resumed.iter().find(|table| table.is_err()) {
        report.fail(&format!("the restart of {dialect}"), &format!("{error:#}"));
    }
    Ok((seconds, resumed.iter().flatten().count()))
}

pub async fn churn(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (tables, at_once) = (args.scaled(MANY_TABLES), args.scaled(TABLES));
    let server = Server::on_sqlite(args, &["--idle-ms", "1000"])?;
    let fresh = server.usage().mib();
    // The first few tables fill the caches that a server keeps for good, such as SQLite's.
    let began = come_and_go(&server, at_once, at_once, args).await?;
    let ended = come_and_go(&server, tables, at_once, args).await?;
    let again = come_and_go(&server, tables, at_once, args).await?;
    report.find(Finding {
        measure: format!("memory after {tables} tables are made, played for {MOVES_BEFORE_LEAVING} moves and left"),
        pegs: format!("{}; after as many again {} MiB", compared(ended, "MiB", began), figure(again)),
        beside: format!("after the first {at_once} tables {} MiB; when new {} MiB", figure(began), figure(fresh)),
        target: Some(("back within 10% of where the first tables left it", ended.max(again) <= 1.1 * began)),
    });
    Ok(())
}

/// The server's memory, in MiB, once so many tables have played and it has let go of them all.
async fn come_and_go(server: &Server, tables: usize, at_once: usize, args: &Args) -> anyhow::Result<f64> {
    eprintln!("  {tables} tables come and go");
    let visit = |_| {
        let target = server.target.clone();
        async move {
            let mut table = Table::open(&target, Shape::FOUR_PEOPLE).await?;
            for _ in 0..MOVES_BEFORE_LEAVING {
                table.step().await?;
            }
            Ok(())
        }
    };
    for_each_table(tables, at_once, visit).await?;
    let left = Instant::now();
    while server.metric("pegs_tables").await? + server.metric("pegs_sockets").await? > 0.0 {
        ensure!(left.elapsed() < Duration::from_secs(60), "the server still holds tables a minute after all have left");
        sleep(Duration::from_millis(200)).await;
    }
    // The allocator hands memory back over ten seconds.
    sleep(2 * args.seconds).await;
    Ok(server.usage().mib())
}
