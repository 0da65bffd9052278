//! Club nights and wooden boards.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::{
    family::{Person, text},
    rig::{Cluster, cause, tamper},
    support::{Seated, Server, eventually},
};

const NAMES: [&str; 9] = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];

async fn open_night(people: &[Person], night: Value) {
    assert_eq!(people[0].post("/night", night).await.0, 201);
    let answers = join_all(people.iter().map(|person| person.post("/night/check-in", "{}"))).await;
    assert!(answers.iter().all(|(status, _)| *status == 204));
}

async fn sit_down(server: &Server, people: &[Person], table: &Value) -> Seated {
    let at_table = people.iter().filter(|it| table["seats"].as_array().unwrap().contains(&json!(it.id)));
    let seated = server.seated(&join_all(at_table.map(Person::sit)).await).await;
    assert_eq!(seated.code, table["code"]);
    seated
}

async fn as_host(organiser: &Person, table: usize, command: Value) {
    let answer =
        organiser.post("/night/actions", json!({"type": "host", "round": 1, "table": table, "command": command})).await;
    assert_eq!(answer.0, 204, "{answer:?}");
}

#[tokio::test]
async fn a_round_is_made_once_by_organisers_at_two_nodes_and_its_tables_deal_by_themselves() {
    let mut cluster = Cluster::start(&[]).await;
    let people = cluster.nodes[0].family(NAMES).await;
    open_night(&people, json!({"seats": 4, "format": "mixed"})).await;
    assert_eq!(cause(&people[1].post("/night/rounds", "{}").await), (403, "organiser_only"));
    let (path, organiser) =
        (people[0].path("/night/rounds"), [0, 1].map(|node| people[0].at(&cluster.nodes[node]).http));
    let keys = ["one", "one", "two", "two"].into_iter().zip(organiser.iter().cycle());
    let presses: Vec<_> = keys.map(|(key, http)| http.keyed(key)).collect();
    let answers = join_all(presses.iter().map(|http| http.post(&path, "{}"))).await;
    let (made, refused): (Vec<_>, Vec<_>) = answers.iter().partition(|(status, _)| *status == 201);
    assert!(made.len() == 2 && made[0] == made[1] && refused.iter().all(|it| cause(it) == (403, "round_under_way")));

    cluster.nodes[1].restart().await;
    let round = &made[0].1;
    let bye = people.iter().find(|it| round["byes"] == json!([it.id])).unwrap();
    assert_eq!(cause(&bye.post("/sit", "{}").await), (403, "no_seat_in_round"));
    let mut counts = Value::from_iter(NAMES.map(|name| (name, json!([0, 0]))));
    let mut tables = join_all([0, 1].map(|it| sit_down(&cluster.nodes[it], &people, &round["tables"][it]))).await;
    for table in &mut tables {
        table.until_all(|view| view["table"]["status"] == "playing").await;
        table.finish().await;
        table.add_game_to(&mut counts);
    }
    let night = people[3].at(&cluster.nodes[1]).get("/night").await;
    let standings =
        night["standings"].as_array().unwrap().iter().map(|it| (text(&it["name"]), json!([it["played"], it["won"]])));
    assert_eq!((standings.collect::<Value>(), people[0].counts().await), (counts.clone(), counts));
    let (_, second) = people[0].post("/night/rounds", "{}").await;
    assert!(second["round"] == 2 && second["byes"] != round["byes"]);
}

#[tokio::test]
async fn tables_that_a_crash_left_unmade_are_made_and_the_team_ahead_wins_when_time_is_up() {
    let mut server = Server::start().await;
    let people = server.family(NAMES).await;
    open_night(&people, json!({"minutes": 30})).await;
    let (_, round) = people[0].post("/night/rounds", "{}").await;
    // Deleting the tables leaves what a crash just after the round was stored would leave.
    for table in round["tables"].as_array().unwrap() {
        crate::rig::run(server.folder.path(), &["tables", "delete", &text(&table["code"])]).await.unwrap();
    }
    server.restart().await;
    let people = people.map(|person| person.at(&server));
    let mut table = sit_down(&server, &people, &round["tables"][0]).await;
    as_host(&people[0], 1, json!({"type": "deal"})).await;
    table.until_all(|view| view["table"]["status"] == "playing").await;
    let progress = |table: &Seated| [0, 1].map(|team| table.players[0].view["game"]["progress"][team].as_u64());
    while table.next_turn().await.is_some() && progress(&table)[0] == progress(&table)[1] {
        table.play(1).await;
    }
    let ahead = usize::from(progress(&table)[1] > progress(&table)[0]);

    server.kill().await;
    tamper(&server, "UPDATE circles SET body = json_set(body, '$.night.rounds[0].ends_at', 1)").await;
    server.run().await;
    let ann = people[0].at(&server);
    let tables = ann.get("/night").await["rounds"][0]["tables"].clone();
    assert_eq!(json!([tables[0]["winner"], tables[0]["on_time"]]), json!([ahead, true]));
    assert_eq!(json!([tables[1]["is_over"], tables[1]["winner"]]), json!([true, null]));
    assert_eq!(json!([ann.get("/games").await["games"][0]["winner"], ann.get("").await["games"]]), json!([ahead, 1]));
    assert_eq!(server.get(&table.path("/games/1")).await.0, 200);
}

