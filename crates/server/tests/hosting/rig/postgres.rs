//! A PostgreSQL server of a test's own.

use std::{
    fs::{self, File},
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command},
};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::Port;
use crate::support::eventually;

pub const PASSWORD: &str = "a-database-password";
/// PostgreSQL won't run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: TempDir,
    port: Port,
    child: Option<Child>,
}

impl Postgres {
    pub async fn start() -> Self {
        let mut postgres = Self::create();
        postgres.run().await;
        postgres
    }

    /// Takes only TLS, with a certificate for `localhost` from the authority in `ca.crt`. `other.crt` is a stranger's.
    pub async fn with_tls() -> Self {
        let mut postgres = Self::create();
        let signed = "-CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";
        for (name, more) in [("ca", ""), ("other", ""), ("data/server", signed)] {
            let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
            let subject = name.replace('/', "-");
            let line = format!("req -x509 {key} -subj /CN={subject} -keyout {name}.key -out {name}.crt {more}");
            postgres.finish(Path::new("openssl"), &line);
        }
        fs::write(postgres.file("data/pg_hba.conf"), "hostssl all all 127.0.0.1/32 password").unwrap();
        fs::write(postgres.file("data/postgresql.auto.conf"), "ssl = on").unwrap();
        postgres.run().await;
        postgres
    }

    fn create() -> Self {
        let postgres = Self { folder: TempDir::new().unwrap(), port: Port::reserve(), child: None };
        if geteuid().is_root() {
            chown(postgres.folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        fs::write(postgres.file("password"), PASSWORD).unwrap();
        postgres.finish(&program("initdb"), "-D data -U pegs --pwfile password -A password -E UTF8 --no-locale -N");
        postgres
    }

    pub async fn run(&mut self) {
        let line = format!("-D data -h 127.0.0.1 -p {} -c unix_socket_directories= -F -c autovacuum=off", self.port());
        let log = File::create(self.file("log")).unwrap();
        self.child = Some(self.command(&program("postgres"), &line).stderr(log).spawn().unwrap());
        eventually("PostgreSQL started", async || {
            let log = fs::read_to_string(self.file("log")).unwrap();
            assert!(self.child.as_mut().unwrap().try_wait().unwrap().is_none(), "PostgreSQL stopped: {log}");
            log.contains("ready to accept connections").then_some(())
        })
        .await;
    }

    /// Stops it with no checkpoint, so that the next start is a recovery.
    pub fn crash(&mut self) {
        if let Some(mut child) = self.child.take()
            && child.try_wait().unwrap().is_none()
        {
            kill_process(Pid::from_child(&child), Signal::QUIT).unwrap();
            child.wait().unwrap();
        }
    }

    pub fn port(&self) -> u16 {
        self.port.number()
    }

    pub fn url(&self) -> String {
        Self::url_at(self.port())
    }

    pub fn url_at(port: u16) -> String {
        format!("postgres://pegs:{PASSWORD}@127.0.0.1:{port}/postgres")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url()).await.unwrap()
    }

    /// The folder that has `psql` and `pg_dump`; empty if they are on the path.
    pub fn programs() -> PathBuf {
        program("psql").with_file_name("")
    }

    /// Restores a dump into a new database, and gives that one's URL.
    pub fn dump_and_restore(&self) -> String {
        let (url, restored) = (self.url(), format!("{}2", self.url()));
        self.finish(&program("pg_dump"), &format!("-f dump.sql {url}"));
        self.finish(&program("createdb"), &format!("--maintenance-db {url} postgres2"));
        self.finish(&program("psql"), &format!("-X -v ON_ERROR_STOP=1 -f dump.sql {restored}"));
        restored
    }

    /// A dump with nothing in it that only `psql` understands.
    pub fn dump_as_sql(&self) -> String {
        self.finish(&program("pg_dump"), &format!("--inserts --no-owner -f dump.sql {}", self.url()));
        let dump = fs::read_to_string(self.file("dump.sql")).unwrap();
        dump.split_inclusive('\n').filter(|line| !line.starts_with('\\')).collect()
    }

    pub(super) fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn finish(&self, program: &Path, arguments: &str) {
        let output = self.command(program, arguments).output();
        let output = output.unwrap_or_else(|error| panic!("these tests need {}: {error}", program.display()));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

/// Debian keeps PostgreSQL's programs off the path.
fn program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let installed = versions.map(|version| version.path().join("bin").join(name)).filter(|path| path.exists());
    installed.max().unwrap_or_else(|| name.into())
}
