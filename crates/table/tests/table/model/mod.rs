//! Random evenings: every input from several members, with every rule that must always hold checked after each.
//!
//! `PEGS_MODEL_SEEDS=500` tries more of them.

mod account;
mod checks;
mod circle;
mod inputs;
mod liveness;
mod outsider;
mod requests;
mod strangers;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use serde_json::json;

use crate::evening::Evening;

const STEPS: usize = 500;

#[test]
fn random_evenings_keep_every_invariant_and_can_always_be_finished() {
    let seeds = std::env::var("PEGS_MODEL_SEEDS").map_or(10, |seeds| seeds.parse().unwrap());
    let (mut accepted, mut records) = (BTreeSet::new(), 0);
    for seed in 0..seeds {
        println!("seed {seed}");
        let rng = &mut ChaCha20Rng::seed_from_u64(seed);
        let mut evening = Evening::create(seed, json!({"people": 2 + seed % 7, "rules": inputs::rules(rng, 4)}));
        for step in 0..STEPS {
            let before = evening.public();
            evening.heard.clear();
            let done = inputs::random_step(&mut evening, rng);
            requests::check_answers(&evening, &before);
            checks::check_step(&mut evening, &before, &done);
            accepted.extend(done.accepted.map(|command| command["type"].as_str().unwrap().to_owned()));
            if step % 10 == 0 {
                assert_eq!(evening.load().as_ref(), Ok(&evening.table), "loading gives another table");
            }
            if rng.random_ratio(1, 125) {
                liveness::one_player_finishes_the_game(evening.clone(), rng);
            }
        }
        let is_playing = evening.shown("status") == "playing";
        for game in 1..=evening.table.games_dealt() - u32::from(is_playing) {
            evening.record(game);
            records += 1;
        }
    }
    assert!(records >= seeds, "only {records} games ended");

    let schema = pegs_protocol::json_schema();
    for command in schema["definitions"]["Command"]["oneOf"].as_array().unwrap() {
        let name = command["properties"]["type"]["const"].as_str().unwrap();
        assert!(accepted.contains(name), "{name} was never accepted: add it to inputs.rs");
    }
}
