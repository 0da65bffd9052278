//! Every request for a take-back gets its answer, and waits only for someone who can give one.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, json};

use crate::evening::{Evening, SECOND, WAIT};

/// Follows the diffs since the view was `before`, and gives the notice that ended each request.
pub fn check_answers(evening: &Evening, before: &Value) -> Vec<String> {
    let (mut view, mut answers) = (before.clone(), Vec::new());
    for message in &evening.heard {
        let earlier = view.clone();
        json_patch::merge(&mut view, &message["patch"]);
        let (asked, events) = (&earlier["table"]["take_back"], message["events"].as_array().unwrap());
        let asker = &earlier["table"]["seats"][asked["seat"].to_string()]["member"];
        let still_sits = view["table"]["seats"].as_object().unwrap().values().any(|seat| seat["member"] == *asker);
        if asked.is_object() && view["table"]["take_back"].is_null() && still_sits {
            let kind = events.last().and_then(|event| event["kind"].as_str()).unwrap_or("nothing");
            assert!(is_true(kind, &earlier, &view, events, evening), "a request ended with {kind}: {message}");
            answers.push(kind.to_owned());
        }
    }
    answers
}

fn is_true(kind: &str, before: &Value, after: &Value, events: &[Value], evening: &Evening) -> bool {
    let (asked, seats) = (&before["table"]["take_back"], &before["table"]["seats"]);
    let member_of = |it: &Value| &seats[it["seat"].to_string()]["member"];
    let (named, asker) = (member_of(events.last().unwrap_or(&Value::Null)), member_of(asked));
    let mover = events.iter().find(|event| event["card"].is_string()).map(member_of);
    let move_stands = mover.is_some() || before["game"]["turn_id"] == after["game"]["turn_id"];
    match kind {
        "taken_back" => named == asker && seats[after["game"]["turn"].to_string()]["member"] == *asker,
        "ended" => after["table"]["status"] == "finished",
        _ if !move_stands => false,
        "take_back_declined" => asked["missing"].as_array().unwrap().contains(&events[0]["seat"]),
        "take_back_withdrawn" => named == asker,
        "take_back_overtaken" => mover == Some(named) && named != asker,
        "take_back_lapsed" => asked["lapses_at"].as_u64() <= Some(evening.now) && can_be_answered(&before["table"]),
        "take_back_unheard" => !can_be_answered(&before["table"]),
        "take_backs_off" => after["table"]["take_backs"] == false,
        _ => false,
    }
}

fn can_be_answered(table: &Value) -> bool {
    let mut opponents = table["take_back"]["missing"].as_array().unwrap().iter();
    opponents.any(|seat| ["absent", "stand_in"].iter().all(|flag| table["seats"][seat.to_string()][flag] == false))
}

/// The evenings of the whole model seldom have a request open, so these ask whenever they can.
#[test]
fn every_request_gets_a_true_answer_and_none_waits_for_someone_who_is_away() {
    let mut answers = BTreeSet::new();
    for seed in 0..40 {
        println!("seed {seed}");
        let rng = &mut ChaCha20Rng::seed_from_u64(seed);
        let mut evening = Evening::game(2 + seed as usize % 3);
        evening.add_client(None);
        for _ in 0..60 {
            let before = evening.public();
            evening.heard.clear();
            step(&mut evening, &before, rng);
            evening.wait(0);
            answers.extend(check_answers(&evening, &before));
            let table = &evening.public()["table"];
            assert!(table["take_back"].is_null() || can_be_answered(table), "nobody can answer: {table}");
        }
    }
    assert_eq!(answers.len(), 8, "only {answers:?} came up");
}

/// Client `n` sits in seat `n`. A refusal is an answer too.
fn step(evening: &mut Evening, view: &Value, rng: &mut ChaCha20Rng) {
    let players: Vec<_> = (0..evening.clients.len() - 1).collect();
    let (anyone, yes) = (*players.choose(rng).unwrap(), rng.random_bool(0.5));
    let (is_asked, undoable) = (view["table"]["take_back"].is_object(), view["game"]["undoable"].as_u64());
    let (client, command) = match (rng.random_range(0..40), undoable) {
        (0..25, Some(seat)) => (seat as usize, json!({"type": "take_back"})),
        (0..8, None) if is_asked => (anyone, json!({"type": "answer_take_back", "accept": yes})),
        (8, None) if is_asked => (anyone, json!({"type": "leave"})),
        (9, None) if is_asked => {
            return players.iter().for_each(|&client| _ = evening.ask(client, json!({"type": "agree_to_end"})));
        }
        (0..25, None) => return players.iter().for_each(|&client| _ = yes && evening.act(client).is_ok()),
        (25..27, _) => (0, json!({"type": "set_options", "take_backs": !is_asked})),
        (27..31, _) => (if yes { 0 } else { anyone }, json!({"type": "stand_in", "seat": anyone, "on": is_asked})),
        (31..33, _) => return evening.disconnect(anyone),
        (33..35, _) => return evening.connect(anyone),
        _ => return evening.wait(*[2 * SECOND, 20 * SECOND, WAIT - 10 * SECOND].choose(rng).unwrap()),
    };
    _ = evening.ask(client, command);
}
