//! Caddy with the project's `Caddyfile`, before a test's cluster.

use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use tokio::net::TcpStream;

use super::{Cluster, Port};
use crate::support::{Http, eventually};

pub struct Caddy {
    pub http: Http,
    child: Child,
    _port: Port,
    _home: TempDir,
}

impl Cluster {
    pub async fn behind_caddy(&self) -> Caddy {
        let (port, home) = (Port::reserve(), TempDir::new().unwrap());
        let mut command = Command::new("caddy");
        command.args(["run", "--config", concat!(env!("CARGO_MANIFEST_DIR"), "/../../Caddyfile")]);
        command.env_clear().envs(std::env::var("PATH").map(|path| ("PATH", path))).env("HOME", home.path());
        command.env("PEGS_SITE", format!(":{}", port.number())).env("PEGS_BIND", "127.0.0.1");
        command.env("PEGS_NODES", [self.address(0), self.address(1)].join(" "));
        let child = command.stderr(Stdio::null()).spawn().expect("this test needs caddy");
        let caddy = Caddy { http: Http::at(&format!("127.0.0.1:{}", port.number())), child, _port: port, _home: home };
        eventually("Caddy started", async || TcpStream::connect(&caddy.http.address).await.ok()).await;
        caddy
    }
}

impl Drop for Caddy {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
