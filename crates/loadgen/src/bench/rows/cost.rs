//! What a move and a socket cost, beside the relay and the peers.

use std::{fs, time::Duration};

use anyhow::Context;

use super::{TABLES, compared, median};
use crate::{
    bench::{Args, chart, peers::Peer, server::Server},
    load::{Dialect, Sample},
    report::{Finding, Report, figure},
    usage::Usage,
};

const RELAY: usize = 0;
const PEGS: usize = 1;
const COLYSEUS: usize = 2;

/// One window on each server in the order above, with what it used while empty.
async fn on_every_server(
    args: &Args,
    report: &mut Report,
    load: &str,
    (tables, pace): (usize, Option<Duration>),
) -> anyhow::Result<Vec<(String, Sample, Usage)>> {
    let mut runs = Vec::new();
    let mut keep = |name: String, (sample, empty): (Sample, Usage)| {
        report.run(load, &name, &sample);
        runs.push((name, sample, empty));
    };
    for dialect in [Dialect::Relay, Dialect::Pegs] {
        let server = Server::start(args, dialect)?;
        let empty = server.usage();
        keep(dialect.to_string(), (args.measure(&server.target, tables, pace).await?, empty));
    }
    for peer in Peer::chosen(args) {
        keep(peer.name.to_owned(), peer.measure(args, tables, pace)?);
    }
    Ok(runs)
}

fn finding(measure: String, unit: &str, figures: &[(String, f64)], target: (&'static str, bool)) -> Finding {
    let others = figures.iter().enumerate().filter(|&(index, _)| index != PEGS);
    let others: Vec<String> = others.map(|(_, (name, value))| format!("{name} {} {unit}", figure(*value))).collect();
    let pegs = compared(figures[PEGS].1, unit, figures[RELAY].1);
    Finding { measure, pegs, beside: others.join(", "), target: Some(target) }
}

pub async fn cpu(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = args.scaled(TABLES);
    let load = format!("{tables} tables of 4, flat out");
    // The servers take turns, so that a slow minute of the machine's is not one server's alone.
    let (mut rounds, mut other_binary) = (Vec::new(), Vec::new());
    for round in 1..=args.rounds.get() {
        let load = format!("{load}, round {round}");
        if let Some(binary) = &args.against {
            let server = Server::start(&Args { pegs: Some(binary.clone()), ..args.clone() }, Dialect::Pegs)?;
            let sample = args.measure(&server.target, tables, None).await?;
            report.run(&load, binary.display(), &sample);
            other_binary.push(sample.cpu_micros_per_move());
        }
        rounds.push(on_every_server(args, report, &load, (tables, None)).await?);
    }
    let of_server = |index: usize| {
        let micros = rounds.iter().map(|runs| runs[index].1.cpu_micros_per_move()).collect();
        (rounds[0][index].0.clone(), median(micros, |&micros| micros))
    };
    let micros: Vec<(String, f64)> = (0..rounds[0].len()).map(of_server).collect();

    let near_relay = micros[PEGS].1 <= 1.5 * micros[RELAY].1;
    let target = match micros.get(COLYSEUS) {
        Some(colyseus) => ("at most 1.5× the relay, and less than Colyseus", near_relay && micros[PEGS].1 < colyseus.1),
        None => ("at most 1.5× the relay", near_relay),
    };
    report.find(finding(format!("server CPU per move, {load}"), "µs", &micros, target));
    if let Some(binary) = &args.against {
        let other = median(other_binary, |&micros| micros);
        report.find(Finding {
            measure: format!("server CPU per move, against {}", binary.display()),
            pegs: compared(micros[PEGS].1, "µs", other),
            beside: format!("{} µs", figure(other)),
            target: Some(("at most 1.1×", micros[PEGS].1 <= 1.1 * other)),
        });
    }
    let Some(path) = &args.chart else { return Ok(()) };
    fs::write(path, chart::svg(&load, &micros)).with_context(|| format!("can't write {}", path.display()))
}

pub async fn memory(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = args.scaled(1000);
    // Quick enough to fill each table's log of recent moves within the run.
    let pace = Some(Duration::from_millis(250));
    let runs = on_every_server(args, report, &format!("{tables} tables, 4 moves/s each"), (tables, pace)).await?;
    let kib: Vec<(String, f64)> =
        runs.into_iter().map(|(name, sample, empty)| (name, sample.server.kib_per_socket(empty, 4 * tables))).collect();
    let target = ("at most 2× the relay", kib[PEGS].1 <= 2.0 * kib[RELAY].1);
    report.find(finding(format!("memory per seated socket, {tables} tables"), "KiB", &kib, target));
    Ok(())
}
