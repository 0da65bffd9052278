//! Pegs on PostgreSQL.

use std::time::Duration;

use super::{TABLES, compared, median};
use crate::{
    bench::{
        Args,
        postgres::{Postgres, start_nats},
        process::Process,
        server::Server,
    },
    load::{Crowd, Dialect, IdleTables, Shape, Target, Timing},
    report::{Finding, Report, figure},
};

const IDLE_TABLES: usize = 10_000;
/// A node polls all of its tables this rarely, and the window of the idle row must not miss that.
const IDLE_WINDOW: Duration = Duration::from_secs(30);

/// Nodes on a new database, and NATS if there are several.
pub struct Cluster {
    target: Target,
    pub nodes: Vec<Server>,
    nats: Option<Process>,
    postgres: Postgres,
}

/// Microseconds of CPU for each move.
#[derive(Clone, Copy)]
struct Cost {
    nodes: f64,
    postgres: f64,
    nats: f64,
}

impl Cluster {
    pub fn start(args: &Args, count: usize) -> anyhow::Result<Self> {
        let postgres = Postgres::start(args)?;
        let (nats, nats_url) = (count > 1).then(start_nats).transpose()?.unzip();
        let flags: Vec<&str> = nats_url.iter().flat_map(|url| ["--nats", url]).collect();
        let nodes = (0..count).map(|_| Server::on(args, &postgres.url, &flags)).collect::<Result<Vec<_>, _>>()?;
        let (addresses, pids): (Vec<_>, Vec<_>) =
            nodes.iter().map(|node| (node.target.node(0), node.target.pids[0])).unzip();
        Ok(Self { target: Target::new(Dialect::Pegs, &addresses, &pids)?, nodes, nats, postgres })
    }

    async fn play_flat_out(
        &self,
        crowd: &mut Crowd,
        name: &str,
        args: &Args,
        report: &mut Report,
    ) -> anyhow::Result<Cost> {
        let load = format!("{} tables of 4, flat out", crowd.tables.len());
        let (backends, nats) = (self.postgres.pids()?, Vec::from_iter(self.nats.iter().map(Process::pid)));
        let timing = args.timing(None);
        let (sample, postgres, nats) =
            tokio::join!(crowd.play(&self.target, &timing), timing.usage(&backends), timing.usage(&nats));
        let sample = sample?;
        report.run(&load, name, &sample);
        let [postgres, nats] = [postgres, nats].map(|usage| usage.cpu.as_secs_f64() * 1e6 / sample.tally.moves as f64);
        Ok(Cost { nodes: sample.cpu_micros_per_move(), postgres, nats })
    }
}

impl Cost {
    fn total(&self) -> f64 {
        self.nodes + self.postgres + self.nats
    }

    fn parts(self) -> String {
        format!("nodes {}, PostgreSQL {}, NATS {} µs", figure(self.nodes), figure(self.postgres), figure(self.nats))
    }
}

pub async fn postgres(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = args.scaled(TABLES);
    for (nodes, name) in [(1, "PostgreSQL, one node"), (2, "PostgreSQL, every table on two nodes")] {
        let cluster = Cluster::start(args, nodes)?;
        let mut crowd = Crowd::gather(&cluster.target, Shape::FOUR_PEOPLE, tables).await?;
        let paced = crowd.play(&cluster.target, &args.timing(Some(Duration::from_millis(200)))).await?;
        report.run(&format!("{tables} tables, 5 moves/s each"), name, &paced);
        let cost = cluster.play_flat_out(&mut crowd, name, args, report).await?;
        let pegs = format!("{} µs", figure(cost.total()));
        report.find(Finding { measure: format!("CPU per move, {name}"), pegs, beside: cost.parts(), target: None });
    }
    Ok(())
}

pub async fn routed(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let mut runs =
        [(1, "one node"), (2, "two nodes"), (4, "four nodes")].map(|(nodes, name)| (nodes, name, Vec::new()));
    for round in 1..=args.rounds.get() {
        for (nodes, name, costs) in &mut runs {
            let cluster = Cluster::start(args, *nodes)?;
            let target = Target { routed: true, ..cluster.target.clone() };
            let mut crowd = Crowd::gather(&target, Shape::FOUR_PEOPLE, args.scaled(TABLES)).await?;
            costs.push(
                cluster.play_flat_out(&mut crowd, &format!("{name}, routed, round {round}"), args, report).await?,
            );
        }
    }
    let costs = runs.map(|(nodes, name, costs)| (nodes, name, median(costs, Cost::total)));
    let one_node = costs[0].2.total();
    for (nodes, name, cost) in costs {
        report.find(Finding {
            measure: format!("CPU per move with PostgreSQL and NATS, {name}, routed by table"),
            pegs: compared(cost.total(), "µs", one_node),
            beside: cost.parts(),
            target: (nodes > 1).then_some(("at most 1.3× one node", cost.total() <= 1.3 * one_node)),
        });
    }
    Ok(())
}

pub async fn idle(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = args.scaled(IDLE_TABLES);
    let cluster = Cluster::start(args, 2)?;
    let idle = IdleTables::gather(&Target { routed: true, ..cluster.target.clone() }, tables).await?;
    let window = IDLE_WINDOW.mul_f64(tables as f64 / IDLE_TABLES as f64);
    let (timing, backends) = (Timing::from_now(None, window), cluster.postgres.pids()?);
    let (postgres, nodes) = tokio::join!(timing.usage(&backends), timing.usage(&cluster.target.pids));
    idle.leave().await?;
    let [postgres, nodes] = [postgres, nodes].map(|usage| 100.0 * usage.cpu.div_duration_f64(window));
    report.find(Finding {
        measure: format!("PostgreSQL's CPU, {tables} connected tables on two nodes where nobody moves"),
        pegs: format!("{}% of a core", figure(postgres)),
        beside: format!("the nodes {}%", figure(nodes)),
        target: Some(("at most 2%", postgres <= 2.0)),
    });
    Ok(())
}
