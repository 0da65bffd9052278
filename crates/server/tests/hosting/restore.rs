//! The hosting guide's own commands for backing up and restoring PostgreSQL, taken from its text.

use std::{env, fs, os::unix::fs::PermissionsExt, process::Output};

use serde_json::json;
use tempfile::TempDir;
use tokio::process::Command;

use crate::{
    rig::{PASSWORD, Postgres, chat, stored},
    support::Server,
};

const GUIDE: &str = include_str!("../../../../docs/cluster.md");

/// Stands in for Docker: runs a command meant for the `postgres` container here, and notes any other.
const DOCKER: &str = r#"#!/bin/sh
case "$*" in
  "compose exec -T postgres "*) shift 4; exec "$@" ;;
  *) echo "$*" >>docker.log ;;
esac
"#;

/// An operator's shell, beside a PostgreSQL server that has the database `pegs`.
struct Shell {
    folder: TempDir,
    postgres: Postgres,
}

impl Shell {
    async fn open() -> Self {
        let shell = Self { folder: TempDir::new().unwrap(), postgres: Postgres::start().await };
        let docker = shell.folder.path().join("docker");
        fs::write(&docker, DOCKER).unwrap();
        fs::set_permissions(docker, fs::Permissions::from_mode(0o755)).unwrap();
        shell.ok("createdb -U pegs pegs").await;
        shell
    }

    async fn run(&self, script: &str) -> Output {
        let (folder, programs) = (self.folder.path(), Postgres::programs());
        let path = format!("{}:{}:{}", folder.display(), programs.display(), env::var("PATH").unwrap());
        let port = self.postgres.port().to_string();
        let settings = [("PATH", &*path), ("PGHOST", "127.0.0.1"), ("PGPORT", &port), ("PGPASSWORD", PASSWORD)];
        Command::new("sh").args(["-c", script]).current_dir(folder).envs(settings).output().await.unwrap()
    }

    async fn ok(&self, script: &str) -> String {
        let output = self.run(script).await;
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The schema and every row, less comments and what is said of `public` itself.
    async fn contents(&self) -> Vec<String> {
        let dump = self.ok("pg_dump -U pegs pegs").await;
        let counts =
            |line: &&str| !(line.is_empty() || line.starts_with(['-', '\\']) || line.contains(" SCHEMA public"));
        dump.lines().filter(counts).map(Into::into).collect()
    }

    async fn server(&self) -> Server {
        let url = format!("{}/pegs", self.postgres.url().strip_suffix("/postgres").unwrap());
        Server::with(&["--unlimited", "--database", &url]).await
    }
}

/// The one block of commands in the guide that has this word.
fn commands(word: &str) -> &'static str {
    let blocks = GUIDE.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let found: Vec<_> = blocks.filter(|block| block.contains(word)).collect();
    assert_eq!(found.len(), 1, "blocks with {word}");
    found[0]
}

#[tokio::test]
async fn the_guides_restore_brings_back_everything_whatever_the_database_holds() {
    let shell = Shell::open().await;
    let mut server = shell.server().await;
    let mut table = server.game(4, json!({})).await;
    table.play(5).await;
    table.players[0].ok(chat("before the backup")).await;
    table.next_turn().await;
    server.kill().await;
    shell.ok(commands("pg_dump")).await;
    let (seen, backed_up) = (stored(&table.players[0].view), shell.contents().await);

    let empty = "dropdb -U pegs --force pegs && createdb -U pegs pegs";
    let later_schema = "psql -U pegs pegs -c 'CREATE TABLE later (code TEXT COLLATE \"C\" REFERENCES tables)'";
    for (change, other_tables) in [(empty, None), (empty, Some(0)), (later_schema, Some(1))] {
        shell.ok(change).await;
        if let Some(count) = other_tables {
            server.run().await;
            for _ in 0..count {
                server.lobby(1, json!({})).await;
            }
            server.kill().await;
        }
        shell.ok(commands("psql")).await;
        assert_eq!(shell.contents().await, backed_up);
    }
    assert_eq!(shell.ok("tail -n 2 docker.log").await, "compose stop node1 node2\ncompose start node1 node2\n");

    server.run().await;
    table.reconnect(&[&server]).await;
    assert_eq!(stored(&table.players[0].view), seen);
    table.play(4).await;
}

#[tokio::test]
async fn with_a_bad_backup_it_fails_and_changes_nothing() {
    let mut shell = Shell::open().await;
    let mut server = shell.server().await;
    server.game(4, json!({})).await.play(3).await;
    shell.ok(commands("pg_dump")).await;
    server.lobby(1, json!({})).await;
    server.kill().await;
    let (before, good) = (shell.contents().await, shell.ok("cp pegs.sql good.sql; cat good.sql").await);

    let cut_short = "sed '/^COPY public.games/,$d' good.sql >pegs.sql";
    let damaged = "sed '/^COPY public.games/a nonsense' good.sql >pegs.sql";
    for spoil in ["rm pegs.sql", ": >pegs.sql", cut_short, damaged] {
        shell.ok(spoil).await;
        assert!(!shell.run(commands("psql")).await.status.success(), "{spoil}");
        assert_eq!(shell.contents().await, before, "{spoil}");
    }

    // Nor does a backup that fails replace the last good one.
    shell.ok("cp good.sql pegs.sql").await;
    shell.postgres.crash();
    assert!(!shell.run(commands("pg_dump")).await.status.success());
    assert_eq!(shell.ok("cat pegs.sql").await, good);
}
