//! The chance of winning, reviews, the reasons for hints, and practice tables.

use std::{fs, process::Output};

use serde_json::{Value, json};

use crate::support::{Client, Seated, Server, eventually, pegs};

fn follow(on: bool) -> Value {
    json!({"type": "follow_chances", "on": on})
}

/// The curve as a client keeps it; none if it has been sent nothing.
fn curve(client: &Client) -> Option<Vec<Value>> {
    client.history.iter().filter(|message| message["type"] == "chances").fold(None, |curve, message| {
        let mut curve: Vec<Value> = curve.unwrap_or_default();
        let from = message["from"].as_u64().unwrap() as usize;
        assert!(from <= curve.len(), "a gap in the curve before {message}");
        curve.truncate(from);
        curve.extend(message["points"].as_array().unwrap().clone());
        Some(curve)
    })
}

async fn hear_curve(client: &mut Client, points: usize) -> Vec<Value> {
    while curve(client).is_none_or(|curve| curve.len() != points) {
        client.next().await;
    }
    curve(client).unwrap()
}

/// Four people, the cut, and this many turns.
async fn game_after(server: &Server, turns: usize) -> Seated {
    let mut table = server.game(4, json!({"rules": {"one_out": true, "pegs_home": 3}})).await;
    table.play(1 + turns).await;
    table
}

async fn end(table: &mut Seated) {
    for player in &mut table.players {
        player.ask(json!({"type": "vote_end", "agree": true})).await;
    }
    table.players[0].until(|view| view["game"]["phase"] == "over").await;
}

async fn review(server: &Server, table: &Seated) -> Value {
    let path = table.path("/games/1/review");
    eventually("the review was made", async || Some(server.get(&path).await).filter(|it| it.0 == 200)).await.1
}

async fn run(server: &Server, arguments: &[&str], input: impl ToString) -> Output {
    let file = server.folder.path().join("input");
    fs::write(&file, input.to_string()).unwrap();
    pegs(server.folder.path()).args(arguments).stdin(fs::File::open(file).unwrap()).output().await.unwrap()
}

#[tokio::test]
async fn an_early_spectator_a_late_one_and_the_review_have_the_same_curve_across_a_take_back() {
    let server = Server::start().await;
    let mut table = game_after(&server, 0).await;
    let (mut early, mut bystander) = (server.watch(&table.code).await, server.watch(&table.code).await);
    early.ok(follow(true)).await;
    hear_curve(&mut early, 1).await;
    table.play(5).await;
    hear_curve(&mut early, 6).await;

    let next = table.next_turn().await.unwrap();
    table.players[(next + 3) % 4].ok(json!({"type": "take_back"})).await;
    table.players[next].ok(json!({"type": "answer_take_back", "accept": true})).await;
    hear_curve(&mut early, 5).await;
    table.play(2).await;
    let mut late = server.watch(&table.code).await;
    late.ok(follow(true)).await;
    assert_eq!(hear_curve(&mut late, 7).await, hear_curve(&mut early, 7).await);

    // With no follower left the table forgets its curve, so this one is read from the store.
    early.ok(follow(false)).await;
    late.ok(follow(false)).await;
    table.play(1).await;
    bystander.sync().await;
    assert_eq!(curve(&bystander), None);
    bystander.ok(follow(true)).await;
    let stored = hear_curve(&mut bystander, 8).await;
    early.sync().await;
    assert_eq!(curve(&early).unwrap(), stored[..7]);

    end(&mut table).await;
    assert_eq!(review(&server, &table).await["chances"], json!(stored));
    table.players[0].ok(json!({"type": "rematch"})).await;
    hear_curve(&mut bystander, 0).await;
}

#[tokio::test]
async fn a_player_gets_the_chances_only_if_the_host_allows_it_or_the_game_is_over() {
    let server = Server::start().await;
    let mut table = game_after(&server, 1).await;
    let mut spectator = server.watch(&table.code).await;
    table.players[1].ok(follow(true)).await;
    spectator.ok(follow(true)).await;
    hear_curve(&mut spectator, 2).await;
    let show = |on| json!({"type": "set_options", "show_chances": on});
    assert_eq!(table.players[1].refused(show(true)).await, "host_only");
    assert_eq!(curve(&table.players[1]), None);

    table.players[0].ok(show(true)).await;
    hear_curve(&mut table.players[1], 2).await;
    table.players[0].ok(show(false)).await;
    table.play(2).await;
    table.players[1].sync().await;
    assert_eq!(curve(&table.players[1]).unwrap().len(), 2);
    end(&mut table).await;
    hear_curve(&mut table.players[1], 4).await;
}

