//! A start that can't work stops with one line that says what to do.

use std::{path::Path, process::Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::support::{PATIENCE, Server, pegs};

async fn complaint(folder: &Path, flags: &[&str]) -> String {
    let output = pegs(folder).env("PEGS_LISTEN", "127.0.0.1:0").args(flags).output();
    let output = tokio::time::timeout(PATIENCE, output).await.unwrap().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), complaint.lines().count(), output.stdout.len()), (Some(1), 1, 0), "{complaint}");
    complaint
}

#[tokio::test]
async fn a_busy_port_or_a_database_in_use_stops_the_start() {
    let server = Server::start().await;
    let elsewhere = TempDir::new().unwrap();
    let busy = complaint(elsewhere.path(), &["--listen", &server.address]).await;
    assert!(busy.contains("already in use") && busy.contains("--listen"), "{busy}");
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);

    let shared = complaint(server.folder.path(), &["serve"]).await;
    assert!(shared.contains("another Pegs server"), "{shared}");
    assert_eq!(server.get("/healthz").await.0, 200);
}

#[tokio::test]
async fn the_start_says_what_voice_can_reach_or_what_its_settings_lack() {
    let folder = TempDir::new().unwrap();
    assert!(complaint(folder.path(), &["--ice-server", "turn:a.example"]).await.contains("needs --turn-secret"));
    assert!(complaint(folder.path(), &["--turn-secret", "hush"]).await.contains("--ice-server"));
    for (flags, said) in [
        ("", "only players on one network; --ice-server lets it go further."),
        ("--no-voice", "Voice is off."),
        ("--ice-server stun:a.example", "with stun:a.example; the others need a turn: server."),
        ("--ice-server turn:a.example --turn-secret hush", "through turn:a.example where it must."),
        ("--public-url http://pegs.example", "Over plain http, friends can listen but not speak."),
    ] {
        let mut command = pegs(folder.path());
        command.args(["--listen", "127.0.0.1:0"]).args(flags.split_whitespace());
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut line = String::new();
        while !line.starts_with("Voice") {
            line = tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap().unwrap();
        }
        assert!(line.ends_with(said), "{line}");
        server.kill().await.unwrap();
    }
}

#[tokio::test]
async fn a_database_that_cant_be_used_stops_the_start() {
    let folder = TempDir::new().unwrap();
    let notes = "not a database, but long enough to be taken for one's header ".repeat(9);
    std::fs::write(folder.path().join("notes.txt"), &notes).unwrap();
    for url in
        ["sqlite:no/such/folder/pegs.db", "sqlite:.", "sqlite:notes.txt", "sqlite::memory:", "mysql://db", "pegs.db"]
    {
        let complaint = complaint(folder.path(), &["--database", url]).await;
        assert!(complaint.contains("--database"), "{complaint}");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("notes.txt")).unwrap(), notes);
    assert!(complaint(folder.path(), &["--nats", "nats://127.0.0.1:1"]).await.contains("PostgreSQL"));
}
