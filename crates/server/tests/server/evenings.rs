//! People come and go, chat, pause and give up.

use serde_json::json;

use crate::support::{Seated, Server};

async fn reach_turn_of(table: &mut Seated, seat: usize) {
    while table.next_turn().await != Some(seat) {
        table.play(1).await;
    }
}

#[tokio::test]
async fn chat_is_for_players_is_kept_and_is_never_doubled() {
    let server = Server::start().await;
    let mut table = server.lobby(2, json!({})).await;
    let mut spectator = server.watch(&table.code).await;
    assert_eq!(spectator.refused(json!({"type": "chat", "text": "psst"})).await, "players_only");
    assert_eq!(table.players[0].refused(json!({"type": "chat", "text": " "})).await, "chat_empty");
    for speaker in [0, 0, 1] {
        table.players[speaker].ok(json!({"type": "chat", "text": "<b>hi</b>", "key": "k"})).await;
    }
    spectator.sync().await;
    let lines: Vec<_> = spectator.view["chat"].as_object().unwrap().values().cloned().collect();
    let member = |seat: u8| spectator.view["table"]["seats"][seat.to_string()]["member"].clone();
    let line = |seat, name| json!({"seat": seat, "name": name, "text": "<b>hi</b>", "member": member(seat)});
    assert_eq!(lines, [line(0, "P0"), line(1, "P1")]);

    for number in 0..60 {
        table.players[0].ok(json!({"type": "chat", "text": number.to_string()})).await;
    }
    let chat = table.players[0].view["chat"].clone();
    assert_eq!(chat.as_object().unwrap().len(), 50);
    table.start().await;
    assert_eq!(server.watch(&table.code).await.view["chat"], chat);
}

#[tokio::test]
async fn a_new_link_ends_the_old_one_and_the_table_is_told() {
    let server = Server::start().await;
    let mut table = server.game(2, json!({})).await;
    table.play(2).await;
    table.next_turn().await;
    let hand = table.players[1].view["you"]["hand"].clone();
    let answer = table.players[0].ok(json!({"type": "reissue", "seat": 1})).await;
    let told = &table.players[0].view["log"][answer["seq"].to_string()];
    assert_eq!(*told, json!({"type": "notice", "kind": "reissued", "seat": 1, "name": "P1"}));
    assert_eq!(table.players[1].closed().await, Some(1008));
    assert_eq!(server.try_connect(&table.code, Some(&table.tokens[1])).await.err().unwrap()["code"], "bad_token");
    assert_eq!(server.connect(&table.code, answer["token"].as_str().unwrap()).await.view["you"]["hand"], hand);
}

#[tokio::test]
async fn a_stand_in_plays_for_someone_gone_until_they_return() {
    let server = Server::start().await;
    let mut table = server.game(2, json!({})).await;
    reach_turn_of(&mut table, 1).await;
    table.players.pop();
    let host = &mut table.players[0];
    host.until(|view| view["table"]["seats"]["1"]["connected"] == false).await;
    host.ok(json!({"type": "stand_in", "seat": 1, "on": true})).await;
    table.play(3).await;
    let back = server.connect(&table.code, &table.tokens[1]).await;
    assert_eq!(back.view["table"]["seats"]["1"]["stand_in"], false);
}

#[tokio::test]
async fn a_chosen_stand_in_outlasts_a_reload_but_not_a_move_of_ones_own() {
    let server = Server::with(&["--bot-delay-ms", "600000"]).await;
    let mut table = server.game(4, json!({})).await;
    reach_turn_of(&mut table, 1).await;
    table.players[1].ok(json!({"type": "stand_in", "seat": 1, "on": true})).await;
    let mut back = server.connect(&table.code, &table.tokens[1]).await;
    assert_eq!(back.view["table"]["seats"]["1"]["stand_in"], true);
    back.ok(back.act()).await;
    assert_eq!(back.view["table"]["seats"]["1"]["stand_in"], false);
}

#[tokio::test]
async fn the_turn_timer_seats_a_stand_in() {
    let server = Server::start().await;
    let mut table = server.game(1, json!({})).await;
    table.next_turn().await;
    let host = &mut table.players[0];
    let turn_id = host.view["game"]["turn_id"].clone();
    let seq = host.ok(json!({"type": "configure", "turn_seconds": 5})).await["seq"].as_u64().unwrap();
    host.until(|view| view["game"]["turn_id"] != turn_id).await;
    assert_eq!(host.view["log"][(seq + 1).to_string()]["kind"], "timed_out");
    assert_eq!(host.view["log"][(seq + 2).to_string()]["seat"], 0);
}

