//! Clients: tables that play, spectators that listen, and what they count.

mod audience;
mod crowd;
mod idle;
mod pegs;
mod relay;
mod scan;
mod socket;
mod table;
mod tally;

use std::{
    fmt::{self, Display},
    net::SocketAddr,
    sync::Arc,
};

pub use audience::Audience;
pub use crowd::{Crowd, Timing, for_each_table};
pub use idle::IdleTables;
pub use table::{Shape, Table};
pub use tally::{Sample, Tally};

/// What a server speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Pegs,
    Relay,
}

impl Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pegs => "Pegs",
            Self::Relay => "relay",
        })
    }
}

/// A running server, or the nodes of one.
#[derive(Debug, Clone)]
pub struct Target {
    pub dialect: Dialect,
    pub nodes: Arc<[SocketAddr]>,
    /// Whether the tables take the nodes in turn, as behind Caddy. Otherwise the seats of every table do.
    pub routed: bool,
    /// The processes whose CPU time and memory are the server's.
    pub pids: Arc<[u32]>,
    pub http: reqwest::Client,
}

impl Target {
    pub fn new(dialect: Dialect, nodes: &[SocketAddr], pids: &[u32]) -> anyhow::Result<Self> {
        let http = reqwest::Client::builder().no_proxy().timeout(table::PATIENCE).build()?;
        Ok(Self { dialect, nodes: nodes.into(), routed: false, pids: pids.into(), http })
    }

    /// The nodes that one table's requests go to.
    pub fn for_table(&self, table: usize) -> Self {
        if self.routed { Self { nodes: [self.node(table)].into(), ..self.clone() } } else { self.clone() }
    }

    pub fn node(&self, client: usize) -> SocketAddr {
        self.nodes[client % self.nodes.len()]
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.node(0))
    }

    pub async fn get(&self, path: &str) -> anyhow::Result<String> {
        Ok(self.http.get(self.url(path)).send().await?.error_for_status()?.text().await?)
    }
}
