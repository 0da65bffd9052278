//! `pegs-loadgen bench`: starts every server, and measures Pegs against each target beside the relay.

mod chart;
mod database;
mod peers;
mod postgres;
mod process;
mod rows;
mod server;

use std::{
    num::NonZero,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::ValueEnum;
use rows::Row;

use crate::{
    load::{Crowd, Deed, Sample, Shape, Target, Timing},
    report::Report,
    usage,
};

/// Starts Pegs, the relay and the peers on this machine, and measures them side by side.
#[derive(Debug, Clone, clap::Args)]
pub struct Args {
    /// What to measure [default: everything]
    #[arg(long, value_delimiter = ',')]
    rows: Vec<Row>,
    /// How long each measurement lasts, after a warm-up a quarter as long
    #[arg(long, default_value = "8", value_parser = crate::play::seconds)]
    seconds: Duration,
    /// How often the cpu, routed, heavy and abuse rows are run; the median counts
    #[arg(long, default_value = "3")]
    rounds: NonZero<usize>,
    /// The percentage of the full numbers of tables and spectators, and of the sizes of files, games and circles
    #[arg(long, default_value = "100")]
    percent: NonZero<usize>,
    /// What the abuse row's client does, to find what costs most [default: everything]
    #[arg(long, value_delimiter = ',')]
    deeds: Vec<Deed>,
    /// Leaves out Colyseus and boardgame.io
    #[arg(long)]
    no_peers: bool,
    /// Where the cpu row writes its chart, as SVG
    #[arg(long)]
    chart: Option<PathBuf>,
    /// The server's binary [default: pegs, beside this program]
    #[arg(long)]
    pegs: Option<PathBuf>,
    /// Another pegs binary, whose CPU per move the cpu row measures too
    #[arg(long)]
    against: Option<PathBuf>,
    /// Where databases are made. On a tmpfs, commits would seem free
    #[arg(long, default_value = "/var/tmp")]
    data_dir: PathBuf,
}

impl Args {
    fn scaled(&self, full: usize) -> usize {
        (full * self.percent.get()).div_ceil(100)
    }

    fn timing(&self, pace: Option<Duration>) -> Timing {
        Timing::from_now(pace, self.seconds)
    }

    /// Seats so many tables of four, and has them play one window.
    async fn measure(&self, target: &Target, tables: usize, pace: Option<Duration>) -> anyhow::Result<Sample> {
        Crowd::gather(target, Shape::FOUR_PEOPLE, tables).await?.play(target, &self.timing(pace)).await
    }
}

/// Runs the command.
pub async fn run(args: &Args) -> anyhow::Result<()> {
    let rows = if args.rows.is_empty() { Row::value_variants() } else { &args.rows };
    let began = Instant::now();
    let mut report = Report::default();
    for (number, row) in (1..).zip(rows) {
        let name = format!("{row:?}").to_lowercase();
        eprintln!("[{number}/{}] {name}, after {} s", rows.len(), began.elapsed().as_secs());
        if let Err(error) = row.run(args, &mut report).await {
            report.fail(&name, &format!("{error:#}"));
        }
    }
    println!(
        "Measured on {}, with the clients on the same machine, in {:?} windows.\n",
        usage::hardware(),
        args.seconds
    );
    report.finish()
}
