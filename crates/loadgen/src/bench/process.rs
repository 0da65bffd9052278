//! A program that the benchmark has started, and that ends with it.

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use anyhow::Context;

/// Longer than the slowest peer takes to seat its tables.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Process {
    name: String,
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        let name = command.get_program().display().to_string();
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("can't start {name}"))?;
        let output = BufReader::new(child.stdout.take().context("no standard output")?);
        let (sender, lines) = mpsc::sync_channel(16);
        // Lines that nobody waits for are dropped, so that the program never blocks on its output.
        std::thread::spawn(move || output.lines().map_while(Result::ok).for_each(|line| drop(sender.try_send(line))));
        Ok(Self { name, child, lines })
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// The next line of its standard output, after so long at most and some patience.
    pub fn line(&self, expected_after: Duration) -> anyhow::Result<String> {
        let line = self.lines.recv_timeout(expected_after + PATIENCE);
        line.ok().with_context(|| format!("{} ended or fell silent", self.name))
    }

    /// The address on a server's first line.
    pub fn address(&self) -> anyhow::Result<SocketAddr> {
        let line = self.line(Duration::ZERO)?;
        let in_address = |letter: char| letter.is_ascii_digit() || ".:".contains(letter);
        let address = line.split_once("http://").and_then(|(_, rest)| rest.split(|letter| !in_address(letter)).next());
        address.and_then(|address| address.parse().ok()).with_context(|| format!("{} printed {line:?}", self.name))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _already_ended = self.child.kill().and_then(|()| self.child.wait());
    }
}
