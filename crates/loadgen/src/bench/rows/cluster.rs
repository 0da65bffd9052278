//! Pegs on PostgreSQL.

use std::time::Duration;

use super::TABLES;
use crate::{
    bench::{
        Args,
        postgres::{Postgres, start_nats},
        server::Server,
    },
    load::{Crowd, Dialect, Shape, Target},
    report::{Finding, Report, figure},
};

pub async fn postgres(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = args.scaled(TABLES);
    for (nodes, name) in [(1, "PostgreSQL, one node"), (2, "PostgreSQL, two nodes")] {
        let postgres = Postgres::start(args)?;
        let nats = (nodes > 1).then(start_nats).transpose()?;
        let flags: Vec<&str> = nats.iter().flat_map(|(_, url)| ["--nats", url]).collect();
        let servers = (0..nodes).map(|_| Server::on(args, &postgres.url, &flags)).collect::<Result<Vec<_>, _>>()?;
        let (addresses, pids): (Vec<_>, Vec<_>) =
            servers.iter().map(|server| (server.target.node(0), server.target.pids[0])).unzip();
        let target = Target::new(Dialect::Pegs, &addresses, &pids)?;

        let mut crowd = Crowd::gather(&target, Shape::FOUR_PEOPLE, tables).await?;
        let paced = crowd.play(&target, &args.timing(Some(Duration::from_millis(200)))).await?;
        report.run(&format!("{tables} tables, 5 moves/s each"), name, &paced);

        let (backends, broker) = (postgres.pids()?, Vec::from_iter(nats.iter().map(|(nats, _)| nats.pid())));
        let timing = args.timing(None);
        let (sample, database, broker) =
            tokio::join!(crowd.play(&target, &timing), timing.usage(&backends), timing.usage(&broker));
        let sample = sample?;
        report.run(&format!("{tables} tables of 4, flat out"), name, &sample);

        let [database, broker] = [database, broker].map(|usage| figure(usage.cpu_micros_per(sample.tally.moves)));
        let broker = if nats.is_some() { format!(", NATS {broker} µs") } else { String::new() };
        report.find(Finding {
            measure: format!("CPU per move, {name}"),
            pegs: format!("{} µs", figure(sample.cpu_micros_per_move())),
            beside: format!("and PostgreSQL itself {database} µs{broker}"),
            target: None,
        });
    }
    Ok(())
}
