//! Someone who has only the link sends anything, from several browsers. Every member keeps their devices, role and games,
//! and one undo brings the settings back.

use pegs_access::Fingerprint;
use pegs_circle::{Circle, GameResult};
use pegs_protocol::MemberId;
use pegs_table::TokenHash;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{NOW, act, changes, device, game, me, page, undo::family};

const STEPS: usize = 150;
const NAMES: [&str; 8] = ["Ann", "Bo", "Cy", "Di", "Nan", "Mal", "Mallory", "ANN "];

#[test]
fn an_outsider_with_the_link_takes_nothing_from_the_family() {
    let seeds = std::env::var("PEGS_MODEL_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let (mut accepted, mut as_member) = (std::collections::BTreeSet::new(), 0);
    for seed in 0..seeds {
        let rng = &mut StdRng::seed_from_u64(seed);
        let (mut circle, members, mut games) = family();
        let before = page(&circle, "Ann", &games);
        let mut browsers = Vec::new();
        for step in 0..STEPS {
            let mut changed = circle.clone();
            let done = outsider_step(&mut changed, &mut browsers, &mut games, format!("browser {step}"), rng);
            if let Some(done) = done {
                circle = changed;
                accepted.insert(done);
            }
            // On every other evening, a member who is no organiser is talked into letting devices in as others.
            if seed % 2 == 1 && step % 10 == 0 {
                let requests = page(&circle, "Di", &[])["now"]["requests"].take();
                let request = requests.as_array().unwrap().iter().find(|it| it["member"] != json!(members[3]));
                let answer = json!({"type": "answer_request", "request": request.map_or(&json!(0), |it| &it["id"]), "accept": true});
                act(&mut circle, "Di", answer).ok();
            }
            assert_eq!(
                familys_part(&page(&circle, "Ann", &games), &members),
                familys_part(&before, &members),
                "seed {seed}"
            );
            assert!(!circle.is_deleted() && circle.knows(&TokenHash::of("Cy's link")));
        }
        let is_in_as_member = |circle: &Circle| {
            let mut devices = browsers.iter().filter_map(|token| circle.device_with(&TokenHash::of(token)));
            devices.any(|it| members.contains(&it.member))
        };
        as_member += usize::from(is_in_as_member(&circle));
        for name in &NAMES[..4] {
            for device in page(&circle, name, &[])["now"]["unconfirmed"].as_array().unwrap() {
                act(&mut circle, name, json!({"type": "sign_out", "device": device["id"]})).unwrap();
            }
        }
        assert!(!is_in_as_member(&circle), "seed {seed}");

        let configured: Vec<_> = changes(&circle).into_iter().filter(|change| change["kind"] == "configured").collect();
        if let Some(change) = configured.first() {
            act(&mut circle, "Ann", json!({"type": "undo", "change": change["id"]})).unwrap();
        }
        assert_eq!(page(&circle, "Ann", &games)["settings"], before["settings"], "seed {seed}");
    }
    assert!(accepted.len() >= 10 && as_member >= 10, "{accepted:?} were accepted; he was let in {as_member} times");
}

/// All that the members had before he came: their standings and roles, their full devices, and the paper tally.
fn familys_part(page: &Value, members: &[MemberId]) -> Value {
    let is_family = |id: &Value| members.iter().any(|member| json!(member) == *id);
    let list = |name: &str| page[name].as_array().unwrap().iter();
    let standings: Vec<_> = list("members").filter(|it| is_family(&it["id"]) || it["known"] == true).collect();
    let full = list("devices").filter(|it| is_family(&it["member"]) && it["provisional_until"].is_null());
    let links: Vec<_> = list("links").filter(|it| is_family(&it["member"])).collect();
    json!([
        page["title"],
        page["closed"],
        standings,
        full.map(|it| &it["id"]).collect::<Vec<_>>(),
        links,
        page["unclaimed"]
    ])
}

/// Gives the kind of request, if it was accepted. He can name any id, since they are counted up from 1.
fn outsider_step(
    circle: &mut Circle,
    browsers: &mut Vec<String>,
    games: &mut Vec<GameResult>,
    new_token: String,
    rng: &mut StdRng,
) -> Option<String> {
    let signed_in: Vec<_> =
        browsers.iter().filter(|token| circle.device_with(&TokenHash::of(token)).is_some()).collect();
    let (name, id) = (*NAMES.choose(rng)?, rng.random_range(1..30));
    let anyone = |rng: &mut StdRng| circle.members().nth(rng.random_range(0..circle.members().len())).map(|(id, _)| id);
    let (member, other, yes) = (anyone(rng)?, anyone(rng)?, rng.random_bool(0.8));
    let Some(token) = signed_in.choose(rng).filter(|_| rng.random_bool(0.75)).map(|token| token.to_string()) else {
        let new = device(&new_token)
            .at_address(Fingerprint::of(circle.code(), name))
            .in_browser(Some(&"b".repeat(32)))
            .ok()?;
        browsers.push(new_token);
        return match rng.random_range(0..5) {
            0 | 1 => circle.join(name, new).map(|_| "join"),
            2 | 3 => circle.claim(member, new).map(|_| "claim"),
            _ => circle.redeem(Some(&TokenHash::of("his link")), new).map(|_| "redeem"),
        }
        .ok()
        .map(str::to_owned);
    };
    let me = me(circle, &token);
    let member = if rng.random() { me.member } else { member };
    let waiting = circle.now_for(me, &[], &[], String::new(), NOW).requests;
    let action = match rng.random_range(0..17) {
        0 | 1 => json!({"type": "answer_request", "request": waiting.choose(rng)?.id, "accept": yes}),
        2 => {
            json!({"type": (["sign_out", "sign_out_alone", "confirm_device"].choose(rng)), "device": if rng.random() { id } else { me.device }})
        }
        3 => json!({"type": "rename", "member": member, "name": name}),
        4 => json!({"type": "claim_tally", "member": member, "name": name}),
        5 => json!({"type": "remove", "member": member, "erase": yes}),
        6 => json!({"type": "merge", "member": member, "into": other}),
        7 => json!({"type": "set_organiser", "member": member, "on": yes}),
        8 => json!({"type": "strike", "game": 1, "on": yes}),
        9 => json!({"type": "confirm_member", "member": member, "accept": yes}),
        10 => json!({"type": "undo", "change": id}),
        11 => {
            json!({"type": "configure", "seats": 2 * rng.random_range(2..5), "call_link": format!("https://example.org/{id}")})
        }
        12 => json!({"type": "configure", "title": name, "closed": yes}),
        13 => return circle.make_link(me, member, TokenHash::of("his link"), NOW).ok().map(|()| "link".to_owned()),
        14 => return circle.delete(me, NOW).ok().map(|()| "delete".to_owned()),
        15 => {
            let file = circle.read_tally(b"name,played,won\nMal,9,9");
            return circle.replace_tally(me, &file, NOW).ok().map(|()| "tally".to_owned());
        }
        // He plays by himself, as any member may.
        _ => {
            circle.origin(me, NOW).ok().filter(|origin| origin.provisional_until.is_none())?;
            circle.give_seat(me, (circle.code(), TokenHash::of(&new_token))).ok()?;
            games.push(game(&[&[me.member], &[]], NOW));
            circle.vet(games.last()?);
            return Some("game".to_owned());
        }
    };
    act(circle, &token, action.clone()).ok().map(|()| action["type"].to_string())
}
