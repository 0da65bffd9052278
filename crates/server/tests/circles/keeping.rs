//! "Keep this group": a table's people and games become a circle.

use serde_json::json;

use crate::{
    family::{Person, short_rules, text},
    rig::{Postgres, PushService, cause, run},
    support::Server,
};

#[tokio::test]
async fn two_people_who_keep_a_group_at_once_get_one_circle_with_its_games() {
    let server = Server::start().await;
    let mut table = server.game(3, json!({"rules": short_rules()})).await;
    let mut counts = json!({"P0": [0, 0], "P1": [0, 0], "P2": [0, 0]});
    table.finish().await;
    table.add_game_to(&mut counts);
    table.as_host("rematch").await;
    table.play(5).await;

    let (tokens, asked) = (table.tokens.clone(), json!({"title": "Sundays", "table": table.code}));
    let keep =
        async |seat: usize| server.bearing(&tokens[seat]).keyed(&seat.to_string()).post("/api/circles", &asked).await;
    assert_eq!(cause(&server.post("/api/circles", &asked).await), (401, "bad_token"));
    let (first, second) = tokio::join!(keep(0), keep(1));
    assert_eq!(keep(0).await, first);
    let [first, second] = [first, second].map(|answer| Person::admitted(&server, answer));
    assert!(first.circle == second.circle && first.id != second.id);
    assert_eq!(first.counts().await, counts);
    assert_eq!(first.get("").await["settings"]["rules"], short_rules());
    let listed = run(server.folder.path(), &["circles"]).await.unwrap();
    assert_eq!(listed.lines().count(), 2, "{listed}");

    // The third learns of it at the table. Their token is a pass once, and one that the host makes for them is none.
    table.players[2].until(|view| view["you"]["circle"] == first.circle).await;
    let redeem = async |token: &str| server.bearing(token).post(&first.path("/devices"), "{}").await;
    let third = Person::admitted(&server, redeem(&tokens[2]).await);
    assert_eq!(third.get("/door").await["you"]["name"], "P2");
    assert_eq!(redeem(&tokens[2]).await.0, 401);

    table.finish().await;
    table.add_game_to(&mut counts);
    assert_eq!(third.counts().await, counts, "the game that was under way counts too");
    third.sit().await;
    third.act(json!({"type": "sign_out", "device": third.get("").await["you"]["device"]})).await;
    assert_eq!(table.players[2].closed().await, Some(1008), "the token that was its pass is signed out too");
    let reissued = text(&table.players[0].ok(json!({"type": "reissue", "seat": 1})).await["token"]);
    assert_eq!(redeem(&reissued).await.0, 401);
    assert_eq!(cause(&server.bearing(&reissued).post("/api/circles", &asked).await), (403, "in_circle"));
}

#[tokio::test]
async fn namesakes_become_two_members_and_the_host_can_make_new_teams() {
    let server = Server::start().await;
    let mut table = server.lobby(4, json!({})).await;
    table.players[1].ok(json!({"type": "set_name", "name": "p0"})).await;
    let kept = server.bearing(&table.tokens[0]).post("/api/circles", json!({"title": "Us", "table": table.code})).await;
    let host = Person::admitted(&server, kept);
    assert_eq!(host.counts().await, json!({"P0": [0, 0], "p0 2": [0, 0], "P2": [0, 0], "P3": [0, 0]}));

    table.start().await;
    let (path, rotate) = (format!("/tables/{}/teams", table.code), json!({"teams": "rotate"}));
    assert_eq!(cause(&host.post(&path, &rotate).await), (403, "lobby_only"));
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
    table.as_host("to_lobby").await;
    let other = Person::admitted(&server, server.bearing(&table.tokens[2]).post(&host.path("/devices"), "{}").await);
    assert_eq!(cause(&other.post(&path, &rotate).await), (403, "host_only"));
    for (teams, is_as_before) in [("rotate", false), ("last", true)] {
        assert_eq!(host.post(&path, json!({"teams": teams})).await.0, 204);
        table.players[0].sync().await;
        assert_eq!(table.partner_of("P0") == "P2", is_as_before, "{teams}");
    }
}

#[tokio::test]
async fn the_host_organises_too_when_another_player_keeps_the_group() {
    let server = Server::start().await;
    let table = server.game(3, json!({})).await;
    let kept = server.bearing(&table.tokens[1]).post("/api/circles", json!({"title": "Us", "table": table.code})).await;
    let page = Person::admitted(&server, kept).get("").await;
    let organisers = page["members"].as_array().unwrap().iter().filter(|member| member["organiser"] == true);
    assert_eq!(Vec::from_iter(organisers.map(|member| text(&member["name"]))), ["P1", "P0"]);
}

