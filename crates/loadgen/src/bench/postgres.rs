//! A PostgreSQL server and a NATS server of the benchmark's own, with their default settings.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;

use super::{Args, process::Process, server::scratch_folder};
use crate::usage::family;

pub struct Postgres {
    pub url: String,
    folder: TempDir,
}

impl Postgres {
    pub fn start(args: &Args) -> anyhow::Result<Self> {
        let port = free_port()?;
        let postgres =
            Self { url: format!("postgres://pegs@127.0.0.1:{port}/postgres"), folder: scratch_folder(args)? };
        let options = format!("-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=");
        postgres.run("initdb", &["--username=pegs", "--auth=trust", "--no-sync"])?;
        postgres.run("pg_ctl", &["start", "--wait", "--log=log", "--options", &options])?;
        Ok(postgres)
    }

    /// The server and the backends that it has now.
    pub fn pids(&self) -> anyhow::Result<Vec<u32>> {
        let file = fs::read_to_string(self.folder.path().join("data/postmaster.pid"))?;
        Ok(family(file.lines().next().unwrap_or_default().parse()?))
    }

    fn run(&self, program: &str, arguments: &[&str]) -> anyhow::Result<()> {
        let mut command = Command::new(installed(program));
        command.args(arguments).current_dir(self.folder.path()).env("PGDATA", "data");
        // PostgreSQL refuses to run as root.
        #[cfg(unix)]
        if rustix::process::geteuid().is_root() {
            use std::os::unix::{fs::chown, process::CommandExt};
            const NOBODY: u32 = 65_534;
            chown(self.folder.path(), Some(NOBODY), Some(NOBODY))?;
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.output().with_context(|| format!("can't run {program}; is PostgreSQL installed?"))?;
        ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(())
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _never_started = self.run("pg_ctl", &["stop", "--mode=immediate"]);
    }
}

/// A NATS server and its URL.
pub fn start_nats() -> anyhow::Result<(Process, String)> {
    let port = free_port()?;
    let mut command = Command::new(installed("nats-server"));
    let nats =
        Process::start(command.args(["--addr", "127.0.0.1", "--port", &port.to_string()]).stderr(Stdio::null()))?;
    for _ in 0..500 {
        if TcpStream::connect(("127.0.0.1", port)).is_ok() {
            return Ok((nats, format!("nats://127.0.0.1:{port}")));
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    bail!("nats-server didn't open its port")
}

fn free_port() -> std::io::Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// Debian keeps these programs off a user's `PATH`.
fn installed(program: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let folders = versions.map(|version| version.path().join("bin")).chain([Path::new("/usr/sbin").to_owned()]);
    folders.map(|folder| folder.join(program)).filter(|path| path.exists()).max().unwrap_or_else(|| program.into())
}
