//! A circle, subscriptions, a review and reports that an earlier release stored, which every later one must open whole.
//!
//! In `tests/fixtures`, `NAME.json` has the tokens of `NAME.db` or `NAME.sql`, and what its release showed. Never
//! change one; `write.rs` adds more.

mod write;

use std::{collections::BTreeMap, fs};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sqlx::AssertSqlSafe;

use crate::{
    family::Person,
    rig::{Postgres, PushService, assert_shows, fixture_file as file, run, tamper},
    support::Server,
};

/// The releases that have a `NAME-circle-sqlite` and a `NAME-circle-postgres` fixture.
const RELEASES: [&str; 1] = ["version-2"];

#[derive(Default, Serialize, Deserialize)]
struct Fixture {
    circle: String,
    /// A token of each member who has entered the circle, by name.
    members: BTreeMap<String, String>,
    /// Gülnarə's private link, and a token that waits to be let in as hers.
    pass: String,
    waiting: String,
    revoked: String,
    /// The table whose group was kept, and its players' tokens.
    table: String,
    seats: Vec<String>,
    /// A table among strangers, and a token there.
    strangers: String,
    stranger: String,
    /// Where the subscriptions' endpoints begin.
    push_origin: String,
    shown: Value,
}

impl Fixture {
    fn review_path(&self) -> String {
        format!("/api/tables/{}/games/1/review", self.table)
    }

    fn member(&self, server: &Server, name: &str) -> Person {
        let token = self.members[name].clone();
        Person { circle: self.circle.clone(), id: 0, http: server.bearing(&token), token }
    }

    /// All that is stored, without what depends on the date.
    async fn look(&self, server: &Server, database: &str) -> Value {
        let organiser = self.member(server, "P0");
        let mut page = organiser.get("").await;
        json_patch::merge(&mut page, &json!({"now": null, "year": null, "version": null}));
        // The release did not list the seats of those who had not come.
        page["devices"].as_array_mut().unwrap().retain(|device| device["from_table"] != true);
        for (list, changing) in [("members", "year"), ("former", "year"), ("devices", "seen_at")] {
            page[list]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| json_patch::merge(it, &json!({changing: null})));
        }
        let mut shown = json!({"page": page});
        for path in ["pairs", "games", "chart", "tally", "history.csv"] {
            shown[path] = organiser.get(&format!("/{path}")).await;
        }
        let reports = run(server.folder.path(), &["reports", "--database", database]).await.unwrap();
        let without_age = |line: &str| json!([line[..20], line[33..]]);
        shown["reports"] = reports.lines().skip(1).map(without_age).collect();
        shown["review"] = json!(server.get(&self.review_path()).await);
        shown["push"] = server.get("/api/push").await.1;
        shown
    }
}

/// When the device that waits in a fixture asked to be let in.
fn asked_at(name: &str) -> String {
    let stored = fs::read(file(name, "db")).or_else(|_| fs::read(file(name, "sql"))).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    stored.split_once(r#""iPhone, Safari","added_at":"#).unwrap().1[..13].to_owned()
}

/// Opens a fixture as if it had been written today, with its subscriptions at `service`.
async fn open(name: &str, postgres: Option<&Postgres>, service: &PushService) -> (Server, String, Fixture) {
    let fixture: Fixture = serde_json::from_slice(&fs::read(file(name, "json")).unwrap()).unwrap();
    let database = postgres.map_or("sqlite:pegs.db".to_owned(), Postgres::url);
    let flags = ["--unlimited", "--bot-delay-ms", "0", "--push-host", &service.origin, "--database", &database];
    let mut server = Server::stopped(&flags);
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis();
    let refresh = format!(
        "UPDATE tables SET used_at = {now};
         UPDATE subscriptions SET endpoint = replace(endpoint, '{}', '{}');
         UPDATE circles SET body = replace(body, '{}', '{now}')",
        fixture.push_origin,
        service.origin,
        asked_at(name)
    );
    match postgres {
        Some(postgres) => {
            let sql =
                format!("{}; SET search_path = public; {refresh}", fs::read_to_string(file(name, "sql")).unwrap());
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut postgres.connect().await).await.unwrap();
        }
        None => {
            fs::copy(file(name, "db"), server.folder.path().join("pegs.db")).unwrap();
            tamper(&server, &refresh).await;
        }
    }
    server.run().await;
    (server, database, fixture)
}

async fn assert_opens_whole(name: &str, postgres: Option<&Postgres>) {
    let mut service = PushService::start().await;
    let (server, database, fixture) = open(name, postgres, &service).await;
    let (then, organiser) = (&fixture.shown, fixture.member(&server, "P0"));
    let page = organiser.get("").await;
    let members = page["members"].as_array().unwrap().iter();
    let unknown: Vec<_> = members.filter(|member| member["known"] == false).map(|member| &member["name"]).collect();
    assert_eq!(unknown, ["Sat", "Joined"]);
    assert_shows(&fixture.look(&server, &database).await, then, name);

    let door = async |token: &str| server.bearing(token).get(&format!("/api/circles/{}/door", fixture.circle)).await.1;
    assert_eq!(door(&fixture.waiting).await["you"]["waiting"], true);
    assert_eq!(door(&fixture.revoked).await["you"], json!(null));
    for (pass, name) in [(&fixture.pass, "Gülnarə"), (&fixture.seats[2], "P2")] {
        let device = Person::admitted(&server, server.bearing(pass).post(&organiser.path("/devices"), "{}").await);
        assert_eq!(device.get("/door").await["you"]["name"], name);
    }
    let stranger = server.connect(&fixture.strangers, &fixture.stranger).await;
    assert_eq!(stranger.view["table"]["among_strangers"], true);

    // The circle's subscription is still there, and is signed with the key that the browser was given.
    service.expect_key(&then["push"]["key"]);
    organiser.post("/tables", "{}").await;
    assert_eq!(service.next_title().await, "circle: P0 masa açdı");
}

#[tokio::test]
async fn an_earlier_circle_opens_whole_on_sqlite() {
    for release in RELEASES {
        assert_opens_whole(&format!("{release}-circle-sqlite"), None).await;
    }
}

#[tokio::test]
async fn an_earlier_circle_opens_whole_on_postgres() {
    for release in RELEASES {
        assert_opens_whole(&format!("{release}-circle-postgres"), Some(&Postgres::start().await)).await;
    }
}