#[tokio::test]
async fn a_review_is_made_once_kept_and_the_same_as_the_commands() {
    let mut server = Server::start().await;
    let mut table = game_after(&server, 6).await;
    let path = table.path("/games/1/review");
    assert_eq!(server.get(&path).await.1["error"]["code"], "game_not_over");
    assert_eq!(server.get(&table.path("/games/2/review")).await.0, 404);
    end(&mut table).await;
    assert_eq!(server.get(&path).await, (202, json!({"done": 0, "total": 6})));
    let made = review(&server, &table).await;
    server.restart().await;
    assert_eq!(server.get(&path).await, (200, made.clone()));

    let record = server.get(&table.path("/games/1")).await.1;
    let printed = run(&server, &["review", "--json", "-"], &record).await;
    assert_eq!(serde_json::from_slice::<Value>(&printed.stdout).unwrap(), made);
    let words = String::from_utf8(run(&server, &["review", "-"], &record).await.stdout).unwrap();
    assert!(words.starts_with("Review of 6 turns") && words.contains("Seat 3: P3"), "{words}");

    let mut forged = record;
    forged["turns"][2]["seat"] = forged["turns"][1]["seat"].clone();
    let refused = run(&server, &["review", "-"], forged).await;
    assert!(!refused.status.success() && String::from_utf8(refused.stderr).unwrap().contains("in turn 3"));
}

#[tokio::test]
async fn a_practice_table_opens_a_turn_as_it_was_and_counts_for_nothing() {
    let server = Server::start().await;
    let mut table = game_after(&server, 6).await;
    let seat = table.next_turn().await.unwrap();
    let then = table.players[seat].view.clone();
    table.play(1).await;
    let (path, asked) = (table.path("/games/1/practice"), json!({"name": "Ann", "turn": 6}));
    assert_eq!(server.post(&path, &asked).await.1["error"]["code"], "game_not_over");
    end(&mut table).await;
    assert_eq!(server.post(&path, json!({"name": "Ann", "turn": 7})).await.0, 400);

    let keyed = server.with_header("idempotency-key", "one practice table, however often asked");
    let (status, made) = keyed.post(&path, &asked).await;
    assert_eq!((status, &made["seat"]), (201, &json!(seat)), "{made}");
    assert_eq!(keyed.post(&path, &asked).await.1, made);
    let code = made["code"].as_str().unwrap();
    let mut ann = server.connect(code, made["token"].as_str().unwrap()).await;
    for part in ["/game/pegs", "/game/draw_pile", "/you/hand", "/you/legal", "/table/rules", "/table/seats/1/colour"] {
        assert_eq!(ann.view.pointer(part).unwrap(), then.pointer(part).unwrap(), "{part}");
    }
    assert_eq!(ann.view["table"]["practice"], true);

    while !ann.is_over() {
        if ann.is_on_turn() {
            ann.ok(ann.act()).await
        } else {
            ann.next().await
        };
    }
    assert!(ann.view["game"]["winner"].is_u64());
    assert_eq!(ann.view["table"]["score"], json!([0, 0]));
    ann.ok(json!({"type": "rematch"})).await;
    assert_eq!(ann.view["table"]["practice"], false);
    assert_eq!(server.get(&format!("/api/tables/{code}/games/1")).await.1["practice"], true);
    let again = server.post(&format!("/api/tables/{code}/games/1/practice"), json!({"name": "Ann", "turn": 1})).await;
    assert_eq!(again.0, 201, "{}", again.1);
}

#[tokio::test]
async fn a_hint_comes_with_a_reason() {
    let server = Server::start().await;
    let mut table = game_after(&server, 0).await;
    let seat = table.next_turn().await.unwrap();
    // A search that gets no processor time gives no reason, so each turn is a new try.
    let mut hint = table.players[seat].ok(json!({"type": "hint"})).await;
    while hint["reason"].is_null() {
        table.play(1).await;
        let seat = table.next_turn().await.expect("no hint had a reason");
        hint = table.players[seat].ok(json!({"type": "hint"})).await;
    }
    assert!(hint["reason"]["kind"].is_string() && hint["action"]["card"].is_string(), "{hint}");
}