#[tokio::test]
async fn a_player_who_was_away_is_told_is_listed_and_can_be_signed_out() {
    let mut service = PushService::start().await;
    let server = Server::with(&["--unlimited", "--push-host", &service.origin]).await;
    let mut table = server.lobby(2, json!({})).await;
    service.subscribe(&server, &table.path(""), &table.tokens[1], "phone", "en").await;
    table.players.pop();
    table.players[0].until(|view| view["table"]["seats"]["1"]["connected"] == false).await;
    let kept = server.bearing(&table.tokens[0]).post("/api/circles", json!({"title": "Us", "table": table.code})).await;
    let host = Person::admitted(&server, kept);
    assert_eq!(service.next_title().await, "phone: P0 has kept your group, and you are in it");

    let phone = host.get("").await["devices"][1].clone();
    assert_eq!(phone["from_table"], true);
    host.act(json!({"type": "sign_out", "device": phone["id"]})).await;
    assert_eq!(server.bearing(&table.tokens[1]).post(&host.path("/devices"), "{}").await.0, 401);
    assert!(server.try_connect(&table.code, Some(&table.tokens[1])).await.is_err());
}

/// The trigger stands for a crash at the last moment: after the circle's row is written, and before its games are.
#[tokio::test]
async fn keeping_a_group_is_all_or_nothing() {
    let postgres = Postgres::start().await;
    let server = Server::with(&["--unlimited", "--bot-delay-ms", "0", "--database", &postgres.url()]).await;
    let sql =
        async |sql: &'static str| sqlx::raw_sql(sql).fetch_all(&mut postgres.connect().await).await.unwrap().len();
    let keep = async |code: &str, token: &str| {
        server.bearing(token).post("/api/circles", json!({"title": "Us", "table": code})).await
    };
    let stranger = server.play_now("Ann").await;
    assert_eq!(cause(&keep(&text(&stranger["code"]), &text(&stranger["token"])).await), (403, "among_strangers"));

    let mut table = server.game(1, json!({"rules": short_rules()})).await;
    table.finish().await;
    sql("CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE EXCEPTION USING MESSAGE = 1; END' LANGUAGE plpgsql;
         CREATE TRIGGER fail BEFORE INSERT ON results FOR EACH ROW EXECUTE FUNCTION fail()")
    .await;
    assert_eq!(keep(&table.code, &table.tokens[0]).await.0, 503);
    assert_eq!(sql("SELECT 1 FROM circles").await, 0);
    assert_eq!(server.get(&table.path("")).await.1["table"]["in_circle"], json!(null));

    sql("DROP TRIGGER fail ON results").await;
    let host = Person::admitted(&server, keep(&table.code, &table.tokens[0]).await);
    assert_eq!(host.get("").await["games"], 1);
}

#[tokio::test]
async fn keeping_a_group_gains_a_newcomer_nothing_and_a_device_signed_out_at_the_table_stays_out() {
    let server = Server::with(&["--unlimited", "--host-grace-ms", "1", "--bot-delay-ms", "0"]).await;
    let mut table = server.lobby(2, json!({"rules": short_rules()})).await;
    let mut deputy = table.players.pop().unwrap();
    table.players.clear();
    deputy.until(|view| view["table"]["host"] == 1).await;
    let claim =
        server.post(&table.path("/claims"), json!({"member": deputy.view["table"]["seats"]["0"]["member"]})).await.1;
    deputy.ok(json!({"type": "answer_request", "request": claim["request"], "accept": true})).await;
    let keep = async |token: &str| {
        server.bearing(token).post("/api/circles", json!({"title": "Us", "table": table.code})).await
    };
    assert_eq!(cause(&keep(&text(&claim["token"])).await), (403, "provisional_device"));
    for command in ["add_bot", "add_bot", "start", "stand_in", "stand_in"].into_iter().zip([2, 3, 0, 0, 1]) {
        deputy.ok(json!({"type": command.0, "seat": command.1, "on": true})).await;
    }
    deputy.until(|view| view["game"]["phase"] == "over").await;
    let outsider = Person::admitted(&server, keep(&table.tokens[1]).await);
    assert_eq!(outsider.counts().await["P0"], json!([0, 0]));
    assert_eq!(outsider.get("").await["you"]["may"], json!(["own_affairs"]));

    let mut host = server.connect(&table.code, &table.tokens[0]).await;
    host.ok(json!({"type": "sign_out_device", "device": claim["request"]})).await;
    let redeem = async |token: &str| server.bearing(token).post(&outsider.path("/devices"), "{}").await;
    assert_eq!(redeem(&text(&claim["token"])).await.0, 401);

    // A device that a known member lets in as her can sit at her seat, until she signs it out there.
    let organiser = Person::admitted(&server, redeem(&table.tokens[0]).await);
    organiser.confirm(&outsider).await;
    let tablet =
        Person::admitted(&server, server.post(&outsider.path("/claims"), json!({"member": organiser.id})).await);
    let request = outsider.get("/now").await["requests"][0]["id"].take();
    outsider.act(json!({"type": "answer_request", "request": request, "accept": true})).await;
    let mut leaving = server.enter(&tablet.sit().await).await;
    leaving.submit(json!({"type": "leave"})).await;
    leaving.closed().await;
    tablet.sit().await;
    host.sync().await;
    host.ok(json!({"type": "sign_out_device", "device": host.view["you"]["devices"][0]["id"]})).await;
    assert_eq!(cause(&tablet.post("/sit", "{}").await), (403, "provisional_device"));
}
