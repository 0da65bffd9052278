//! `pegs-loadgen play`: load on a server that is already running, as for profiling it.

use std::{net::SocketAddr, num::NonZero, time::Duration};

use crate::{
    load::{Audience, Crowd, Dialect, Shape, Target, Timing},
    report::{Report, figure},
    usage::Usage,
};

/// Plays whole games on your own server, started with --unlimited.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The server, such as 127.0.0.1:8080; or several nodes, which the seats take in turn
    #[arg(required = true)]
    nodes: Vec<SocketAddr>,
    /// The server's process, to report its CPU time and memory; once for each node
    #[arg(long = "pid")]
    pids: Vec<u32>,
    /// The server is pegs-relay
    #[arg(long)]
    relay: bool,
    /// How many tables play at once
    #[arg(long, default_value = "200")]
    tables: NonZero<usize>,
    /// The people at each: 4, 6 or 8
    #[arg(long, default_value = "4")]
    seats: NonZero<usize>,
    /// The spectators at each
    #[arg(long, default_value_t = 0)]
    spectators: usize,
    /// The time between a table's moves [default: flat out]
    #[arg(long)]
    pace_ms: Option<NonZero<u32>>,
    /// How long to measure, after a warm-up a quarter as long
    #[arg(long, default_value = "8", value_parser = seconds)]
    seconds: Duration,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number from 0.1 to 86400")
}

/// Runs the command.
pub async fn run(args: &Args) -> anyhow::Result<()> {
    let Args { tables, seats, spectators, .. } = *args;
    let dialect = if args.relay { Dialect::Relay } else { Dialect::Pegs };
    let target = Target::new(dialect, &args.nodes, &args.pids)?;
    let load = format!("{tables} tables of {seats}");
    let empty = Usage::of(&target.pids);

    eprintln!("seating {load}");
    let mut crowd = Crowd::gather(&target, Shape { seats: seats.get(), ..Shape::FOUR_PEOPLE }, tables.get()).await?;
    let audience = Audience::gather(&target, &mut crowd.tables, spectators).await?;
    eprintln!("playing for {:?}, after the warm-up", args.seconds);
    let timing = Timing::from_now(args.pace_ms.map(|pace| Duration::from_millis(pace.get().into())), args.seconds);
    let (heard, mut sample) = tokio::try_join!(audience.hear(&timing), crowd.play(&target, &timing))?;

    println!("games finished: {}", crowd.tables.iter().map(|table| table.games_finished()).sum::<usize>());
    if spectators > 0 {
        println!("moves delivered to spectators: {}", heard.moves);
        sample.tally.add(heard.errors_only());
    }
    if !args.pids.is_empty() {
        let sockets = tables.get() * (seats.get() + spectators);
        println!("memory per socket: {} KiB", figure(sample.server.kib_per_socket(empty, sockets)));
    }
    println!();
    let mut report = Report::default();
    report.run(&load, dialect, &sample);
    report.finish()
}
