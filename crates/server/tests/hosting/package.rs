//! What `scripts/package` builds, unpacked into a folder, and the daily backup.

use std::{
    env, fs,
    io::{self, Write},
    path::Path,
    process::Command,
};

use serde_json::json;
use tempfile::TempDir;

use crate::{rig::run, support::Server};

const BINARY: &str = env!("CARGO_BIN_EXE_pegs");
const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Runs shell commands in a folder, with `pegs` on the path, and gives what they printed or complained of.
fn shell(folder: &Path, script: &str) -> Result<String, String> {
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let settings = [("PATH", &*path), ("PROJECT", PROJECT), ("BINARY", BINARY)];
    let output = Command::new("sh").args(["-ec", script]).current_dir(folder).envs(settings).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn the_archive_and_the_deb_hold_a_program_that_runs_and_a_caddyfile_for_one_server() {
    let folder = TempDir::new().unwrap();
    let sh = |script| shell(folder.path(), script);
    assert!(sh(r#""$PROJECT/scripts/package" /bin/true ."#).unwrap_err().contains("not a Pegs program"));
    let built = sh(r#""$PROJECT/scripts/package" "$BINARY" ."#).unwrap();
    let version = sh("pegs --version");
    assert_eq!(sh("tar -xzf pegs-*.tar.gz && ./pegs-*/pegs --version"), version);
    let caddy = sh("caddy adapt --config pegs-*/Caddyfile").unwrap();
    assert!(caddy.contains(r#"["pegs.example.org"]"#) && caddy.contains(r#"[{"dial":"127.0.0.1:8080"}]"#), "{caddy}");

    if sh("command -v dpkg-shlibdeps").is_err() {
        // The test harness would hide what `eprintln!` prints.
        writeln!(io::stderr(), "SKIPPED: the checks of the .deb, which need dpkg-dev").unwrap();
        return;
    }
    assert!(built.ends_with(".deb\n"), "{built}");
    assert_eq!(sh("dpkg-deb --extract pegs_*.deb root && root/usr/bin/pegs --version"), version);
    assert!(sh("dpkg-deb --field pegs_*.deb Depends").unwrap().starts_with("libc6 (>= "));
    sh(r#"cmp root/usr/share/pegs/turnserver.conf "$PROJECT/packaging/turnserver.conf""#).unwrap();
    let programs = sh("sed -n 's/^ExecStart=/root/p' root/lib/systemd/system/*.service | cut -d' ' -f1 | xargs ls");
    assert_eq!(programs.unwrap(), "root/usr/bin/pegs\nroot/usr/lib/pegs/backup\n");
}

#[tokio::test]
async fn the_daily_backup_keeps_the_last_few_and_drops_none_when_it_fails() {
    let server = Server::start().await;
    let table = server.lobby(1, json!({})).await;
    let sh = |script: &str| shell(server.folder.path(), script);
    let back_up = |settings: &str| sh(&format!(r#"{settings} "$PROJECT/packaging/backup" kept"#));
    sh("mkdir kept; cd kept; touch mine.db; for day in 1 2 3 4; do touch pegs-2020-01-0$day-040000.db; done").unwrap();
    let before = sh("ls kept");

    assert!(back_up("PEGS_KEEP_BACKUPS=1 PEGS_DATABASE=sqlite:gone.db").unwrap_err().contains("no such file"));
    assert!(back_up("PEGS_KEEP_BACKUPS=0").unwrap_err().contains("PEGS_KEEP_BACKUPS"));
    assert!(back_up("PEGS_KEEP_BACKUPS=1 PEGS_DATABASE=postgres://db/pegs").unwrap().contains("pg_dump"));
    assert_eq!(sh("ls kept"), before);

    back_up("PEGS_KEEP_BACKUPS=3").unwrap();
    let kept = sh("ls kept").unwrap();
    let [mine, oldest, _, latest] = kept.lines().collect::<Vec<_>>()[..] else { panic!("{kept}") };
    assert_eq!([mine, oldest], ["mine.db", "pegs-2020-01-03-040000.db"]);
    let restored = TempDir::new().unwrap();
    fs::copy(server.folder.path().join("kept").join(latest), restored.path().join("pegs.db")).unwrap();
    assert!(run(restored.path(), &["tables"]).await.unwrap().contains(&table.code));
}
