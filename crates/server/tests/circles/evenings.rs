//! From the link to a seat, and from the winning move to the standings.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::{
    family::{Person, text},
    rig::{Cluster, Loss, cause},
    support::{Seated, Server, eventually},
};

#[tokio::test]
async fn two_sundays_with_a_tally_new_partners_and_a_crash_add_up() {
    let mut server = Server::start().await;
    let people = server.family(["Ann", "Bo", "Cy", "Di"]).await;
    let tally = "Our tally\n\nWon;Name;Played\n600;ann;\"1,200\"\n2;Ed;7\n";
    assert_eq!(people[0].post("/tally/preview", tally).await.1["rows"][0]["member"], people[0].id);
    assert_eq!(people[0].counts().await["Ann"], json!([0, 0]), "a preview must change nothing");
    assert_eq!(people[0].post("/tally", tally).await.0, 200);
    let refused = people[0].post("/tally", "name,played,won\nAnn,1,2").await;
    assert_eq!((cause(&refused), &refused.1["problems"][0]["row"]), ((400, "bad_tally"), &json!(2)));
    people[1].act(json!({"type": "configure", "teams": "rotate", "call_link": "https://example.org/call"})).await;
    let mut counts = json!({"Ann": [1200, 600], "Bo": [0, 0], "Cy": [0, 0], "Di": [0, 0]});

    let mut table = server.seated(&join_all(people.iter().map(Person::sit)).await).await;
    assert_eq!(table.players[0].view["table"]["call_link"], "https://example.org/call");
    table.as_host("start").await;
    table.play(10).await;
    server.restart().await;
    table.reconnect(&[&server]).await;
    table.finish().await;
    table.add_game_to(&mut counts);
    let first_partner = table.partner_of("Ann");
    server.restart().await;

    let people = people.map(|person| person.at(&server));
    let (_, opened) = people[3].post("/tables", "{}").await;
    let mut seats = join_all(people[..3].iter().map(Person::sit)).await;
    seats.push(opened);
    let mut table = server.seated(&seats).await;
    assert_ne!(table.partner_of("Ann"), first_partner);
    table.as_host("start").await;
    table.finish().await;
    table.add_game_to(&mut counts);
    table.as_host("rematch").await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }

    let ed = Person::admitted(&server, server.post(&people[0].path("/members"), json!({"name": "ED"})).await);
    people[2].confirm(&ed).await;
    counts["ED"] = json!([7, 2]);
    assert_eq!(ed.counts().await, counts);
    let games = ed.get("/games").await["games"].clone();
    assert_eq!([0, 1, 2].map(|it| games[it]["winner"].is_u64()), [false, true, true]);
    let replay = &games[1]["replay"];
    let (_, record) = server.get(&format!("/api/tables/{}/games/{}", text(&replay["table"]), replay["game"])).await;
    let effects = record["turn_details"].as_array().unwrap().iter().filter_map(|it| it["effects"].as_array());
    let players = games[1]["teams"].as_array().unwrap().iter().flat_map(|team| team.as_array().unwrap());
    assert_eq!(
        players.map(|player| player["hits"].as_u64().unwrap()).sum::<u64>(),
        effects.flatten().filter(|effect| effect["kind"] == "sent_to_start").count() as u64
    );
    assert_eq!(ed.get("/pairs").await["pairs"].as_array().unwrap().len(), 6);
    assert_eq!(ed.get("/chart").await["lines"][0]["played"], json!([1, 2]));
    assert!(text(&ed.get("/standings.csv").await).contains(&format!("\r\nAnn,1202,{},2,", counts["Ann"][1])));
    assert_eq!(text(&ed.get("/history.csv?separator=semicolon").await).matches(";counted\r\n").count(), 2);

    people[0].act(json!({"type": "strike", "game": 1, "on": true})).await;
    assert_eq!(ed.counts().await["Bo"][0], 1);
}

#[tokio::test]
async fn a_guest_plays_without_learning_the_circle_or_being_counted() {
    let server = Server::start().await;
    let [ann, bo] = server.family(["Ann", "Bo"]).await;
    let open = async || ann.http.keyed("open").post(&ann.path("/tables"), json!({"seats": 4})).await;
    let (status, opened) = open().await;
    assert_eq!((status, &opened["seat"], open().await.1), (201, &json!(0), opened.clone()));
    let join = format!("/api/tables/{}/join", text(&opened["code"]));
    let (_, member) = bo.http.post(&join, json!({"name": "Bo"})).await;
    assert_eq!(bo.http.post(&join, json!({"name": "Bo"})).await.1, member, "a member has one seat");
    let (_, guest) = server.post(&join, json!({"name": "Ann"})).await;

    let mut table = server.seated(&[opened, member, guest]).await;
    assert_eq!(bo.get("/now").await["here"], json!([ann.id, bo.id]));
    table.start().await;
    table.finish().await;
    assert_eq!(table.players[1].view["you"]["circle"], ann.circle);
    assert!(!json!(table.players[2].history).to_string().contains(&ann.circle));
    let first_won = u64::from(table.players[0].view["game"]["winner"] == 0);
    assert_eq!(ann.counts().await, json!({"Ann": [1, first_won], "Bo": [1, 1 - first_won]}));
    let teams = ann.get("/games").await["games"][0]["teams"].clone();
    assert_eq!(json!([teams[0][1]["name"], teams[0][1]["member"], teams[1][1]["kind"]]), json!(["Ann", null, "bot"]));
}

