//! The bots, through their public interface. Everything is seeded.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as it does")]

mod any_position;
mod judgement;
mod matches;
#[path = "../../../engine/tests/support/random_sheet.rs"]
mod random_sheet;
mod released;
mod training;

use pegs_engine::{Rules, TableSize};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn random_rules(size: TableSize, rng: &mut impl Rng) -> Rules {
    let values = Rules::choices(size).map(|(key, values)| (key, values.choose(rng).unwrap().clone()));
    Rules::from_json(&values.into_iter().collect(), size).unwrap()
}
