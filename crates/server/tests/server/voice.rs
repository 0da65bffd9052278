//! The server's part in a call: who is in it, who is sent what, and the relay's passwords.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, json};

use crate::support::{Client, Server, signal};

const RELAY: [&str; 4] = ["--ice-server", "stun:a.example, turn:b.example?transport=tcp", "--turn-secret", "hush"];

fn join() -> Value {
    json!({"type": "join_call", "key": "0123456789abcdef"})
}

#[tokio::test]
async fn only_seated_players_at_a_private_table_can_join_and_only_they_get_a_password() {
    let server = Server::with(&RELAY).await;
    let mut table = server.game(2, json!({})).await;
    let (_, asked) = server.post(&table.path("/requests"), json!({"name": "Late", "seat": 2})).await;
    let mut outsiders =
        [server.watch(&table.code).await, server.connect(&table.code, asked["token"].as_str().unwrap()).await];

    let call = table.players[0].join_call("tablet", None).await;
    let [stun, turn] = &call["ice_servers"].as_array().unwrap()[..] else { panic!("{call}") };
    assert_eq!((stun, &turn["urls"]), (&json!({"urls": ["stun:a.example"]}), &json!(["turn:b.example?transport=tcp"])));
    assert!(turn["credential"].is_string() && !call.to_string().contains("hush"));
    for outsider in &mut outsiders {
        assert_eq!(outsider.refused(join()).await, "players_only");
        assert_eq!(outsider.refused(signal(&call["you"], "hello")).await, "players_only");
    }
    table.players[1].until_in_call(&[0]).await;
    for client in outsiders.iter().chain(&table.players[1..]) {
        assert!(!json!(client.history).to_string().contains("b.example"));
    }

    table.players[0].ok(json!({"type": "configure", "public": true})).await;
    table.players[0].next_of(&["call_ended"]).await;
    assert_eq!(table.players[0].refused(join()).await, "no_call");
    assert_eq!(table.players[0].view["table"].get("call"), None);
    table.players[0].ok(json!({"type": "configure", "public": false})).await;
    assert_eq!(table.players[0].view["table"]["call"], json!([]));

    let (_, met) = server.post("/api/play", json!({"name": "Bo"})).await;
    let mut stranger = server.connect(met["code"].as_str().unwrap(), met["token"].as_str().unwrap()).await;
    assert_eq!(stranger.refused(join()).await, "no_call");
}

#[tokio::test]
async fn a_server_without_voice_offers_no_call() {
    let server = Server::with(&["--no-voice"]).await;
    let player = &mut server.lobby(1, json!({})).await.players[0];
    assert_eq!(player.view["table"].get("call"), None);
    assert_eq!(player.refused(join()).await, "no_call");
}

#[tokio::test]
async fn a_person_is_in_the_call_on_the_device_where_they_last_asked_for_it() {
    let server = Server::start().await;
    let mut table = server.lobby(2, json!({})).await;
    let mut phone = server.connect(&table.code, &table.tokens[0]).await;
    let [tablet, partner] = &mut table.players[..] else { unreachable!() };
    tablet.join_call("tablet", Some(1000)).await;
    let shared = partner.join_call("tablet", Some(1000)).await;
    assert_eq!(shared["callers"][0]["members"].as_array().unwrap().len(), 2, "{shared}");

    assert_eq!(phone.join_call("phone", Some(2000)).await["callers"].as_array().unwrap().len(), 2);
    tablet.next_of(&["call_ended"]).await;
    assert_eq!(tablet.join_call("tablet", Some(1000)).await["type"], "call_ended");
    assert_eq!(tablet.join_call("tablet", Some(3000)).await["type"], "call");
    phone.next_of(&["call_ended"]).await;
}