#[tokio::test]
async fn people_who_press_at_once_at_two_nodes_fill_one_table_and_then_another() {
    let cluster = Cluster::start(&[]).await;
    let people = cluster.nodes[0].family(["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"]).await;
    let people: Vec<_> = people.iter().zip(cluster.nodes.iter().cycle()).map(|(it, node)| it.at(node)).collect();
    // Everyone taps twice.
    let seats = join_all(people.iter().chain(&people).map(Person::sit)).await;
    for (first, second) in seats.iter().zip(&seats[10..]) {
        assert_eq!((&first["code"], &first["token"]), (&second["code"], &second["token"]));
    }
    let now = people[1].get("/now").await;
    let players = |table: &Value| (table["size"].clone(), table["players"].as_array().unwrap().len());
    assert_eq!(Vec::from_iter(now["tables"].as_array().unwrap().iter().map(players)), [(json!(4), 2), (json!(8), 8)]);
    assert_eq!(now["next"], json!({"action": "return", "table": seats[1]["code"]}));

    let path = people[0].path("/members");
    let namesakes = join_all((0..6).map(|n| cluster.nodes[n % 2].post(&path, json!({"name": "Kim"})))).await;
    assert_eq!(namesakes.iter().filter(|(status, _)| *status == 201).count(), 1);
    assert_eq!(BTreeSet::from_iter(namesakes.iter().map(cause)), BTreeSet::from([(201, ""), (409, "name_taken")]));
}

#[tokio::test]
async fn a_result_is_counted_once_when_its_commit_is_unanswered_and_its_node_dies() {
    let mut cluster = Cluster::start(&[]).await;
    let people = cluster.nodes[0].family(["Ann", "Bo", "Cy", "Di"]).await;
    let mut table = cluster.nodes[1].seated(&join_all(people.iter().map(Person::sit)).await).await;
    table.as_host("start").await;
    let (seat, act) = play_up_to_the_winning_move(&mut table).await;
    assert_eq!(people[0].get("").await["games"], 0);

    cluster.second_to_postgres.lose_next_commit_answer(Loss::Silence);
    table.players[seat].submit(act.clone()).await;
    eventually("the move was stored", async || (people[0].get("").await["games"] == 1).then_some(())).await;
    cluster.nodes[1].restart().await;
    for node in &cluster.nodes {
        table.reconnect(&[node]).await;
        assert_eq!(table.players[seat].refused(act.clone()).await, "stale_turn");
    }
    let mut counts = json!({"Ann": [0, 0], "Bo": [0, 0], "Cy": [0, 0], "Di": [0, 0]});
    table.add_game_to(&mut counts);

    // The next game's winning move is sent to both nodes at once, and then both read the new result at once.
    table.as_host("rematch").await;
    let (seat, act) = play_up_to_the_winning_move(&mut table).await;
    let mut twin = cluster.nodes[0].connect(&table.code, &table.tokens[seat]).await;
    let answers = tokio::join!(twin.ask(act.clone()), table.players[seat].ask(act));
    assert_ne!(answers.0["type"], answers.1["type"]);
    table.players[0].until(|view| view["game"]["phase"] == "over").await;
    table.add_game_to(&mut counts);
    let readers = [0, 1].map(|node| people[node].at(&cluster.nodes[node]));
    assert_eq!(join_all(readers.iter().map(Person::counts)).await, [counts.clone(), counts]);

    let delete = readers[0].http.request(reqwest::Method::DELETE, &readers[0].path("")).send().await.unwrap();
    assert_eq!((delete.status().as_u16(), readers[1].http.get(&readers[1].path("")).await.0), (204, 404));
    table.as_host("rematch").await;
    for player in &mut table.players {
        player.ok(json!({"type": "vote_end", "agree": true})).await;
    }
}

/// Gives the seat on turn and its `act`, which is not yet sent.
async fn play_up_to_the_winning_move(table: &mut Seated) -> (usize, Value) {
    loop {
        let (seat, act) = table.next_act().await;
        let mut pegs = table.players[seat].view["game"]["pegs"].clone();
        for step in act["action"]["steps"].as_array().into_iter().flatten() {
            pegs[step["peg"].to_string()] = step["to"].clone();
        }
        let is_home =
            |seat: usize| (0..5).filter(|n| text(&pegs[(5 * seat + n).to_string()]).starts_with('H')).count() == 5;
        if is_home(seat) && is_home((seat + 2) % 4) {
            return (seat, act);
        }
        table.players[seat].ok(act).await;
    }
}
