//! An outside program that plays in `pegs arena`: it is sent a position a line, and answers with an action a line.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::{
        Mutex, OnceLock,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use pegs_bots::arena::Contestant;
use pegs_engine::{Action, Observation, Position};
use pegs_protocol::{offers, parse_json};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::json;

use crate::mutex::lock;

/// Many times the longest answer.
const MAX_LINE_BYTES: u64 = 64 * 1024;
/// How much of a wrong answer an error quotes.
const QUOTED_CHARACTERS: usize = 200;

/// A command of the shell. One copy of it runs for each game that is played at the same time.
pub(super) struct Program {
    command: String,
    time_limit: Duration,
    idle: Mutex<Vec<Process>>,
    failure: OnceLock<String>,
}

struct Process {
    child: Child,
    positions: SyncSender<String>,
    answers: Receiver<Vec<u8>>,
}

#[derive(Deserialize)]
struct Answer {
    action: Action,
}

impl Program {
    pub(super) fn new(command: &str, time_limit: Duration) -> Self {
        Self { command: command.to_owned(), time_limit, idle: Mutex::default(), failure: OnceLock::new() }
    }

    /// What it did wrong, and in which position.
    pub(super) fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    fn ask(&self, position: &Position, line: String) -> anyhow::Result<Action> {
        let idle = lock(&self.idle).pop();
        let process = idle.map_or_else(|| Process::start(&self.command), Ok)?;
        // If it has stopped, waiting for its answer says so.
        process.positions.send(line).ok();
        let answer = match process.answers.recv_timeout(self.time_limit) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Timeout) => bail!(
                "gave no answer within {} s (--time-limit); it must end each answer with a line break, and flush it",
                self.time_limit.as_secs_f64()
            ),
            Err(RecvTimeoutError::Disconnected) => bail!("stopped without answering"),
        };
        let quoted: String = String::from_utf8_lossy(&answer).trim().chars().take(QUOTED_CHARACTERS).collect();
        let Answer { action } = parse_json(&answer)
            .map_err(|error| anyhow!(r#"answered {quoted:?}, which is not {{"action":…}}: {error}"#))?;
        position
            .choice(&action)
            .map_err(|refusal| anyhow!("answered {}, which is illegal: {refusal}", json!(action)))?;
        lock(&self.idle).push(process);
        Ok(action)
    }
}

impl Contestant for Program {
    fn choose(&self, Observation { position, .. }: &Observation, _: &mut ChaCha8Rng) -> Option<Action> {
        let Position { board, seat, hand, discards } = position;
        let bare = json!({"pegs": board.places(), "turn": seat, "hand": hand, "rules": board.rule_set(), "discards": discards});
        let mut line = bare.clone();
        line["legal"] = json!(offers(position));
        let answered = self.ask(position, format!("{line}\n"));
        let note = |error| self.failure.set(format!("the program `{}` {error:#}\nThe position: {bare}", self.command));
        answered.map_err(note).ok()
    }
}

impl Process {
    fn start(command: &str) -> anyhow::Result<Self> {
        ensure!(!command.trim().is_empty(), "is empty; write exec:COMMAND");
        let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };
        let started = Command::new(shell).args([flag, command]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.context("could not be started")?;
        let pipes = child.stdin.take().zip(child.stdout.take()).context("has no pipes")?;
        let ((positions, to_send), (received, answers)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
        // A pipe can block in either direction, so the time limit is kept by another thread than the one that uses them.
        thread::spawn(move || converse(pipes, &to_send, &received));
        Ok(Self { child, positions, answers })
    }
}

/// Passes lines back and forth until either side stops.
fn converse(
    (mut input, output): (ChildStdin, ChildStdout),
    positions: &Receiver<String>,
    answers: &SyncSender<Vec<u8>>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    for position in positions {
        // A program that has exited may have answered first.
        input.write_all(position.as_bytes()).ok();
        let mut answer = Vec::new();
        output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut answer).ok().filter(|&bytes| bytes > 0)?;
        answers.send(answer).ok()?;
    }
    Some(())
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
