//! The measurements, one for each target.

mod abuse;
mod cluster;
mod cost;
mod growth;
mod heavy;
mod latency;
mod recovery;
mod windows;

use super::Args;
use crate::report::{Report, figure};

/// The tables of most rows.
const TABLES: usize = 200;
/// The tables of a full server: 16,000 sockets.
const MANY_TABLES: usize = 4000;
/// The largest circle, and a long history for it.
const MEMBERS: usize = 300;
const HISTORY: usize = 20_000;
/// The entries of a very long game.
const ENTRIES: usize = 16_000;

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Row {
    /// Server CPU per move, flat out
    Cpu,
    /// Memory per seated socket
    Memory,
    /// Latency with 16,000 sockets
    Sockets,
    /// CPU per move with ten times the tables
    Tables,
    /// CPU per move, start-up and the public list with ten times the stored games
    Stored,
    /// 2,000 spectators on one table
    Spectators,
    /// Every client reconnecting after a restart
    Restart,
    /// People's latency beside tables of strong bots
    Bots,
    /// Memory after many tables have come and gone
    Churn,
    /// PostgreSQL with one node, and with every table on two
    Postgres,
    /// CPU per move of one, two and four nodes, with each table on one of them
    Routed,
    /// PostgreSQL's CPU under 10,000 connected tables where nobody moves
    Idle,
    /// What large files, long games, long histories and crowds cost
    Heavy,
    /// People's latency while one address does the costliest things that the limits allow
    Abuse,
}

impl Row {
    pub async fn run(self, args: &Args, report: &mut Report) -> anyhow::Result<()> {
        match self {
            Self::Cpu => cost::cpu(args, report).await,
            Self::Memory => cost::memory(args, report).await,
            Self::Sockets => latency::sockets(args, report).await,
            Self::Tables => growth::tables(args, report).await,
            Self::Stored => growth::stored(args, report).await,
            Self::Spectators => latency::spectators(args, report).await,
            Self::Restart => recovery::restart(args, report).await,
            Self::Bots => latency::bots(args, report).await,
            Self::Churn => recovery::churn(args, report).await,
            Self::Postgres => cluster::postgres(args, report).await,
            Self::Routed => cluster::routed(args, report).await,
            Self::Idle => cluster::idle(args, report).await,
            Self::Heavy => heavy::all(args, report).await,
            Self::Abuse => abuse::run(args, report).await,
        }
    }
}

/// A value, and how many times `base` it is.
fn compared(value: f64, unit: &str, base: f64) -> String {
    format!("{} {unit} ({}×)", figure(value), figure(value / base))
}

fn median<T>(mut values: Vec<T>, key: impl Fn(&T) -> f64) -> T {
    values.sort_by(|this, that| key(this).total_cmp(&key(that)));
    values.swap_remove(values.len() / 2)
}
