//! Public play across two nodes, and the operator's part in it.

use serde_json::{Value, json};

use crate::{
    rig::{Cluster, Postgres, cause, chat, is_connected, run},
    support::{Http, Seated, Server, eventually},
};

#[tokio::test]
async fn visitors_meet_and_are_watched_whichever_node_each_comes_to() {
    let mut cluster = Cluster::start(&[]).await;
    let [first, second] = &cluster.nodes;
    let key = "7".repeat(32);
    let repeatable = first.with_header("idempotency-key", &key);
    let (ann, bo) = tokio::join!(repeatable.play_now("Ann"), second.play_now("Bo"));
    assert_eq!(ann["code"], bo["code"]);
    assert_eq!(second.with_header("idempotency-key", &key).play_now("Ann").await, ann);

    let code = ann["code"].as_str().unwrap();
    let (mut player, _other) = (first.enter(&ann).await, first.enter(&bo).await);
    player.until(|view| is_connected(view, 0) && is_connected(view, 1)).await;
    player.ok(json!({"type": "start"})).await;
    let is_featured = async || (second.get("/api/tv").await.1["view"]["table"]["code"] == code).then_some(());
    eventually("the other node featured the game", is_featured).await;
    assert_eq!(second.listed("status=playing&active=true").await, [code]);
    assert_eq!(second.play_now("Cy").await["code"], code);

    let mut spectator = second.watch(code).await;
    player.ok(json!({"type": "follow_reactions", "on": true})).await;
    spectator.until(|view| is_connected(view, 0)).await;
    spectator.ok(json!({"type": "react", "reaction": "wow"})).await;
    assert_eq!(player.next_reactions().await, json!([{"reaction": "wow", "count": 1}]));

    cluster.nodes[0].kill().await;
    let is_unlisted = async || cluster.nodes[1].listed("active=true").await.is_empty().then_some(());
    eventually("a dead node's table left the list", is_unlisted).await;
}

async fn reports_are_listed_dismissed_and_acted_on(database: &str) {
    let server = Server::with(&["--database", database]).await;
    let reports = async |arguments: &[&str]| {
        run(server.folder.path(), &[&["reports", "--database", database], arguments].concat()).await
    };
    let mut table = server.game(3, json!({"public": true})).await;
    table.players[1].ok(chat("something \"rude\"")).await;
    let view = &table.players[1].view;
    let line: u64 = view["chat"].as_object().unwrap().keys().next().unwrap().parse().unwrap();
    let name = |seat: &str| json!({"member": view["table"]["seats"][seat]["member"]});
    for report in [json!({"line": line}), json!({"line": line}), name("1"), name("2")] {
        assert_eq!(server.post(&table.path("/reports"), report).await.0, 204);
    }
    assert_eq!(cause(&server.post(&table.path("/reports"), json!({"line": 0})).await), (404, "not_found"));
    assert_eq!(cause(&server.post(&table.path("/reports"), json!({})).await), (400, "bad_request"));

    let listed = reports(&[]).await.unwrap();
    assert_eq!(listed.lines().count(), 1 + 3, "{listed}");
    let id = |about: &str| &listed.lines().find(|line| line.ends_with(about)).unwrap()[..10];
    reports(&["dismiss", id(r#"the name "P2""#)]).await.unwrap();
    assert!(reports(&["dismiss", id(r#"the name "P2""#)]).await.unwrap_err().contains("no report has the id"));
    reports(&["remove", id(r#""P1" said "something \"rude\"""#)]).await.unwrap();
    assert_eq!(reports(&["list"]).await.unwrap().lines().count(), 1);

    // The table finds out by this write, unless it has polled the store first.
    table.players[1].submit(chat("more")).await;
    assert_eq!(table.players[1].closed().await, Some(1008));
    assert_eq!(table.players[1].history.last().unwrap()["code"], "bad_token");
    table.players[0].until(|view| view["table"]["seats"]["1"]["kind"] == "bot").await;
    let view = &table.players[0].view;
    assert_eq!((&view["chat"], &view["table"]["seats"]["2"]["name"]), (&json!({}), &json!("P2")));
}

#[tokio::test]
async fn the_operator_deals_with_reports_on_sqlite() {
    reports_are_listed_dismissed_and_acted_on("sqlite:pegs.db").await;
}

#[tokio::test]
async fn the_operator_deals_with_reports_on_postgres() {
    let postgres = Postgres::start().await;
    reports_are_listed_dismissed_and_acted_on(&postgres.url()).await;
}

#[tokio::test]
async fn a_removed_stranger_is_not_seated_there_again_and_his_name_is_shown_nowhere() {
    let server = Server::with(&["--unlimited", "--bot-delay-ms", "0", "--trusted-proxy", "127.0.0.1"]).await;
    let his = server.with_header("x-forwarded-for", "192.0.2.1");
    let play = async |http: &Http, name| http.post("/api/play", json!({"name": name, "quick": true})).await.1;
    let seats = [play(&server, "Polite").await, play(&his, "Rude").await, play(&server, "Ruder").await];
    let (code, tokens) =
        (seats[0]["code"].as_str().unwrap(), seats.iter().map(|it| it["token"].as_str().unwrap().to_owned()));
    let mut table = Seated { code: code.to_owned(), tokens: tokens.collect(), players: Vec::new() };
    table.reconnect(&[&server]).await;
    table.players[0].ok(json!({"type": "start"})).await;
    table.play(6).await;
    let path = table.path("");
    let remove = async |member: &Value| {
        server.post(&format!("{path}/reports"), json!({"member": member})).await;
        let listed = run(server.folder.path(), &["reports"]).await.unwrap();
        run(server.folder.path(), &["reports", "remove", &listed.lines().nth(1).unwrap()[..10]]).await.unwrap();
    };
    remove(&table.players[1].view["you"]["member"]).await;
    assert_ne!(play(&his, "Sweet").await["code"], code);
    assert!(!server.get("/api/tv").await.1.to_string().contains(r#""Rude""#));

    // The other is removed only once the game is over, and its record and review have been made.
    for seat in [0, 2] {
        table.players[seat].ok(json!({"type": "stand_in", "seat": seat, "on": true})).await;
    }
    table.players[0].until(|view| view["game"]["phase"] == "over").await;
    let shown =
        async |rest: &str| Some(server.get(&format!("{path}{rest}")).await).filter(|(status, _)| *status == 200);
    assert!(
        eventually("it was reviewed", async || shown("/games/1/review").await).await.1.to_string().contains("Ruder")
    );
    remove(&table.players[2].view["you"]["member"]).await;
    for rest in ["/games/1/review", "/games/1", ""] {
        let shown = shown(rest).await.unwrap().1.to_string();
        assert!(shown.contains("Polite") && !shown.contains("Rude"), "{rest}");
    }
    assert!(!server.watch(code).await.view.to_string().contains("Rude"));
}
