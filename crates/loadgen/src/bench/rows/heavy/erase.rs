//! How long people wait while an erasure that changes nothing is repeated during a backup.

use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    bench::{
        Args,
        database::Database,
        rows::{TABLES, windows::Windows},
        server::Server,
    },
    load::{Circle, Crowd, Names, Shape, Timing},
    report::Report,
};

/// About as often as the limit on requests would let one address.
const PAUSE: Duration = Duration::from_millis(20);

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let server = Server::on_sqlite(args, &[])?;
    let (target, mut database) = (&server.target, Database::of(&server).await?);
    let circle = Circle::found(target, 2, Names::Ordinary).await?;
    let erase = json!({"type": "remove", "member": circle.members[1].id, "erase": true});
    circle.act(target, &erase).done().await?;
    let repeat = async |timing: &Timing| {
        sleep_until(timing.window.start).await;
        let mut repeats = 0;
        while Instant::now() < timing.window.end {
            circle.act(target, &erase).done().await?;
            repeats += 1;
            sleep(PAUSE).await;
        }
        Ok(repeats)
    };

    let mut people = Crowd::gather(target, Shape::FOUR_PEOPLE, args.scaled(TABLES)).await?;
    let (mut windows, mut repeats) = (Windows::default(), 0);
    for _ in 0..args.rounds.get() {
        let round = windows.round((&mut people, target), ("erasures in a backup", repeat), args, report);
        repeats += database.reading_during(round).await?;
    }
    let measure = "people's p99 during a backup, while an `erase` that changes nothing is repeated".to_owned();
    report.find(windows.finding(measure, &format!("{repeats} repeats")));
    Ok(())
}
