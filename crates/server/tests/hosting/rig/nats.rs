//! A NATS server of a test's own.

use std::{
    path::Path,
    process::{Child, Command, Stdio},
};

use tokio::net::TcpStream;

use super::Port;
use crate::support::eventually;

pub struct Nats {
    port: Port,
    child: Option<Child>,
}

impl Nats {
    pub const PASSWORD: &str = "a-nats-password";

    pub async fn start() -> Self {
        let mut nats = Self { port: Port::reserve(), child: None };
        nats.run().await;
        nats
    }

    pub async fn run(&mut self) {
        // Debian's is not on an ordinary user's path.
        let program = Some("/usr/sbin/nats-server").filter(|path| Path::new(path).exists()).unwrap_or("nats-server");
        let mut command = Command::new(program);
        command.args(["-a", "127.0.0.1", "-p", &self.port().to_string(), "--user", "pegs", "--pass", Self::PASSWORD]);
        self.child = Some(command.stderr(Stdio::null()).spawn().expect("these tests need nats-server"));
        eventually("NATS started", async || TcpStream::connect(("127.0.0.1", self.port())).await.ok()).await;
    }

    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    pub fn port(&self) -> u16 {
        self.port.number()
    }

    pub fn url_at(port: u16) -> String {
        format!("nats://pegs:{}@127.0.0.1:{port}", Self::PASSWORD)
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        self.kill();
    }
}
