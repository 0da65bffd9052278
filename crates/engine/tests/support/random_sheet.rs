//! Rule sheets drawn at random, for the tests of several crates.

use pegs_engine::{CardPowers, Rank, RuleSet, TableSize};
use rand::{Rng, RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

/// A playable sheet with every key drawn, and a few powers changed on about a third of the ranks.
pub fn random_sheet(size: TableSize, rng: &mut impl Rng) -> RuleSet {
    let mut sheet = drawn(RuleSet::choices(size), 1.0, rng);
    for rank in Rank::ALL {
        if rng.random_ratio(1, 3) {
            let mut powers = drawn(CardPowers::choices(), 0.4, rng);
            let counts: Vec<i8> = (0..rng.random_range(0..=2)).map(|_| rng.random_range(-15..=15)).collect();
            if rng.random_bool(0.5) {
                powers["walk"] = json!(counts);
            }
            // Drawn card by card, or hardly any sheet would be playable.
            let mut with_card = sheet.clone();
            with_card["cards"][rank.to_string()] = powers;
            if RuleSet::from_json(&with_card, size).is_ok() {
                sheet = with_card;
            }
        }
    }
    RuleSet::from_json(&sheet, size).expect("only playable changes were kept")
}

fn drawn(choices: Vec<(&str, Vec<Value>)>, share: f64, rng: &mut impl Rng) -> Value {
    let mut draw =
        |(key, values): (_, Vec<Value>)| Some((key, values.choose(rng).filter(|_| rng.random_bool(share))?.clone()));
    choices.into_iter().filter_map(&mut draw).collect()
}