#[tokio::test]
async fn a_newcomer_takes_a_bots_seat_only_with_the_hosts_consent() {
    let server = Server::start().await;
    let mut table = server.game(1, json!({})).await;
    table.play(2).await;
    for accept in [false, true] {
        let (status, asked) = server.post(&table.path("/requests"), json!({"name": "Cy", "seat": 2})).await;
        assert_eq!(status, 202);
        let mut cy = server.connect(&table.code, asked["token"].as_str().unwrap()).await;
        assert_eq!(cy.view.get("you"), None);
        let asker = server.with_header("authorization", &format!("Bearer {}", asked["token"].as_str().unwrap()));
        let word = asker.get(&table.path("")).await.1["you"]["word"].take();
        let request = &cy.view["table"]["requests"][asked["request"].to_string()];
        assert_eq!(*request, json!({"name": "Cy", "seat": 2, "kind": "bot", "as_member": false, "word": word}));
        table.players[0].ok(json!({"type": "answer_request", "request": asked["request"], "accept": accept})).await;
        if accept {
            cy.until(|view| view["you"]["seat"] == 2 && view["table"]["seats"]["2"]["connected"] == true).await;
            assert_eq!(cy.view["table"]["seats"]["2"]["kind"], "human");
        } else {
            assert_eq!(cy.closed().await, Some(1008));
        }
    }
}

#[tokio::test]
async fn a_host_who_is_gone_is_succeeded() {
    let server = Server::with(&["--host-grace-ms", "100"]).await;
    let mut table = server.lobby(3, json!({})).await;
    let mut last = table.players.pop().unwrap();
    table.players.clear();
    last.until(|view| view["table"]["host"] == 2).await;
}

#[tokio::test]
async fn a_game_that_everyone_left_goes_to_whoever_asks() {
    let server = Server::with(&["--bot-delay-ms", "600000"]).await;
    let mut table = server.game(1, json!({})).await;
    table.players[0].ok(json!({"type": "leave"})).await;
    let (_, asked) = server.post(&table.path("/requests"), json!({"name": "Cy", "seat": 0})).await;
    let cy = server.connect(&table.code, asked["token"].as_str().unwrap()).await;
    assert_eq!((&cy.view["you"]["seat"], &cy.view["table"]["host"]), (&json!(0), &json!(0)));
}

#[tokio::test]
async fn a_pause_outlasts_a_restart_and_anyone_may_resume() {
    let mut server = Server::start().await;
    let mut table = server.game(2, json!({})).await;
    reach_turn_of(&mut table, 1).await;
    let act = table.players[1].act();
    table.players[0].ok(json!({"type": "pause", "on": true})).await;
    server.restart().await;
    table.reconnect(&[&server]).await;
    let player = &mut table.players[1];
    assert!(!player.is_on_turn());
    assert_eq!(player.refused(act.clone()).await, "paused");
    player.ok(json!({"type": "pause", "on": false})).await;
    assert!(player.is_on_turn());
    player.ok(act).await;
}

#[tokio::test]
async fn a_game_ends_by_agreement_with_a_seed_and_a_record_but_no_winner() {
    let server = Server::start().await;
    let mut table = server.game(3, json!({})).await;
    table.play(6).await;
    let vote = |agree| json!({"type": "vote_end", "agree": agree});
    table.players[0].ok(vote(true)).await;
    table.players[1].ok(vote(false)).await;
    table.players[1].ok(vote(true)).await;
    assert_eq!(table.players[1].view["table"]["end_votes"], json!([1]));
    let host = &mut table.players[0];
    host.ok(vote(true)).await;
    assert!(!host.is_over());
    host.ok(json!({"type": "stand_in", "seat": 2, "on": true})).await;
    host.ok(vote(true)).await;
    assert_eq!(host.view["table"]["end_proposal"]["missing"], json!([2]), "a stand-in doesn't vote for anyone");
    table.players[2].ok(vote(true)).await;
    let host = &mut table.players[0];
    host.until(|view| view["table"]["status"] == "finished").await;

    let game = host.view["game"].clone();
    let (_, record) = server.get(&table.path("/games/1")).await;
    assert_eq!((game.get("winner"), record.get("winner"), &record["seed"]), (None, None, &game["seed"]));
    pegs_record::verify(&serde_json::from_value(record).unwrap()).unwrap();
}
