//! PgBouncer before a test's PostgreSQL, with its default settings.

use std::{
    fs,
    process::{Child, Stdio},
};

use tokio::net::TcpStream;

use super::{PASSWORD, Port, Postgres, system_program};
use crate::support::eventually;

pub struct PgBouncer {
    port: Port,
    child: Child,
}

impl Postgres {
    pub async fn behind_pgbouncer(&self) -> PgBouncer {
        let port = Port::reserve();
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\n\
             unix_socket_dir =\npool_mode = session\nauth_type = plain\nauth_file = users\n",
            self.port(),
            port.number()
        );
        fs::write(self.file("pgbouncer.ini"), settings).unwrap();
        fs::write(self.file("users"), format!("\"pegs\" \"{PASSWORD}\"\n")).unwrap();
        let child = self.command(&system_program("pgbouncer"), "pgbouncer.ini").stderr(Stdio::null()).spawn();
        let pgbouncer = PgBouncer { port, child: child.expect("this test needs pgbouncer") };
        let address = ("127.0.0.1", pgbouncer.port.number());
        eventually("PgBouncer started", async || TcpStream::connect(address).await.ok()).await;
        pgbouncer
    }
}

impl PgBouncer {
    pub fn url(&self) -> String {
        Postgres::url_at(self.port.number())
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
