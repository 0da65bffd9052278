//! A NATS server of a test's own.

use std::process::{Child, Command, Stdio};

use tokio::net::TcpStream;

use super::{Port, system_program};
use crate::support::eventually;

pub struct Nats {
    port: Port,
    password: &'static str,
    child: Option<Child>,
}

impl Nats {
    pub const PASSWORD: &str = "a-nats-password";

    pub async fn start() -> Self {
        Self::with_password(Self::PASSWORD).await
    }

    pub async fn with_password(password: &'static str) -> Self {
        let mut nats = Self { port: Port::reserve(), password, child: None };
        nats.run().await;
        nats
    }

    pub async fn run(&mut self) {
        let mut command = Command::new(system_program("nats-server"));
        command.args(["-a", "127.0.0.1", "-p", &self.port().to_string(), "--user", "pegs", "--pass", self.password]);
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
