//! What grows with ten times the tables, or ten times the stored games.

use std::time::Instant;

use super::{TABLES, compared, median};
use crate::{
    bench::{Args, server::Server},
    load::{Dialect, Shape, Table, for_each_table},
    report::{Finding, Report, figure},
};

const STARTS: usize = 9;

fn growth(measure: String, unit: &str, few: f64, many: f64, beside: &str) -> Finding {
    Finding {
        measure,
        pegs: compared(many, unit, few),
        beside: format!("with a tenth of them {} {unit}{beside}", figure(few)),
        target: Some(("at most 1.2×", many <= 1.2 * few)),
    }
}

pub async fn tables(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let few = args.scaled(TABLES);
    let mut micros = async |dialect, tables| {
        let sample = args.measure(&Server::start(args, dialect)?.target, tables, None).await?;
        report.run(&format!("{tables} tables of 4, flat out"), dialect, &sample);
        anyhow::Ok(sample.cpu_micros_per_move())
    };
    let relay = (micros(Dialect::Relay, few).await?, micros(Dialect::Relay, 10 * few).await?);
    let pegs = (micros(Dialect::Pegs, few).await?, micros(Dialect::Pegs, 10 * few).await?);
    let beside = format!("; the relay grows to {}", compared(relay.1, "µs", relay.0));
    report.find(growth(format!("CPU per move, {} tables", 10 * few), "µs", pegs.0, pegs.1, &beside));
    Ok(())
}

pub async fn stored(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let games = args.scaled(TABLES);
    let few = costs_with(games, args, report).await?;
    let many = costs_with(10 * games, args, report).await?;
    let measures = [("start-up", "ms"), ("CPU per page of the public list", "µs"), ("CPU per move", "µs")];
    for ((measure, unit), (few, many)) in measures.into_iter().zip(few.into_iter().zip(many)) {
        report.find(growth(format!("{measure}, {} stored games", 10 * games), unit, few, many, ""));
    }
    Ok(())
}

/// Start-up, a page of the public list and a move, on a database that holds so many finished games.
async fn costs_with(games: usize, args: &Args, report: &mut Report) -> anyhow::Result<[f64; 3]> {
    let mut server = Server::start(args, Dialect::Pegs)?;
    eprintln!("  storing {games} games");
    // Each table is left at the start of its second game, so that it stays on the public list.
    let store_one = |_| {
        let target = server.target.clone();
        async move {
            let mut table =
                Table::open(&target, Shape { public: true, short_games: true, ..Shape::FOUR_PEOPLE }).await?;
            while table.games_finished() == 0 {
                table.step().await?;
            }
            Ok(())
        }
    };
    for_each_table(games, TABLES, store_one).await?;

    let mut starts = Vec::new();
    for _ in 0..STARTS {
        let start_again = server.kill();
        let began = Instant::now();
        server = start_again()?;
        server.target.get("/readyz").await?;
        starts.push(began.elapsed().as_secs_f64() * 1e3);
    }

    let (began, before, mut pages) = (Instant::now(), server.usage(), 0);
    while began.elapsed() < args.seconds / 2 {
        server.target.get("/api/tables").await?;
        pages += 1;
    }
    let page = server.usage().since(before).cpu_micros_per(pages);

    let tables = args.scaled(TABLES);
    let sample = args.measure(&server.target, tables, None).await?;
    report.run(&format!("{tables} tables of 4, flat out, {games} stored games"), Dialect::Pegs, &sample);
    Ok([median(starts, |&millis| millis), page, sample.cpu_micros_per_move()])
}
