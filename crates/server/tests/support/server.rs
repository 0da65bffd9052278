//! A running `pegs serve`.

use std::{
    fs::{self, File},
    ops::Deref,
    path::Path,
    process::{ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    time::timeout,
};

use super::PATIENCE;

/// The binary, to be run in `folder`.
pub fn pegs(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegs"));
    command.current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
    command
}

/// Its folder, which holds the default `pegs.db` and the log, lasts across restarts.
pub struct Server {
    pub folder: TempDir,
    pub flags: Vec<String>,
    pub env: Vec<(String, String)>,
    http: Http,
    child: Option<Child>,
}

impl Server {
    /// With no rate limits, and bots that don't wait.
    pub async fn start() -> Self {
        Self::with(&["--unlimited", "--bot-delay-ms", "0"]).await
    }

    pub async fn with(flags: &[&str]) -> Self {
        let mut server = Self::stopped(flags);
        server.run().await;
        server
    }

    pub fn stopped(flags: &[&str]) -> Self {
        let flags = flags.iter().map(ToString::to_string).collect();
        Self { folder: TempDir::new().unwrap(), flags, env: Vec::new(), http: Http::at(""), child: None }
    }

    /// Starts the process on a new free port, unless its flags name one.
    pub async fn run(&mut self) {
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let mut command = pegs(self.folder.path());
        command.arg("serve").args(&self.flags).env("PEGS_LISTEN", "127.0.0.1:0").envs(self.env.clone());
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap();
        let line = line.unwrap_or_else(|| panic!("the server didn't start: {}", self.log()));
        self.http = Http::at(line.split_once("http://").unwrap().1);
        self.child = Some(child);
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.as_ref().unwrap().id().unwrap() as i32).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub async fn exited(&mut self) -> ExitStatus {
        timeout(PATIENCE, self.child.take().unwrap().wait()).await.unwrap().unwrap()
    }

    /// SIGKILL.
    pub async fn kill(&mut self) {
        self.signal(Signal::KILL);
        self.exited().await;
    }

    pub async fn restart(&mut self) {
        self.kill().await;
        self.run().await;
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

/// A failing test shows what its servers said last.
impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(log) = fs::read_to_string(self.folder.path().join("log"))
        {
            let lines: Vec<_> = log.lines().collect();
            eprintln!("the server at {}:\n{}", self.address, lines[lines.len().saturating_sub(30)..].join("\n"));
        }
    }
}

impl Deref for Server {
    type Target = Http;

    fn deref(&self) -> &Http {
        &self.http
    }
}

/// Where a server, or a proxy before it, listens.
#[derive(Clone)]
pub struct Http {
    pub address: String,
    /// Sent with every request and upgrade.
    pub headers: Vec<(&'static str, String)>,
    client: reqwest::Client,
}

impl Http {
    pub fn at(address: &str) -> Self {
        let client = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(PATIENCE).build().unwrap();
        Self { address: address.to_owned(), headers: Vec::new(), client }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut http = self.clone();
        http.headers.push((name, value.to_owned()));
        http
    }

    pub fn request(&self, method: reqwest::Method, path: &str) -> reqwest::RequestBuilder {
        let request = self.client.request(method, format!("http://{}{path}", self.address));
        self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value))
    }

    /// The status and the body, which is a JSON string if it is not JSON.
    pub async fn get(&self, path: &str) -> (u16, Value) {
        answer(self.request(reqwest::Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: impl ToString) -> (u16, Value) {
        answer(self.request(reqwest::Method::POST, path).body(body.to_string())).await
    }

    /// The value of a line of `/metrics`.
    pub async fn metric(&self, name: &str) -> f64 {
        let (_, text) = self.get("/metrics").await;
        let value = text.as_str().unwrap().lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {name} in {text}")).parse().unwrap()
    }
}

async fn answer(request: reqwest::RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    let status = response.status().as_u16();
    let text = response.text().await.unwrap();
    (status, serde_json::from_str(&text).unwrap_or(Value::String(text)))
}
