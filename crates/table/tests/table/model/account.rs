//! What must hold of bots' names, and of asking for another game.

use serde_json::{Value, json};

use super::inputs::Done;

pub fn check_bots_names(table: &Value) {
    let seats = table["seats"].as_object().unwrap();
    for (seat, bot) in seats.iter().filter(|(_, it)| it["kind"] == "bot") {
        let is_own = |it: &&Value| it["kind"] == "bot" && it["seat"].as_u64() == seat.parse().ok();
        let former = table["former"].as_array().unwrap().iter().filter(|it| !is_own(it));
        let mut others = seats.iter().filter(|(other, _)| *other != seat).map(|(_, it)| it).chain(former);
        assert!(others.all(|other| other["name"] != bot["name"]), "{bot} has another's name");
    }
}

/// Asking deals only when everyone has asked, and a deal leaves nobody asking.
pub fn check_another_game(before: &Value, after: &Value, done: &Done) {
    assert!(after["status"] != "playing" || after["another_game"] == json!([]));
    if done.accepted.as_ref().is_some_and(|command| command["type"] == "another_game") {
        let asked = before["another_game"].as_array().unwrap();
        let is_willing = |(seat, it): (&String, &Value)| {
            it["kind"] == "bot"
                || it["member"] == done.by
                || it["absent"] == false && asked.iter().any(|asked| asked.as_u64() == seat.parse().ok())
        };
        let on = done.accepted.as_ref().is_some_and(|command| command["on"] == true);
        let should_deal = on && before["seats"].as_object().unwrap().iter().all(is_willing);
        assert_eq!(after["status"] == "playing", should_deal);
    }
}