#[tokio::test]
async fn an_organiser_swaps_a_player_in_a_game_and_finishes_it_with_stand_ins_seeing_no_card() {
    let server = Server::start().await;
    let people = server.family(NAMES).await;
    open_night(&people[..1], json!({})).await;
    people[0].post("/night/check-in", json!({"leave": true})).await;
    join_all(people[1..5].iter().map(|person| person.post("/night/check-in", "{}"))).await;
    let (_, round) = people[0].post("/night/rounds", "{}").await;
    let mut table = sit_down(&server, &people, &round["tables"][0]).await;
    as_host(&people[0], 1, json!({"type": "deal"})).await;
    let swap = |member: &Value| json!({"type": "swap", "round": 1, "table": 1, "seat": 0, "member": member});
    assert_eq!(
        cause(&people[0].post("/night/actions", swap(&round["tables"][0]["seats"][1])).await),
        (403, "lobby_only")
    );
    assert_eq!(people[0].post("/night/actions", swap(&json!(people[8].id))).await.0, 204);
    assert_eq!(table.players[0].closed().await, Some(1008));
    assert_eq!(people[8].sit().await["seat"], 0);
    assert!(!people[0].get("/night").await.to_string().contains("hand"));
    for seat in 0..4 {
        as_host(&people[0], 1, json!({"type": "stand_in", "seat": seat, "on": true})).await;
    }
    table.players[1].until(|view| view["game"]["phase"] == "over").await;
    eventually("it was counted", async || (people[0].counts().await["I"][0] == 1).then_some(())).await;
}

#[tokio::test]
async fn a_wooden_game_counts_once_and_says_who_entered_it() {
    let server = Server::start().await;
    let [ann, bo, outsider] = server.family(["Ann", "Bo", "Out"]).await;
    ann.confirm(&bo).await;
    assert_eq!(
        cause(&bo.post("/actions", json!({"type": "add_member", "name": "Doris"})).await),
        (403, "organiser_only")
    );
    for _ in 0..2 {
        ann.act(json!({"type": "add_member", "name": "Doris"})).await;
    }
    let doris = ann.get("").await["members"][3].clone();
    let game = json!({"teams": [[ann.id, doris["id"]], [bo.id]], "winner": 0});
    assert_eq!(cause(&outsider.post("/results", &game).await), (403, "known_only"));
    for _ in 0..2 {
        assert_eq!(bo.http.keyed("once").post(&bo.path("/results"), &game).await.0, 201);
    }
    for (bad, named) in [
        (json!({"teams": [[ann.id], [ann.id]], "winner": 0}), "twice"),
        (json!({"teams": [[ann.id], []], "winner": 0}), "teams"),
        (json!({"teams": [[ann.id], [999]], "winner": 0}), "no such member"),
        (json!({"teams": [[ann.id], [bo.id]], "winner": 2}), "winner"),
        (json!({"teams": [[ann.id], [bo.id]], "winner": 0, "at": 1_800_000_000}), "the year 1970"),
    ] {
        assert!(text(&bo.post("/results", bad).await.1["error"]["message"]).contains(named), "{named}");
    }
    assert_eq!(ann.counts().await, json!({"Ann": [1, 1], "Bo": [1, 0], "Doris": [1, 1], "Out": [0, 0]}));
    assert_eq!(ann.get("/games").await["games"][0]["entered_by"]["name"], "Bo");
    assert!(text(&ann.get("/history.csv").await).contains("Ann & Doris,Bo,0,counted (entered by hand by Bo)"));
    assert_eq!(cause(&ann.post("/tally", text(&ann.get("/standings.csv").await)).await), (400, "bad_tally"));
}
