//! What grows with a file, a game, a history or a crowd.

mod erase;
mod long_games;
mod pages;
mod sitting;
mod tallies;

use std::time::{Duration, Instant};

use crate::{
    bench::{Args, server::Server},
    report::Report,
};

/// A part that fails, as one may with an earlier release, leaves the others to be measured.
pub async fn all(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let parts = [
        ("tallies", tallies::run(args, report).await),
        ("long games", long_games::run(args, report).await),
        ("recounts", pages::recounts(args, report).await),
        ("erase", erase::run(args, report).await),
        ("sitting", sitting::run(args, report).await),
        ("tables held", pages::tables_held(args, report).await),
    ];
    for (part, outcome) in parts {
        outcome.unwrap_or_else(|error| report.fail(&format!("heavy, {part}"), &format!("{error:#}")));
    }
    Ok(())
}

/// The server's CPU time for one `request(0)` and for one `request(1)`, in milliseconds. The system counts that time in
/// ticks, so each is repeated for a while. They take turns, so that other load falls on both alike.
async fn cpu_millis(
    server: &Server,
    args: &Args,
    mut request: impl AsyncFnMut(usize) -> anyhow::Result<()>,
) -> anyhow::Result<[f64; 2]> {
    let mut totals = [(Duration::ZERO, 0); 2];
    for _ in 0..args.rounds.get() {
        for (which, (cpu, count)) in totals.iter_mut().enumerate() {
            let (before, began) = (server.usage(), Instant::now());
            loop {
                request(which).await?;
                *count += 1;
                if began.elapsed() >= args.seconds / 8 {
                    break;
                }
            }
            *cpu += server.usage().since(before).cpu;
        }
    }
    Ok(totals.map(|(cpu, count)| cpu.as_secs_f64() * 1e3 / f64::from(count)))
}
