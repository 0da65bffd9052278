//! The random things that happen in the model.

use pegs_engine::{RuleSet, TableSize};
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, json};

use crate::evening::{Evening, NAMES, SECOND, WAIT};

/// What a step was, as far as the checks need to know.
#[derive(Default)]
pub struct Done {
    /// The member whose command it was.
    pub by: Value,
    pub accepted: Option<Value>,
    pub only_time_passed: bool,
}

/// Any rules that make for a short game.
pub fn rules(rng: &mut ChaCha20Rng, size: u8) -> Value {
    let choices = RuleSet::choices(TableSize::try_from(size).unwrap());
    let mut rules: Value = choices.iter().map(|(key, values)| (*key, values.choose(rng).unwrap().clone())).collect();
    if rng.random_ratio(1, 3) {
        rules["name"] = json!("Ours");
        rules["cards"] = json!({"4": {"walk": [4, -4], "corner": true}, "3": {"split": "any_colours"}});
    }
    if size == 4 {
        rules["teams"] = json!(2);
    }
    (rules["pegs_home"], rules["one_out"]) = (json!(3), json!(true));
    rules
}

pub fn random_step(evening: &mut Evening, rng: &mut ChaCha20Rng) -> Done {
    let size = evening.shown("size").as_u64().unwrap() as usize;
    let (seat, name) = (rng.random_range(0..size), *NAMES.choose(rng).unwrap());
    let counts =
        |&client: &usize| evening.clients[client].token.is_none_or(|it| evening.table.member_with(&it).is_some());
    let anyone = (0..evening.clients.len()).filter(counts).choose(rng).unwrap_or(0);
    match rng.random_range(0..100) {
        0..4 => drop(evening.join(json!({"name": name, "seat": rng.random_bool(0.3).then_some(seat)}))),
        4..6 => drop(evening.ask_for_seat(name, seat)),
        6 => drop(evening.claim(seat)),
        7..10 => evening.disconnect(anyone),
        10..18 => evening.connect(anyone),
        18 if rng.random_bool(0.3) => _ = evening.add_client(None),
        18 if rng.random_bool(0.5) => evening.restart(),
        18 => {
            evening.unknown = rng.random_bool(0.3);
            evening.recount();
        }
        19..29 => {
            evening.wait(*[SECOND, SECOND, 3 * SECOND, 31 * SECOND, WAIT, 5 * WAIT].choose(rng).unwrap());
            return Done { only_time_passed: true, ..Done::default() };
        }
        _ => return send_a_command(evening, rng),
    }
    Done::default()
}

/// Mostly from someone who may send it, or the evening would get nowhere.
fn send_a_command(evening: &mut Evening, rng: &mut ChaCha20Rng) -> Done {
    let view = evening.public();
    let (command, likely_seat) = command(evening, &view, rng);
    let connected = || evening.clients.iter().enumerate().filter_map(|(index, it)| Some((index, it.view.as_ref()?)));
    let holds =
        |view: &Value| view["you"]["seats"].as_array().map_or(likely_seat.is_string(), |it| it.contains(&likely_seat));
    let likely = connected().find(|(_, view)| holds(view)).filter(|_| rng.random_bool(0.85));
    let Some((client, view)) = likely.or_else(|| connected().choose(rng)) else { return Done::default() };
    let (by, seq) = (view["you"]["member"].clone(), evening.table.seq());
    let command = about_own_device(command, view, rng);
    let offered = is_offered(&command, view);
    let answer = evening.ask(client, command.clone());
    let is_forbidden =
        answer.as_ref().is_err_and(|why| why.ends_with("_protected") || FORBIDDING.contains(&why.as_str()));
    assert!(
        offered.is_none_or(|offered| if offered { !is_forbidden } else { answer.is_err() }),
        "{command}: {answer:?}"
    );
    assert!(answer.is_ok() || evening.table.seq() == seq);
    assert!(answer != Err("bad_request".to_owned()), "{command} would have broken an invariant");
    Done { by, accepted: answer.ok().map(|()| command), only_time_passed: false }
}

/// The refusals that `you.may` foretells.
const FORBIDDING: [&str; 4] = ["host_only", "among_strangers", "seats_given", "provisional_device"];

/// Whether the view says that this may be sent; none if it doesn't tell.
fn is_offered(command: &Value, view: &Value) -> Option<bool> {
    let (you, seat) = (&view["you"], &view["table"]["seats"][command["seat"].to_string()]);
    let permission = match command["type"].as_str()? {
        "pause" if command["on"] == false => return None,
        "remove" if seat["kind"] == "human" && seat["absent"] == false && seat["member"] != you["member"] => {
            return Some(you["may_remove"].as_array()?.contains(&command["seat"]));
        }
        "configure" | "set_options" | "add_bot" | "shuffle_seats" | "move_player" => "manage",
        "to_lobby" => "rematch",
        same @ ("start" | "rematch" | "another_game" | "pause" | "take_seat") => same,
        _ => return None,
    };
    Some(you["may"].as_array()?.contains(&json!(permission)))
}

fn about_own_device(mut command: Value, view: &Value, rng: &mut ChaCha20Rng) -> Value {
    let own = view["you"]["devices"].as_array().and_then(|devices| devices.choose(rng));
    if let Some((named, own)) = command.get_mut("device").zip(own) {
        *named = own["id"].clone();
    }
    command
}

