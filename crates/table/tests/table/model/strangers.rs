//! Random evenings at a table among strangers, where nobody has power over another.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha20Rng;
use serde_json::{Value, json};

use super::{checks, inputs};
use crate::evening::{Evening, NAMES};

const STEPS: usize = 120;

#[test]
fn no_stranger_changes_the_settings_or_puts_another_out() {
    let (mut games, mut unseated) = (0, 0);
    for seed in 0..20 {
        println!("seed {seed}");
        let (mut evening, rng) = (Evening::blank(seed), &mut ChaCha20Rng::seed_from_u64(seed));
        evening.play_now(NAMES[0]).unwrap();
        let settings = |view: &Value| {
            json!(["size", "rules", "public", "hints", "turn_seconds", "closed", "host"].map(|it| &view["table"][it]))
        };
        for _ in 0..STEPS {
            let before = evening.public();
            let done = match rng.random_range(0..20) {
                0 | 1 => evening.play_now(NAMES.choose(rng).unwrap()).map(|_| Default::default()).unwrap_or_default(),
                _ => inputs::random_step(&mut evening, rng),
            };
            checks::check_views(&mut evening);
            let after = evening.public();
            assert_eq!(settings(&after), settings(&before));
            assert_eq!(after["table"]["requests"], json!({}));
            let has_left = done.accepted.is_some_and(|command| command["type"] == "leave");
            for gone in checks::unseated(&before["table"], &after["table"]) {
                assert!(gone["connected"] == false || has_left && gone["member"] == done.by, "{gone} was put out");
                unseated += 1;
            }
        }
        assert_eq!(evening.load().as_ref(), Ok(&evening.table), "loading gives another table");
        games += evening.table.games_dealt();
    }
    assert!(games >= 5 && unseated >= 5, "only {games} games and {unseated} departures");
}