#[tokio::test]
async fn the_chances_command_ignores_the_hand_and_favours_the_leader() {
    let (home, out) = (["H1", "H2", "H3", "H4", "H5"], ["S"; 5]);
    let pegs = json!([home, out, ["S", "S", "H3", "H4", "H5"], out]);
    let lines = [
        json!({"pegs": pegs, "turn": 1}),
        json!({"pegs": pegs, "turn": 1, "hand": ["no card"]}),
        json!({"pegs": [home, out, home, out], "turn": 2}),
        json!({"pegs": vec![out; 6], "turn": 0, "rules": {"teams": 3}}),
        json!({"pegs": pegs, "turn": 4}),
    ];
    let output = run(&Server::stopped(&[]), &["chances"], lines.map(|line| line.to_string()).join("\n")).await;
    let answers: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout).into_iter().flatten().collect();
    assert!(answers[0]["chances"][0].as_f64().unwrap() > 0.95 && answers[0] == answers[1], "{answers:?}");
    assert_eq!(answers[2], json!({"chances": [1.0, 0.0]}));
    let thirds = answers[3]["chances"].as_array().unwrap();
    assert!(thirds.len() == 3 && thirds.iter().all(|it| (it.as_f64().unwrap() - 0.333).abs() < 0.03), "{thirds:?}");
    assert_eq!((&answers[4]["error"]["code"], output.status.success()), (&json!("bad_request"), false));
}

#[tokio::test]
async fn a_game_is_read_once_for_its_record_and_once_for_its_curve_however_often_they_are_asked_for() {
    let server = Server::start().await;
    let mut table = server.game(1, json!({"rules": {"pegs_home": 2, "one_out": true}})).await;
    table.finish().await;
    let mut spectator = server.watch(&table.code).await;
    for _ in 0..5 {
        assert_eq!(server.post(&table.path("/games/1/practice"), json!({"name": "Ann", "turn": 99_999})).await.0, 400);
        assert_eq!(server.get(&table.path("/games/1")).await.0, 200);
        spectator.submit(json!({"type": "follow_chances", "on": true})).await;
        while spectator.next().await["type"] != "chances" {}
        spectator.ok(json!({"type": "follow_chances", "on": false})).await;
    }
    assert_eq!(server.metric("pegs_games_reread_total").await, 2.0);
}

#[tokio::test]
async fn a_practice_table_keeps_a_second_colour_and_a_move_tried_there_is_graded() {
    let server = Server::start().await;
    let mut table = game_after(&server, 7).await;
    end(&mut table).await;
    let turns = server.get(&table.path("/games/1")).await.1["turns"].clone();
    let turn = (0..4).find(|&turn| turns[turn]["seat"] == 2).unwrap();
    let (path, asked) = (table.path("/games/1/practice"), |seat| json!({"name": "Ann", "turn": turn, "seats": [seat]}));
    for not_a_teammate in [1, 4] {
        assert_eq!(server.post(&path, asked(not_a_teammate)).await.0, 400);
    }
    let keyed = server.with_header("idempotency-key", "one practice table, however often asked");
    let made = keyed.post(&path, asked(0)).await.1;
    assert_eq!((&made["seat"], &keyed.post(&path, asked(0)).await.1), (&json!(2), &made));
    let ann = server.connect(made["code"].as_str().unwrap(), made["token"].as_str().unwrap()).await;
    assert_eq!(ann.view["you"]["seats"], json!([0, 2]));

    let (path, legal) = (table.path("/games/1/comparison"), &ann.view["you"]["legal"][0]);
    let graded = server.post(&path, json!({"turn": turn, "action": legal, "against": legal})).await;
    assert_eq!(graded, (200, json!({"action": legal, "grade": "same", "gap": 0.0})));
    let illegal = json!({"kind": "play", "card": legal["card"], "steps": [{"peg": 39, "to": "T143"}]});
    for (turn, action) in [(turn, &illegal), (turn, &json!({"kind": "cut", "at": 9})), (usize::MAX, legal)] {
        assert_eq!(server.post(&path, json!({"turn": turn, "action": action, "against": legal})).await.0, 400);
    }
}