/// A command, and the seat of someone who is likely to be allowed to send it.
pub fn command(evening: &Evening, view: &Value, rng: &mut ChaCha20Rng) -> (Value, Value) {
    let (table, game) = (&view["table"], &view["game"]);
    let size = table["size"].as_u64().unwrap() as u8;
    let (seat, other, yes) = (rng.random_range(0..size), rng.random_range(0..size), rng.random_bool(0.7));
    let (host, anyone) = (table["host"].clone(), Value::Null);
    let colour = ["red", "blue", "white", "black"].choose(rng).unwrap();
    let level = ["easy", "normal", "strong"].choose(rng).unwrap();
    let free = (0..size).find(|seat| table["seats"][seat.to_string()].is_null());
    let request = table["requests"].as_object().unwrap().keys().choose(rng).map_or(0, |id| id.parse().unwrap());
    let rare = rng.random_bool(0.3);
    match (table["status"].as_str().unwrap(), rng.random_range(0..100)) {
        (_, 0) if yes => (json!({"type": "react", "reaction": "clap"}), anyone),
        (_, 0) => (json!({"type": "ping"}), anyone),
        (_, 1) if rare => (json!({"type": "follow_reactions", "on": yes}), anyone),
        (_, 1) if seat % 4 == 1 => (json!({"type": "join_call", "key": "tablet"}), anyone),
        (_, 1) if seat % 4 == 2 => (json!({"type": "signal", "to": 1, "data": ""}), anyone),
        (_, 1) if seat % 4 == 3 => (json!({"type": "leave_call"}), anyone),
        (_, 1) => (json!({"type": "follow_chances", "on": yes}), anyone),
        (_, 2) => {
            let kind = if yes { "confirm_device" } else { "sign_out_device" };
            (json!({"type": kind, "device": rng.random_range(0..=evening.table.seq())}), anyone)
        }
        (_, 3) => (json!({"type": "chat", "text": "hello", "key": yes.then(|| other.to_string())}), anyone),
        (_, 4) => (json!({"type": "set_name", "name": NAMES.choose(rng)}), anyone),
        (_, 5) if rare => (json!({"type": "withdraw"}), json!("someone who waits")),
        (_, 5) => (json!({"type": "leave"}), anyone),
        (_, 6) => (json!({"type": "remove", "seat": seat}), host),
        (_, 7) => (json!({"type": "reissue", "seat": seat}), host),
        (_, 8..10) => (json!({"type": "make_host", "seat": seat}), if yes { json!(seat) } else { host }),
        (_, 10..14) => (json!({"type": "answer_request", "request": request, "accept": yes}), host),
        (_, 14..16) => (json!({"type": "configure", "hints": yes, "turn_seconds": if rare { 20 } else { 0 }}), host),
        (_, 16) => {
            let (pace, link) = (["slow", "fast"].choose(rng), if yes { "https://example.org/call" } else { "" });
            let options = json!({
                "pace": pace, "take_backs": !rare, "closed": !yes, "two_colours": rare, "call_link": link,
                "show_chances": yes,
            });
            (with_type("set_options", options), host)
        }
        (_, 17) => (json!({"type": "add_bot", "seat": seat, "level": level}), host),

        ("lobby", 18..24) => (json!({"type": "sit", "seat": free.unwrap_or(seat)}), anyone),
        ("lobby", 24..34) => (json!({"type": "take_seat", "seat": free.unwrap_or(seat)}), anyone),
        ("lobby", 34..39) => (json!({"type": "leave_seat", "seat": seat}), json!(seat)),
        ("lobby", 39..42) => (json!({"type": "set_colour", "colour": colour}), anyone),
        ("lobby", 42..45) => (json!({"type": "set_bot_colour", "seat": seat, "colour": colour}), host),
        ("lobby", 45..53) => (json!({"type": "move_player", "from": seat, "to": other}), host),
        ("lobby", 53..57) => (json!({"type": "shuffle_seats"}), host),
        ("lobby", 57..60) => (json!({"type": "configure", "seats": 2 * rng.random_range(2..=4)}), host),
        ("lobby", 60..64) => (json!({"type": "configure", "rules": rules(rng, size)}), host),
        ("lobby", _) => (free.map_or(json!({"type": "start"}), |seat| json!({"type": "add_bot", "seat": seat})), host),

        ("finished", 18..35) => (json!({"type": "rematch"}), host),
        ("finished", 35..70) => (json!({"type": "another_game", "on": yes || !rare}), anyone),
        ("finished", _) => (json!({"type": "to_lobby"}), host),

        (_, 18) => (json!({"type": "hint"}), game["turn"].clone()),
        (_, 19) if yes => {
            (json!({"type": "list_plays", "turn_id": game["turn_id"], "card": "7S"}), game["turn"].clone())
        }
        (_, 19) => (json!({"type": "declare_bot", "on": !rare}), anyone),
        (_, 20..24) => (json!({"type": "pause", "on": rare && table["paused"] == false}), anyone),
        (_, 24..27) => {
            let everyone: Vec<_> =
                table["seats"].as_object().unwrap().values().filter_map(|it| it.get("member")).collect();
            let without = if yes { &everyone[..] } else { &[] };
            (json!({"type": "agree_to_end", "without": without}), table["end_proposal"]["missing"][0].clone())
        }
        (_, 27..31) => {
            (json!({"type": "vote_end", "agree": yes || !rare}), table["end_proposal"]["missing"][0].clone())
        }
        (_, 31..37) => (json!({"type": "stand_in", "seat": game["turn"], "on": yes}), json!(seat)),
        (_, 37..47) => (json!({"type": "take_back"}), game["undoable"].clone()),
        (_, 47..80) if table["take_back"].is_object() => {
            (json!({"type": "answer_take_back", "accept": yes}), table["take_back"]["missing"][0].clone())
        }
        _ => {
            (json!({"type": "act", "turn_id": game["turn_id"], "action": evening.hasty_action()}), game["turn"].clone())
        }
    }
}

fn with_type(name: &str, mut command: Value) -> Value {
    command["type"] = json!(name);
    command
}
