//! How long people wait for a move: on a full server, before an audience, and beside bots.

use std::time::Duration;

use super::{MANY_TABLES, TABLES, compared};
use crate::{
    bench::{Args, server::Server},
    load::{Audience, Crowd, Dialect, Shape},
    report::{Finding, Report, figure},
};

pub async fn sockets(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (tables, pace) = (args.scaled(MANY_TABLES), Some(Duration::from_secs(1)));
    let load = format!("{} sockets, a move a second per table", 4 * tables);
    let relay = args.measure(&Server::start(args, Dialect::Relay)?.target, tables, pace).await?;
    report.run(&load, Dialect::Relay, &relay);

    let server = Server::start(args, Dialect::Pegs)?;
    let mut crowd = Crowd::gather(&server.target, Shape::FOUR_PEOPLE, tables).await?;
    let commits = async || {
        anyhow::Ok((server.metric("pegs_commit_seconds_sum").await?, server.metric("pegs_commit_seconds_count").await?))
    };
    let before = commits().await?;
    let pegs = crowd.play(&server.target, &args.timing(pace)).await?;
    let after = commits().await?;
    report.run(&load, Dialect::Pegs, &pegs);

    let commit = 1e3 * (after.0 - before.0) / (after.1 - before.1);
    let (p99, floor, errors) = (pegs.tally.wait_ms(99), relay.tally.wait_ms(99), pegs.tally.errors);
    report.find(Finding {
        measure: format!("p99 with {load}"),
        pegs: format!("{}, {errors} errors", compared(p99, "ms", floor)),
        beside: format!("relay {} ms; a commit takes {} ms on average", figure(floor), figure(commit)),
        target: Some(("no error; within 3× the relay plus one commit", errors == 0 && p99 <= 3.0 * floor + commit)),
    });
    Ok(())
}

pub async fn spectators(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let spectators = args.scaled(2000);
    let load = format!("{spectators} spectators on one table, 10 moves/s");
    let mut watch = async |dialect| {
        let server = Server::start(args, dialect)?;
        let mut crowd = Crowd::gather(&server.target, Shape::FOUR_PEOPLE, 1).await?;
        let audience = Audience::gather(&server.target, &mut crowd.tables, spectators).await?;
        let timing = args.timing(Some(Duration::from_millis(100)));
        let (heard, mut played) = tokio::try_join!(audience.hear(&timing), crowd.play(&server.target, &timing))?;
        played.tally.add(heard.errors_only());
        report.run(&load, dialect, &played);
        let micros = played.server.cpu_micros_per(heard.moves + 4 * played.tally.moves);
        anyhow::Ok((micros, played.tally.wait_ms(50), heard.wait_ms(50)))
    };
    let (floor, ..) = watch(Dialect::Relay).await?;
    let (micros, players_wait, spectators_wait) = watch(Dialect::Pegs).await?;
    report.find(Finding {
        measure: format!("CPU per delivery, {load}"),
        pegs: compared(micros, "µs", floor),
        beside: format!("relay {} µs", figure(floor)),
        target: Some(("at most 1.3× the relay", micros <= 1.3 * floor)),
    });
    report.find(Finding {
        measure: "p50 until the last player there has a move".to_owned(),
        pegs: format!("{} ms", figure(players_wait)),
        beside: format!("a spectator {} ms", figure(spectators_wait)),
        target: Some(("the players are served first", players_wait < spectators_wait)),
    });
    Ok(())
}

pub async fn bots(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (tables, pace) = (args.scaled(TABLES), Some(Duration::from_millis(200)));
    let load = format!("{tables} tables of people, 5 moves/s each");
    let server = Server::on_sqlite(args, &["--bot-delay-ms", "500"])?;
    let target = &server.target;
    let mut people = Crowd::gather(target, Shape::FOUR_PEOPLE, tables).await?;
    let alone = people.play(target, &args.timing(pace)).await?;
    report.run(&load, Dialect::Pegs, &alone);

    let mut bots = Crowd::gather(target, Shape { bots: true, ..Shape::FOUR_PEOPLE }, tables).await?;
    let timing = args.timing(pace);
    // A round takes a little over three pauses. A host who is due sooner never waits, and staggers the tables.
    let hosts_timing = args.timing(Some(Duration::from_millis(1500)));
    let (mut beside, bots) = tokio::try_join!(people.play(target, &timing), bots.play(target, &hosts_timing))?;
    beside.tally.add(bots.tally.errors_only());
    report.run(&format!("{load}, beside bots"), Dialect::Pegs, &beside);

    let (p99, floor) = (beside.tally.wait_ms(99), alone.tally.wait_ms(99));
    let bot_rate = figure(bots.tally.bot_moves as f64 / bots.length.as_secs_f64());
    report.find(Finding {
        measure: format!("people's p99 beside {tables} tables of `strong` bots ({bot_rate} bot moves/s)"),
        pegs: compared(p99, "ms", floor),
        beside: format!("without the bots {} ms", figure(floor)),
        target: Some(("at most 2×", p99 <= 2.0 * floor)),
    });
    Ok(())
}
