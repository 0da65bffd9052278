//! Databases that earlier releases wrote, which every later one must open.
//!
//! `fixtures/NAME.json` has the tokens of `NAME.db`, and what its release showed. Never change either; for a new
//! format, add a pair with `PEGS_NEW_FIXTURE=NAME cargo test --test hosting fixtures -- --ignored`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::{
    rig::{Postgres, chat, run, tamper},
    support::{Seated, Server},
};

const FIXTURES: [&str; 1] = ["version-1"];

fn file(name: &str, extension: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name).with_extension(extension)
}

/// A server, not yet running, with a copy of a fixture.
async fn server_with(name: &str) -> Server {
    let server = Server::stopped(&["--bot-delay-ms", "0"]);
    fs::copy(file(name, "db"), server.folder.path().join("pegs.db")).unwrap();
    // Or the sweep would take the lobby.
    tamper(&server, "UPDATE tables SET used_at = unixepoch() * 1000").await;
    server
}

/// Later releases may show more, but nothing else.
fn assert_shows(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| assert_shows(&now[key], it, &format!("{path}/{key}")))
        }
        Value::Array(items) if now.as_array().map(Vec::len) == Some(items.len()) => {
            items.iter().enumerate().for_each(|(index, it)| assert_shows(&now[index], it, &format!("{path}/{index}")));
        }
        _ => assert_eq!(now, then, "at {path}"),
    }
}

/// What the first player is shown of a table, but for the legal actions, which a corrected rule may change.
async fn shown(server: &Server, table: &mut Seated) -> Value {
    table.reconnect(&[server]).await;
    table.players[0].sync().await;
    let mut view = table.players[0].view.clone();
    json_patch::merge(&mut view, &json!({"you": {"legal": null, "unplayable": null}}));
    let (status, record) = server.get(&table.path("/games/1")).await;
    let record = (status == 200).then_some(record);
    json!({"code": table.code, "tokens": table.tokens, "seq": table.players[0].seq, "view": view, "record": record})
}

async fn assert_serves(server: &Server, name: &str) {
    let tables: Vec<Value> = serde_json::from_slice(&fs::read(file(name, "json")).unwrap()).unwrap();
    assert_eq!(tables.len(), 3);
    for then in tables {
        let (code, tokens) = serde_json::from_value(json!([then["code"], then["tokens"]])).unwrap();
        let mut table = Seated { code, tokens, players: Vec::new() };
        assert_shows(&shown(server, &mut table).await, &then, name);
        match then["view"]["table"]["status"].as_str().unwrap() {
            "lobby" => table.start().await,
            "finished" => drop(table.players[0].ok(json!({"type": "rematch"})).await),
            _ => {}
        }
        table.play(3).await;
    }
}

#[tokio::test]
async fn an_earlier_database_opens_with_its_tables_as_they_were_and_they_play_on() {
    for name in FIXTURES {
        let mut server = server_with(name).await;
        server.run().await;
        assert_serves(&server, name).await;
    }
}

#[tokio::test]
async fn it_also_survives_the_copy_to_postgres_and_a_dump_and_restore_there() {
    for name in FIXTURES {
        let (mut server, postgres) = (server_with(name).await, Postgres::start().await);
        run(server.folder.path(), &["copy", "--to", &postgres.url()]).await.unwrap();
        server.flags.extend(["--database".to_owned(), postgres.dump_and_restore()]);
        server.run().await;
        assert_serves(&server, name).await;
    }
}

#[tokio::test]
#[ignore = "writes a new fixture"]
async fn a_new_fixture_has_a_finished_game_one_in_progress_and_a_lobby() {
    let name = std::env::var("PEGS_NEW_FIXTURE").expect("PEGS_NEW_FIXTURE names it");
    let server = Server::start().await;
    let mut finished = server.game(1, json!({"rules": {"pegs_home": 3, "one_out": true}})).await;
    finished.finish().await;

    // Its first game was ended by agreement, and it went back to the lobby before this one.
    let mut playing = server.game(2, json!({"name": "Gülnarə", "public": true})).await;
    playing.play(2).await;
    for player in &mut playing.players {
        player.ok(chat("Shall we start again?")).await;
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    playing.players[0].ok(json!({"type": "to_lobby"})).await;
    playing.start().await;
    playing.play(12).await;
    playing.players[1].ok(chat("Good luck 🃏")).await;
    playing.next_turn().await;
    server.post(&playing.path("/requests"), json!({"name": "Cy", "seat": 2})).await;

    let lobby = server.lobby(2, json!({"seats": 6})).await;
    let mut tables = Vec::new();
    for mut table in [finished, playing, lobby] {
        tables.push(shown(&server, &mut table).await);
    }
    run(server.folder.path(), &["backup", file(&name, "db").to_str().unwrap()]).await.unwrap();
    fs::write(file(&name, "json"), format!("{}\n", json!(tables))).unwrap();
}
