//! From any state, any one player can bring the game to its end, while everyone else does nothing.

use pegs_table::Millis;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, json};

use crate::evening::Evening;

pub fn one_player_finishes_the_game(mut evening: Evening, rng: &mut ChaCha20Rng) {
    let is_seated =
        |&client: &usize| evening.clients[client].token.is_some_and(|it| evening.table.player_with(&it).is_some());
    let Some(me) = (0..evening.clients.len()).filter(is_seated).choose(rng) else { return };
    evening.connect(me);
    let game = evening.table.games_dealt() + u32::from(evening.shown("status") != "playing");
    for _ in 0..20_000 {
        evening.sent.clear();
        evening.heard.clear();
        let view = evening.clients[me].view.as_ref().unwrap();
        if view["table"]["status"] == "finished" && view["table"]["games"] == game {
            return drop(evening.record(game));
        }
        match offer(&evening, view) {
            Some(command) => evening.ok(me, command),
            None => assert!(evening.step(Millis::MAX), "client {me} can do nothing, for ever: {}", evening.public()),
        }
    }
    panic!("the game goes on and on: {}", evening.public());
}

/// What a page offers that helps, going by the view alone.
fn offer(evening: &Evening, view: &Value) -> Option<Value> {
    let (table, you) = (&view["table"], &view["you"]);
    let is_host = you["seats"].as_array().unwrap().contains(&table["host"]);
    let free = (0..table["size"].as_u64().unwrap()).find(|seat| table["seats"][seat.to_string()].is_null());
    let on_turn = &table["seats"][view["game"]["turn"].to_string()];
    Some(match table["status"].as_str().unwrap() {
        "playing" if table["paused"] == true => json!({"type": "pause", "on": false}),
        "playing" if you["legal"] != json!([]) => {
            json!({"type": "act", "turn_id": view["game"]["turn_id"], "action": evening.hasty_action()})
        }
        "playing" if on_turn["stand_in"] == false && (on_turn["absent"] == true || on_turn["idle"] == true) => {
            json!({"type": "stand_in", "seat": view["game"]["turn"], "on": true})
        }
        "playing" => return None,
        _ if !is_host => (table["host_idle"] == true).then(|| json!({"type": "make_host", "seat": you["seat"]}))?,
        "finished" => json!({"type": "rematch"}),
        _ => free.map_or(json!({"type": "start"}), |seat| json!({"type": "add_bot", "seat": seat})),
    })
}
