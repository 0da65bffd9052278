//! What it costs to ask again about a very long game, against one a tenth as long.

use anyhow::bail;

use super::cpu_millis;
use crate::{
    bench::{
        Args,
        rows::{ENTRIES, compared},
        server::Server,
    },
    load::{Filling, LongGame, Refusal, Target},
    report::{Finding, Report, figure},
};

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (server, entries) = (Server::on_sqlite(args, &[])?, args.scaled(ENTRIES));
    let target = &server.target;
    for (filling, called) in [(Filling::Settings, "changes of a setting"), (Filling::Turns, "turns")] {
        eprintln!("  playing a game of {entries} {called}");
        let games =
            [LongGame::play(target, entries / 10, filling).await?, LongGame::play(target, entries, filling).await?];
        let finding = |what: &str, [short, long]: [f64; 2]| Finding {
            measure: format!("CPU for a repeat of {what}, in a game of {entries} {called}"),
            pegs: compared(1e3 * long, "µs", 1e3 * short),
            beside: format!("in one a tenth as long {} µs", figure(1e3 * short)),
            target: Some(("at most 1.5×", long <= 1.5 * short)),
        };

        // The first of each may read the game.
        for game in &games {
            practise_past_the_end(target, game).await?;
        }
        let practise = async |which: usize| practise_past_the_end(target, &games[which]).await;
        report.find(finding("practice from a turn past the end", cpu_millis(&server, args, practise).await?));

        let mut spectators = [games[0].watch(target).await?, games[1].watch(target).await?];
        for spectator in &mut spectators {
            LongGame::follow_anew(spectator).await?;
        }
        let follow = async |which: usize| LongGame::follow_anew(&mut spectators[which]).await;
        report.find(finding("`follow_chances` off and on", cpu_millis(&server, args, follow).await?));
    }
    Ok(())
}

async fn practise_past_the_end(target: &Target, game: &LongGame) -> anyhow::Result<()> {
    match game.practise(target, game.turns + 1).done().await {
        Ok(()) => bail!("practice began after the game's last turn"),
        Err(error) if error.downcast_ref::<Refusal>().is_some_and(|it| it.cause == "bad_request") => Ok(()),
        Err(error) => Err(error),
    }
}
