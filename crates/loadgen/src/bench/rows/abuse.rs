//! How long people wait while one address does the costliest things that the limits allow.

use std::sync::Arc;

use clap::ValueEnum;
use tempfile::TempDir;

use super::{ENTRIES, HISTORY, MEMBERS, TABLES, windows::Windows};
use crate::{
    bench::{Args, database::Database, server::Server},
    load::{Circle, Crowd, Deed, Filling, Greedy, Hoard, LongGame, Names, Outcomes, Refusal, Shape, Timing, sheets},
    report::Report,
};

/// The review of a game of this length is made in some seconds.
const ORDINARY_TURNS: usize = 400;

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let server = Server::on_sqlite(args, &[])?;
    eprintln!("  storing a long game and two large circles");
    let play = |turns| LongGame::play(&server.target, args.scaled(turns), Filling::Turns);
    let games = [Arc::new(play(ENTRIES).await?), Arc::new(play(ORDINARY_TURNS).await?)];
    let mut hoards = Vec::new();
    for (names, called) in [(Names::Ordinary, "ordinary names"), (Names::Longest, "the longest names")] {
        // One place is left for a newcomer.
        let circle = Circle::found(&server.target, args.scaled(MEMBERS - 1).max(4), names).await?;
        Database::of(&server).await?.add_history(&circle, args.scaled(HISTORY)).await?;
        let hoard = Hoard::lay_in(&server.target, (circle, names), args.scaled(sheets::LARGEST), games.clone()).await?;
        hoards.push((Arc::new(hoard), called));
    }
    let data = server.into_data()?;
    for (hoard, called) in hoards {
        measure(&data, hoard, &format!("one greedy address with {called}"), args, report).await?;
    }
    Ok(())
}

async fn measure(
    data: &TempDir,
    hoard: Arc<Hoard>,
    name: &str,
    args: &Args,
    report: &mut Report,
) -> anyhow::Result<()> {
    let (deeds, missing) = rehearse(data, &hoard, args).await?;
    let (greedy, mut windows, mut outcomes) = (Greedy { hoard, deeds }, Windows::default(), Outcomes::default());
    for _ in 0..args.rounds.get() {
        // On one server, the reviews and games that the client has set going would run on into the next quiet window.
        let server = Server::limited(args, data)?;
        let target = server.target.at_new_address();
        let mut people = Crowd::gather(&target, Shape::FOUR_PEOPLE, args.scaled(TABLES)).await?;
        // It sits out the warm-up, in which it would spend its bursts unseen.
        let disturb = async |timing: &Timing| greedy.run(&target, timing.window.clone(), outcomes).await;
        outcomes = windows.round((&mut people, &target), (name, disturb), args, report).await?;
    }
    eprintln!("  done: {:?}", outcomes.done);
    if let Some(error) = &outcomes.first_error {
        report.fail(name, error);
    }
    let missing =
        if missing.is_empty() { String::new() } else { format!("; this server has no route for {missing:?}") };
    report.find(windows.finding(format!("people's p99 beside {name}"), &format!("{outcomes}{missing}")));
    Ok(())
}

/// Does each deed once, from an address of its own, since one that was always refused would make the row look good.
/// It gives those that work, and those that are not found, as in an earlier release.
async fn rehearse(data: &TempDir, hoard: &Hoard, args: &Args) -> anyhow::Result<(Vec<Deed>, Vec<Deed>)> {
    let server = Server::limited(args, data)?;
    let (mut working, mut missing) = (Vec::new(), Vec::new());
    for &deed in if args.deeds.is_empty() { Deed::value_variants() } else { &args.deeds } {
        match deed.perform(&server.target.at_new_address(), hoard, 0).await {
            Ok(()) => working.push(deed),
            Err(error) if error.downcast_ref::<Refusal>().is_some_and(|it| it.cause == "not_found") => {
                missing.push(deed)
            }
            Err(error) => return Err(error.context(format!("the deed {deed:?} doesn't work"))),
        }
    }
    Ok((working, missing))
}
