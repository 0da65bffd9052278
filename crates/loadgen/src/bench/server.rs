//! A Pegs server or a relay, started for one measurement.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use anyhow::Context;
use tempfile::TempDir;

use super::{Args, process::Process};
use crate::{
    load::{Dialect, Target},
    usage::Usage,
};

const DATABASE: &str = "pegs.db";

pub struct Server {
    pub target: Target,
    // Ends before its folder goes.
    process: Process,
    command: Command,
    folder: Option<TempDir>,
}

impl Server {
    pub fn start(args: &Args, dialect: Dialect) -> anyhow::Result<Self> {
        match dialect {
            Dialect::Pegs => Self::on_sqlite(args, &[]),
            Dialect::Relay => Self::launch(dialect, Command::new(beside_this_program("pegs-relay")?), None),
        }
    }

    /// Pegs on a new SQLite file.
    pub fn on_sqlite(args: &Args, flags: &[&str]) -> anyhow::Result<Self> {
        let folder = scratch_folder(args)?;
        let server = Self::on(args, &url_in(&folder), flags)?;
        Ok(Self { folder: Some(folder), ..server })
    }

    pub fn on(args: &Args, database: &str, flags: &[&str]) -> anyhow::Result<Self> {
        let mut command = serve(args, database)?;
        command.arg("--unlimited").args(flags);
        Self::launch(Dialect::Pegs, command, None)
    }

    /// Pegs with all its limits, on a copy of a [stopped](Self::into_data) server's data. It believes the addresses
    /// that this machine forwards for.
    pub fn limited(args: &Args, data: &TempDir) -> anyhow::Result<Self> {
        let folder = scratch_folder(args)?;
        for file in fs::read_dir(data)? {
            let file = file?;
            let copy = folder.path().join(file.file_name());
            fs::copy(file.path(), &copy)?;
            // Otherwise the server's flushes would pay for the copy.
            File::options().write(true).open(copy)?.sync_all()?;
        }
        let mut command = serve(args, &url_in(&folder))?;
        command.args(["--trusted-proxy", "127.0.0.1"]);
        Self::launch(Dialect::Pegs, command, Some(folder))
    }

    fn launch(dialect: Dialect, mut command: Command, folder: Option<TempDir>) -> anyhow::Result<Self> {
        let process = Process::start(&mut command)?;
        Ok(Self { target: Target::new(dialect, &[process.address()?], &[process.pid()])?, process, command, folder })
    }

    /// Kills the server, and gives what starts it again on the same data.
    pub fn kill(self) -> impl FnOnce() -> anyhow::Result<Self> {
        let Self { target, process, command, folder } = self;
        drop(process);
        move || Self::launch(target.dialect, command, folder)
    }

    /// Kills the server, and gives the folder of its SQLite file.
    pub fn into_data(self) -> anyhow::Result<TempDir> {
        self.folder.context("this server has no SQLite file")
    }

    pub fn sqlite_file(&self) -> anyhow::Result<PathBuf> {
        Ok(self.folder.as_ref().context("this server has no SQLite file")?.path().join(DATABASE))
    }

    pub fn usage(&self) -> Usage {
        Usage::of(&self.target.pids)
    }

    /// The value of a metric without labels.
    pub async fn metric(&self, name: &str) -> anyhow::Result<f64> {
        let metrics = self.target.get("/metrics").await?;
        let value = metrics.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok());
        value.with_context(|| format!("/metrics has no {name}"))
    }
}

fn serve(args: &Args, database: &str) -> anyhow::Result<Command> {
    let mut command = Command::new(args.pegs.clone().map_or_else(|| beside_this_program("pegs"), Ok)?);
    command.args(["serve", "--listen", "127.0.0.1:0", "--log-level", "warn", "--database", database]);
    Ok(command)
}

fn url_in(folder: &TempDir) -> String {
    format!("sqlite:{}", folder.path().join(DATABASE).display())
}

pub fn scratch_folder(args: &Args) -> anyhow::Result<TempDir> {
    let folder = TempDir::with_prefix_in("pegs-bench-", &args.data_dir);
    folder.with_context(|| format!("can't make a folder in {}; name another with --data-dir", args.data_dir.display()))
}

fn beside_this_program(name: &str) -> anyhow::Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION))
}
