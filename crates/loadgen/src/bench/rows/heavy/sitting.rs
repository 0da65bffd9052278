//! How long a whole circle takes to sit down at once, against as many people who join tables by their codes.

use std::time::Instant;

use futures_util::future::try_join_all;
use reqwest::Method;
use serde_json::json;

use crate::{
    bench::{
        Args,
        rows::{compared, median},
        server::Server,
    },
    load::{Ask, Circle, Names, Seat},
    report::{Finding, Report, figure},
};

const PEOPLE: usize = 40;
/// The tables are as large as those that a circle fills.
const SEATS: usize = 8;
/// One try takes only some milliseconds, so a round has several.
const TRIES: usize = 3;

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let (server, people) = (Server::on_sqlite(args, &[])?, args.scaled(PEOPLE));
    let target = &server.target;
    // This opens the connections, which the joins would otherwise pay for.
    millis_at_once((0..people).map(|_| target.ask(Method::GET, "/healthz"))).await?;

    let (mut joining, mut sitting) = (Vec::new(), Vec::new());
    for _ in 0..TRIES * args.rounds.get() {
        let mut tables: Vec<Seat> = Vec::new();
        for _ in 0..people.div_ceil(SEATS - 1) {
            tables.push(target.post("/api/tables", &json!({"seats": SEATS, "name": "Host"})).read().await?);
        }
        let join = |person: usize| {
            let path = format!("/api/tables/{}/join", tables[person / (SEATS - 1)].code);
            target.post(&path, &json!({"name": Names::Ordinary.nth(person)}))
        };
        joining.push(millis_at_once((0..people).map(join)).await?);

        let circle = Circle::found(target, people, Names::Ordinary).await?;
        let sit = |member| circle.ask(target, member, Method::POST, "/sit").json(&json!({}));
        sitting.push(millis_at_once((0..people).map(sit)).await?);
    }
    let [joining, sitting] = [joining, sitting].map(|tries| median(tries, |&millis| millis));
    report.find(Finding {
        measure: format!("until {people} members who press `sit` at once are all seated"),
        pegs: compared(sitting, "ms", joining),
        beside: format!("{people} plain joins {} ms", figure(joining)),
        target: Some(("at most 10×", sitting <= 10.0 * joining)),
    });
    Ok(())
}

async fn millis_at_once(requests: impl Iterator<Item = Ask>) -> anyhow::Result<f64> {
    let began = Instant::now();
    try_join_all(requests.map(Ask::done)).await?;
    Ok(began.elapsed().as_secs_f64() * 1e3)
}
