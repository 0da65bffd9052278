//! Flags and variables that are empty or odd, and what the server makes of its own address.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use crate::support::{Server, eventually, pegs};

#[tokio::test]
async fn an_empty_variable_or_flag_counts_as_not_given() {
    let flags = ["--public-url", "", "--nats=", "--keep-days", " ", "--bot-delay-ms", "0"];
    let mut server = Server::stopped(&flags);
    let help = pegs(server.folder.path()).arg("--help").output().await.unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let names = help.split(|c: char| c != '_' && !c.is_ascii_uppercase()).filter(|word| word.starts_with("PEGS_"));
    // An empty PEGS_LISTEN would take the usual port, which a test may not have.
    let names = names.filter(|name| !["PEGS_DATABASE", "PEGS_LISTEN"].contains(name));
    server.env.extend(names.map(|name| (name.to_owned(), String::new())));
    assert!(server.env.len() > 10);
    server.run().await;
    assert_eq!(server.get("/api/config").await.1.get("public_url"), None);
    assert_eq!(server.get("/").await.0, 200);
    server.game(1, json!({})).await.play(2).await;
}

#[tokio::test]
async fn an_empty_database_or_one_that_sqlite_would_read_as_another_is_refused() {
    let server = Server::stopped(&[]);
    let folder = server.folder.path();
    for url in
        ["", "sqlite:what?.db", "sqlite:a.db?", "sqlite:a.db?mode=memory", "sqlite:file:a.db", "sqlite:file::memory:"]
    {
        let refused = pegs(folder).env("PEGS_LISTEN", "127.0.0.1:0").env("PEGS_DATABASE", url).output().await.unwrap();
        assert!(String::from_utf8(refused.stderr).unwrap().contains("--database"), "{url}");
        assert_eq!((refused.status.code(), folder.read_dir().unwrap().count()), (Some(1), 0), "{url}");
    }
}

#[tokio::test]
async fn any_other_name_is_the_file_that_holds_the_games() {
    for (url, file) in [("sqlite:a%3Fb #1.db", "a%3Fb #1.db"), ("sqlite://a.db?mode=rwc", "a.db")] {
        let server = Server::with(&["--database", url]).await;
        let (folder, code) = (server.folder.path(), server.lobby(1, json!({})).await.code);
        let backup = pegs(folder).args(["backup", "file:b?.db", "--database", url]).output().await.unwrap();
        assert!(backup.status.success(), "{backup:?}");
        fs::rename(folder.join("file:b?.db"), folder.join("pegs.db")).unwrap();
        let listed = pegs(folder).arg("tables").output().await.unwrap().stdout;
        assert!(String::from_utf8(listed).unwrap().contains(&code));
        assert!(folder.join(format!("{file}-wal")).metadata().unwrap().len() > 0);
    }
}

#[tokio::test]
async fn no_address_is_guessed_in_a_container() {
    let mut server = Server::stopped(&["--listen", "0.0.0.0:0"]);
    server.env.push(("container".into(), "podman".into()));
    server.run().await;
    assert_eq!(server.get("/api/config").await.1.get("public_url"), None);
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux opens a browser with xdg-open")]
async fn open_starts_the_browser_at_the_servers_address_and_does_without_one() {
    let mut server = Server::stopped(&["--open"]);
    let folder = server.folder.path().to_owned();
    server.env.push(("PATH".into(), folder.display().to_string()));
    server.run().await;
    eventually("it said so", async || server.log().contains("no browser could be started").then_some(())).await;
    assert_eq!(server.get("/").await.0, 200);

    fs::write(folder.join("xdg-open"), format!("#!/bin/sh\necho \"$1\" >'{}/opened'\n", folder.display())).unwrap();
    fs::set_permissions(folder.join("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    server.restart().await;
    let opened = async || fs::read_to_string(folder.join("opened")).ok().filter(|line| line.ends_with('\n'));
    assert_eq!(eventually("the browser started", opened).await, format!("http://{}\n", server.address));
}
