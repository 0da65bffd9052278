//! Opening a database: TLS, several nodes at once, and other releases' files.

use std::fs;

use futures_util::future::join_all;
use pegs::store::{Access, Store};
use rustix::process::Signal;
use serde_json::json;
use tempfile::TempDir;

use crate::{
    rig::{PASSWORD, Postgres, run, tamper},
    support::Server,
};

const FROM_THE_FUTURE: &str = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                               SELECT 999, 'later', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";

#[tokio::test]
async fn nodes_that_start_together_take_turns_to_migrate() {
    let postgres = Postgres::start().await;
    let url = postgres.url().parse().unwrap();
    for store in join_all((0..6).map(|_| Store::open(&url, Access::Serve))).await {
        assert_eq!(store.unwrap().all_tables("").await.unwrap(), []);
    }
}

#[tokio::test]
async fn tls_to_postgres_works_and_checks_the_authority_and_the_name() {
    let postgres = Postgres::with_tls().await;
    let url = |host: &str, authority: &str| {
        let plain = postgres.url().replace("127.0.0.1", host);
        format!("{plain}?sslmode=verify-full&sslrootcert={}", postgres.file(authority).display())
    };
    let server = Server::with(&["--database", &url("localhost", "ca.crt")]).await;
    server.game(4, json!({})).await.play(3).await;

    let wrong_password = url("localhost", "ca.crt").replace(PASSWORD, &format!("{PASSWORD}2"));
    for (url, cause) in [
        (url("localhost", "other.crt"), "certificate"),
        (url("127.0.0.1", "ca.crt"), "certificate"),
        (format!("{}?sslmode=disable", postgres.url()), "no encryption"),
        (wrong_password, "password authentication failed"),
    ] {
        let complaint = run(server.folder.path(), &["--database", &url]).await.unwrap_err();
        assert!(complaint.contains(cause) && !complaint.contains(PASSWORD), "{complaint}");
    }
}

#[tokio::test]
async fn a_sqlite_file_from_a_newer_release_is_refused_untouched() {
    let mut server = Server::start().await;
    server.lobby(1, json!({})).await;
    server.signal(Signal::INT);
    server.exited().await;
    tamper(&server, FROM_THE_FUTURE).await;

    let file = server.folder.path().join("pegs.db");
    let before = fs::read(&file).unwrap();
    for command in [&["serve"][..], &["tables"], &["backup", "copy.db"]] {
        let complaint = run(server.folder.path(), command).await.unwrap_err();
        assert!(complaint.contains("newer release") && complaint.lines().count() == 1, "{complaint}");
    }
    assert!(fs::read(&file).unwrap() == before);
}

#[tokio::test]
async fn a_postgres_database_from_a_newer_release_is_refused_untouched() {
    let (postgres, folder) = (Postgres::start().await, TempDir::new().unwrap());
    Store::open(&postgres.url().parse().unwrap(), Access::Serve).await.unwrap().close().await;
    let mut connection = postgres.connect().await;
    sqlx::raw_sql(FROM_THE_FUTURE).execute(&mut connection).await.unwrap();

    // Any write takes a transaction id.
    let mut last_write = async || {
        let sql = "SELECT pg_snapshot_xmax(pg_current_snapshot())::text";
        sqlx::query_scalar::<_, String>(sql).fetch_one(&mut connection).await.unwrap()
    };
    let before = last_write().await;
    let complaint = run(folder.path(), &["--database", &postgres.url()]).await.unwrap_err();
    assert!(complaint.contains("newer release") && !complaint.contains(PASSWORD), "{complaint}");
    assert_eq!(last_write().await, before);
}
