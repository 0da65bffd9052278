//! Clients: tables that play, spectators that listen, and what they count.

mod audience;
mod circle;
mod crowd;
mod greedy;
mod http;
mod idle;
mod long_game;
mod pegs;
mod relay;
mod scan;
pub mod sheets;
mod socket;
mod table;
mod tally;

use std::{
    fmt::{self, Display},
    net::{Ipv4Addr, SocketAddr},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

pub use audience::Audience;
pub use circle::{Circle, Names};
pub use crowd::{Crowd, Timing, for_each_table};
pub use greedy::{Deed, Greedy, Hoard, Outcomes};
pub use http::{Ask, Refusal, Seat};
pub use idle::IdleTables;
pub use long_game::{Filling, LongGame};
pub use socket::Socket;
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
    /// Whom the requests are forwarded for, to a server that trusts this machine as its proxy.
    pub address: Option<Ipv4Addr>,
}

impl Target {
    pub fn new(dialect: Dialect, nodes: &[SocketAddr], pids: &[u32]) -> anyhow::Result<Self> {
        let http = reqwest::Client::builder().no_proxy().timeout(table::PATIENCE).build()?;
        Ok(Self { dialect, nodes: nodes.into(), routed: false, pids: pids.into(), http, address: None })
    }

    /// The same server, for a client whose address has used none of its limits.
    pub fn at_new_address(&self) -> Self {
        // 198.18.0.0/15 is set aside for benchmarks. It only ever appears in a header.
        static NEXT: AtomicU32 = AtomicU32::new(Ipv4Addr::new(198, 18, 0, 1).to_bits());
        Self { address: Some(NEXT.fetch_add(1, Ordering::Relaxed).into()), ..self.clone() }
    }

    /// The nodes that one table's requests go to. Where addresses count, each table has its own.
    pub fn for_table(&self, table: usize) -> Self {
        let own = if self.address.is_some() { self.at_new_address() } else { self.clone() };
        if self.routed { Self { nodes: [self.node(table)].into(), ..own } } else { own }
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
