//! Someone who has only the link sends anything, from several browsers and addresses, while the family comes and goes.
//! Every member keeps their seat, cards, role and score.

use pegs_protocol::Status;
use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, json};

use super::inputs;
use crate::evening::{Evening, NAMES, SECOND, WAIT};

const STEPS: usize = 200;
/// The first clients. The first of them is the host.
const FAMILY: usize = 3;

#[test]
fn an_outsider_with_the_link_takes_nothing_from_the_family() {
    let seeds = std::env::var("PEGS_MODEL_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    let (mut as_host, mut as_member) = (0, 0);
    for seed in 0..seeds {
        println!("seed {seed}");
        let rng = &mut ChaCha20Rng::seed_from_u64(seed);
        let mut evening = family(seed);
        let members: Vec<_> = (0..FAMILY).map(|client| evening.you(client)["member"].clone()).collect();
        let wins = |evening: &Evening| {
            let table = evening.public()["table"].take();
            let host = table["seats"].as_object().unwrap().values().find(|seat| seat["member"] == members[0]).unwrap();
            table["score"][host["team"].as_u64().unwrap() as usize].as_u64()
        };
        let (wins_before, dealt_before) = (wins(&evening), evening.table.games_dealt());
        for _ in 0..STEPS {
            if rng.random_ratio(1, 5) {
                family_step(&mut evening, rng)
            } else {
                outsider_step(&mut evening, rng)
            }
            // Every open page costs a view at every step, so he keeps only his latest two open.
            let earlier = FAMILY..evening.clients.len().saturating_sub(2).max(FAMILY);
            evening.clients[earlier].iter_mut().for_each(|client| client.view = None);
            evening.recount();
            evening.sent.clear();
            let his: Vec<_> = outsiders(&evening).map(|client| (client, evening.you(client))).collect();
            as_host +=
                usize::from(his.iter().any(|(_, you)| you["may"].as_array().unwrap().contains(&json!("manage"))));
            as_member += usize::from(his.iter().any(|(_, you)| members.contains(&you["member"])));
            check_family(&evening, &members, &his);
            // Until a new game is dealt or the lobby rearranged, the score that is shown is the family's.
            let is_same_game = evening.table.games_dealt() == dealt_before && evening.table.status() != Status::Lobby;
            assert!(!is_same_game || wins(&evening) >= wins_before);
        }
        for member in 0..FAMILY {
            for device in evening.you(member)["devices"].as_array().unwrap().clone() {
                evening.ok(member, json!({"type": "sign_out_device", "device": device["id"]}));
            }
        }
        assert!(
            outsiders(&evening).all(|client| !members.contains(&evening.you(client)["member"])),
            "someone is still in as a member"
        );
    }
    assert!(as_host > 100 && as_member > 100, "he was host for only {as_host} steps, and a member for {as_member}");
}

/// A lobby with free seats, a game under way, or a lobby after a game.
fn family(seed: u64) -> Evening {
    let mut evening =
        Evening::create(seed, json!({"seats": 4 + seed % 2 * 2, "rules": {"pegs_home": 3, "one_out": true}}));
    NAMES[1..FAMILY].iter().for_each(|name| _ = evening.join(json!({"name": name})).unwrap());
    match seed % 3 {
        0 => {}
        1 => evening.start(),
        _ => {
            evening.start();
            evening.finish();
            evening.ok(0, json!({"type": "to_lobby"}));
            evening.ok(0, json!({"type": "remove", "seat": FAMILY}));
        }
    }
    evening
}

/// The outsider's clients that have a seat.
fn outsiders(evening: &Evening) -> impl Iterator<Item = usize> {
    let has_seat =
        |&client: &usize| evening.clients[client].token.is_some_and(|it| evening.table.player_with(&it).is_some());
    (FAMILY..evening.clients.len()).filter(has_seat)
}

/// They are mostly away. A deputy among them may be talked into letting a device in, but gives no seat away.
fn family_step(evening: &mut Evening, rng: &mut ChaCha20Rng) {
    let member = rng.random_range(0..FAMILY);
    match rng.random_range(0..10) {
        0..4 => evening.disconnect(member),
        4 => evening.connect(member),
        5 if member > 0 => {
            let requests = evening.shown("requests");
            let claim = requests.as_object().unwrap().iter().filter(|(_, it)| it["kind"] == "device").choose(rng);
            // Nobody takes a stranger for themselves.
            if let Some((id, _)) = claim.filter(|(_, it)| {
                it["name"]
                    != evening
                        .table
                        .name_of(evening.table.player_with(&evening.clients[member].token.unwrap()).unwrap())
                        .unwrap()
            }) {
                evening
                    .ask(
                        member,
                        json!({"type": "answer_request", "request": id.parse::<u64>().unwrap(), "accept": true}),
                    )
                    .ok();
            }
        }
        _ => evening.wait(*[SECOND, WAIT, 5 * WAIT].choose(rng).unwrap()),
    }
}

fn outsider_step(evening: &mut Evening, rng: &mut ChaCha20Rng) {
    evening.address = ["here", "there"].choose(rng).unwrap();
    let (seat, name) =
        (rng.random_range(0..evening.shown("size").as_u64().unwrap() as usize), NAMES.choose(rng).unwrap());
    let Some(client) = outsiders(evening).choose(rng).filter(|_| rng.random_bool(0.8)) else {
        return match rng.random_range(0..3) {
            0 => drop(evening.join(json!({"name": name}))),
            1 => drop(evening.ask_for_seat(name, seat)),
            _ => drop(evening.claim(seat)),
        };
    };
    let view = evening.public();
    let request = view["table"]["requests"].as_object().unwrap().keys().choose(rng).map_or(0, |id| id.parse().unwrap());
    let device = evening.clients.choose(rng).and_then(|it| evening.table.admitted_at(&it.token?)).unwrap_or(0);
    let command = match rng.random_range(0..14) {
        0 => return evening.connect(client),
        1 => json!({"type": "make_host", "seat": evening.you(client)["seat"]}),
        2 | 3 => json!({"type": "answer_request", "request": request, "accept": true}),
        4 => json!({"type": (["remove", "reissue", "make_host", "leave_seat"].choose(rng)), "seat": seat}),
        5 => json!({"type": (["confirm_device", "sign_out_device"].choose(rng)), "device": device}),
        _ => inputs::command(evening, &view, rng).0,
    };
    evening.ask(client, command).ok();
}

fn check_family(evening: &Evening, members: &[Value], his: &[(usize, Value)]) {
    let (table, own): (_, Vec<_>) =
        (evening.public()["table"].take(), (0..FAMILY).map(|client| evening.you(client)).collect());
    for (you, member) in own.iter().zip(members) {
        assert_eq!((&you["member"], &you["provisional"]), (member, &json!(false)), "a member has lost their seat");
    }
    let host = table.get("away_host").unwrap_or(&table["host"]);
    assert_eq!(table["seats"][host.to_string()]["member"], members[0], "the host has lost her role");
    // He sees a member's cards only on a device that the member is shown, and can sign out.
    for (client, you) in his {
        let Some(theirs) = own.iter().find(|theirs| theirs["member"] == you["member"]) else { continue };
        let id = evening.table.admitted_at(&evening.clients[*client].token.unwrap());
        assert!(theirs["devices"].as_array().unwrap().contains(&json!({"id": id, "provisional": true})));
    }
}
