//! Colyseus and boardgame.io, each played by its own client library from `bench/`.

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::ensure;

use super::{Args, process::Process};
use crate::{load::Sample, usage::Usage};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench");

pub struct Peer {
    pub name: &'static str,
    folder: &'static str,
}

impl Peer {
    pub fn chosen(args: &Args) -> &'static [Self] {
        const ALL: &[Peer] =
            &[Peer { name: "Colyseus", folder: "colyseus" }, Peer { name: "boardgame.io", folder: "boardgame-io" }];
        if args.no_peers { &[] } else { ALL }
    }

    /// One window with so many tables of four, and what the server used before any came.
    pub fn measure(&self, args: &Args, tables: usize, pace: Option<Duration>) -> anyhow::Result<(Sample, Usage)> {
        ensure!(Path::new(FOLDER).join("node_modules").exists(), "run `npm ci` in bench/, or pass --no-peers");
        let server = Process::start(&mut node(&format!("{}/server.js", self.folder)))?;
        let address = server.address()?.to_string();
        let usage = || Usage::of(&[server.pid()]);
        let empty = usage();

        let numbers = [tables as u128, pace.unwrap_or_default().as_millis(), args.seconds.as_millis()];
        let client =
            Process::start(node("client.js").args([self.folder, &address]).args(numbers.map(|n| n.to_string())))?;
        // It prints a line as the window opens, one as it closes, and then its tally.
        client.line(args.seconds)?;
        let (opened, before) = (Instant::now(), usage());
        client.line(args.seconds)?;
        let (length, server) = (opened.elapsed(), usage().since(before));
        Ok((Sample { tally: serde_json::from_str(&client.line(Duration::ZERO)?)?, length, server }, empty))
    }
}

fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.current_dir(FOLDER).env("NODE_ENV", "production").arg(script);
    command
}