#[tokio::test]
async fn signals_are_limited_in_size_and_rate_and_are_neither_stored_nor_logged() {
    let server = Server::with(&["--log-level", "debug"]).await;
    let mut table = server.lobby(2, json!({})).await;
    let to = table.players[1].join_call("b", None).await["you"].clone();
    let sender = &mut table.players[0];
    sender.join_call("a", None).await;
    let seq = sender.seq;
    assert_eq!(sender.refused(signal(&to, &"x".repeat(6145))).await, "too_large");
    assert_eq!(sender.refused(json!({"type": "join_call", "key": "short"})).await, "bad_request");

    let mut refusals = Vec::new();
    for _ in 0..200 {
        refusals.push(sender.ask(signal(&to, &"192.0.2.9 ".repeat(600))).await["reason"].clone());
    }
    assert_eq!(refusals[0], Value::Null);
    assert!(refusals.contains(&json!("too_many_commands")));
    assert_eq!(sender.seq, seq);
    // Neither the sender's allowance for the game nor the receiver's socket has suffered.
    for player in &mut table.players {
        player.ok(json!({"type": "chat", "text": "still here"})).await;
    }
    assert!(!server.log().contains("192.0.2.9"));
}

/// One socket, and what the test knows of it.
struct Device {
    client: Client,
    seat: Option<usize>,
    id: Value,
    is_in_call: bool,
}

#[tokio::test]
async fn whatever_anyone_does_a_signal_reaches_only_its_addressee_and_only_if_both_are_in_the_call() {
    let server = Server::start().await;
    let mut delivered = 0;
    for seed in 0..16 {
        let rng = &mut ChaCha20Rng::seed_from_u64(seed);
        let mut table = server.lobby(4, json!({})).await;
        let mut host = table.players.remove(0);
        let mut devices = Vec::new();
        for seat in [Some(1), Some(1), Some(2), Some(2), Some(3), None] {
            let token = seat.map(|seat: usize| table.tokens[seat].as_str());
            let client = server.try_connect(&table.code, token).await.unwrap();
            devices.push(Device { client, seat, id: json!(0), is_in_call: false });
        }
        let mut is_public = false;
        for step in 1..120 {
            let (actor, other) = (rng.random_range(0..devices.len()), rng.random_range(0..devices.len()));
            let (seat, mut addressee) = (devices[actor].seat, None);
            match rng.random_range(0..40) {
                0..12 if seat.is_some() && !is_public => {
                    devices.iter_mut().filter(|it| it.seat == seat).for_each(|it| it.is_in_call = false);
                    let device = &mut devices[actor];
                    device.id = device.client.join_call(&format!("{step}"), Some(step)).await["you"].clone();
                    device.is_in_call = true;
                }
                0..12 => drop(devices[actor].client.refused(join()).await),
                12..15 => {
                    devices[actor].client.ask(json!({"type": "leave_call"})).await;
                    devices[actor].is_in_call = false;
                }
                15 | 16 => {
                    is_public = !is_public && step % 2 == 0;
                    host.ok(json!({"type": "configure", "public": is_public})).await;
                    devices.iter_mut().for_each(|it| it.is_in_call &= !is_public);
                }
                17 if seat.is_some() && step > 60 => {
                    host.ok(json!({"type": "remove", "seat": seat})).await;
                    devices.retain(|it| it.seat != seat);
                }
                _ => {
                    let is_allowed = actor != other && devices[actor].is_in_call && devices[other].is_in_call;
                    let command = signal(&devices[other].id, "hello");
                    assert_eq!(devices[actor].client.ask(command).await["type"] == "ok", is_allowed);
                    addressee = is_allowed.then(|| (other, devices[actor].id.clone()));
                    delivered += usize::from(is_allowed);
                }
            }

            let mut in_call: Vec<_> = devices.iter().filter(|it| it.is_in_call).map(|it| it.seat).collect();
            in_call.sort();
            for (index, Device { client, is_in_call, .. }) in devices.iter_mut().enumerate() {
                client.sync().await;
                let heard = std::mem::take(&mut client.history);
                let of_type = |kind| heard.iter().filter(move |message| message["type"] == kind);
                let senders: Vec<_> = of_type("signal").map(|signal| &signal["from"]).collect();
                let sender = addressee.as_ref().filter(|(to, _)| *to == index).map(|(_, from)| from);
                assert_eq!(senders, Vec::from_iter(sender), "seed {seed}, step {step}");
                assert!(*is_in_call || of_type("call").count() == 0, "seed {seed}, step {step}");
                assert_eq!(client.view["table"]["call"], if is_public { Value::Null } else { json!(in_call) });
            }
        }
    }
    assert!(delivered > 20, "only {delivered} signals were delivered");
}
