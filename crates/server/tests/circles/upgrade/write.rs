//! Writes a release's fixtures. Run this at the release's commit, and add its name to `RELEASES`:
//!
//! `PEGS_NEW_FIXTURE=NAME cargo test --test circles upgrade -- --ignored`

use std::fs;

use serde_json::{Value, json};

use super::{Fixture, file};
use crate::{
    family::{Person, short_rules, text},
    rig::{Postgres, PushService, chat, run},
    support::{Server, eventually},
};

#[tokio::test]
#[ignore = "writes new fixtures"]
async fn new_fixtures_have_a_circle_subscriptions_a_review_and_a_report() {
    let release = std::env::var("PEGS_NEW_FIXTURE").expect("PEGS_NEW_FIXTURE names the release");
    let name = format!("{release}-circle-sqlite");
    let server = fill("sqlite:pegs.db", &name).await;
    run(server.folder.path(), &["backup", file(&name, "db").to_str().unwrap()]).await.unwrap();

    let (name, postgres) = (format!("{release}-circle-postgres"), Postgres::start().await);
    fill(&postgres.url(), &name).await;
    fs::write(file(&name, "sql"), postgres.dump_as_sql()).unwrap();
}

async fn fill(database: &str, name: &str) -> Server {
    let mut service = PushService::start().await;
    let flags = ["--unlimited", "--bot-delay-ms", "0", "--push-host", &service.origin, "--database", database];
    let server = Server::with(&flags).await;
    let mut fixture = Fixture { push_origin: service.origin.clone(), ..Fixture::default() };
    let [first, second] = keep_a_group(&server, &mut service, &mut fixture).await;
    add_members(&server, &first, &mut fixture).await;
    service.subscribe(&server, &second.path(""), &second.token, "circle", "az").await;
    meet_strangers(&server, &mut fixture).await;

    let review = async || Some(server.get(&fixture.review_path()).await).filter(|(status, _)| *status == 200);
    eventually("the review was made", review).await;
    fixture.shown = fixture.look(&server, database).await;
    fs::write(file(name, "json"), format!("{}\n", json!(fixture))).unwrap();
    server
}

/// Three people finish two games and keep their group. The third has closed their page, and doesn't enter the circle.
async fn keep_a_group(server: &Server, service: &mut PushService, fixture: &mut Fixture) -> [Person; 2] {
    let mut table = server.game(3, json!({"rules": short_rules()})).await;
    service.subscribe(server, &table.path(""), &table.tokens[2], "table", "en").await;
    table.finish().await;
    table.as_host("rematch").await;
    table.finish().await;

    let kept = json!({"title": "Bazar günü", "table": table.code, "utc_offset": 240, "device": "iPad, Safari"});
    let first = Person::admitted(server, server.bearing(&table.tokens[0]).post("/api/circles", kept).await);
    let redeemed = server.bearing(&table.tokens[1]).post(&first.path("/devices"), "{}").await;
    let second = Person::admitted(server, redeemed);
    (fixture.circle, fixture.table, fixture.seats) = (first.circle.clone(), table.code, table.tokens);
    fixture.members.extend([("P0".into(), first.token.clone()), ("P1".into(), second.token.clone())]);
    [first, second]
}

/// One who has played, one who has only sat down, one who has only joined, a twin, a former member and a paper tally.
async fn add_members(server: &Server, organiser: &Person, fixture: &mut Fixture) {
    organiser.post("/tally", "name,played,won\nP0,100,60\nGülnarə,12,7\nGone,9,1\nNan,400,250").await;
    let join = async |name: &str| {
        let asked = json!({"name": name, "device": "Linux, Chrome"});
        Person::admitted(server, server.post(&organiser.path("/members"), asked).await)
    };
    let [played, sat, joined] = [join("Gülnarə").await, join("Sat").await, join("Joined").await];
    let [twin, gone] = [join("Twin").await, join("Gone").await];
    let mut table = server.seated(&[played.post("/tables", "{}").await.1]).await;
    table.start().await;
    table.finish().await;
    sat.post("/tables", "{}").await;
    organiser.act(json!({"type": "merge", "member": twin.id, "into": organiser.id})).await;
    organiser.act(json!({"type": "remove", "member": gone.id})).await;
    organiser.act(json!({"type": "strike", "game": 1, "on": true})).await;
    organiser.act(json!({"type": "configure", "teams": "rotate", "call_link": "https://example.org/call"})).await;

    fixture.pass = text(&played.post("/links", "{}").await.1["pass"]);
    let claim = server.post(&organiser.path("/claims"), json!({"member": played.id, "device": "iPhone, Safari"})).await;
    (fixture.waiting, fixture.revoked) = (Person::admitted(server, claim).token, gone.token);
    let names = ["Gülnarə", "Sat", "Joined"].map(String::from);
    fixture.members.extend(names.into_iter().zip([played.token, sat.token, joined.token]));
}

/// A game among strangers, one of whom has been reported for a name and for a line.
async fn meet_strangers(server: &Server, fixture: &mut Fixture) {
    let seats = [server.play_now("Polite").await, server.play_now("Rude").await];
    let mut table = server.seated(&seats).await;
    table.players[0].ok(json!({"type": "start"})).await;
    table.play(4).await;
    let line: Value = table.players[1].ok(chat("something rude")).await["seq"].clone();
    for report in [json!({"line": line}), json!({"member": table.players[1].view["you"]["member"]})] {
        assert_eq!(server.post(&table.path("/reports"), report).await.0, 204);
    }
    (fixture.strangers, fixture.stranger) = (table.code, table.tokens.swap_remove(0));
}
