//! The shuffle never changes, and favours nothing.

use std::collections::HashMap;

use pegs_engine::{Card, Seed, TableSize};

fn counting_seed() -> Seed {
    Seed::from(std::array::from_fn(|index| index as u8))
}

fn numbered_seed(number: u32) -> Seed {
    let mut bytes = [0; 32];
    bytes[..4].copy_from_slice(&number.to_le_bytes());
    Seed::from(bytes)
}

/// By how many standard deviations Pearson's χ² for equally likely counts exceeds what chance gives.
fn excess(counts: &[u32], degrees_of_freedom: usize) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let chi_squared: f64 = counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
    (chi_squared - degrees_of_freedom as f64) / (2.0 * degrees_of_freedom as f64).sqrt()
}

fn excess_over_orders_of_five(shuffle: impl Fn(u32, &mut [u8; 5])) -> f64 {
    let mut counts = HashMap::new();
    for number in 0..24_000 {
        let mut order = [0, 1, 2, 3, 4];
        shuffle(number, &mut order);
        *counts.entry(order).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 120);
    excess(&counts.into_values().collect::<Vec<_>>(), 119)
}

/// The values are those of `docs/fair-deal.md`, and came from `docs/examples/redo-shuffle.js`.
#[test]
fn a_known_seed_gives_the_documented_cards() {
    let seed = counting_seed();
    let top = |cards: &[Card]| cards[..8].iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
    assert_eq!(seed.hash().to_string(), "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd");
    assert_eq!(top(&seed.deck(TableSize::Four)), "4C QC 4S 8D AD 3H 7C 9D");
    assert_eq!(top(&seed.deck(TableSize::Eight)), "9S 10S 2D 8H 5C JOKER 8C 9D");
    let mut numbers = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    seed.shuffle(1, &mut numbers);
    assert_eq!(numbers, [5, 3, 7, 8, 6, 1, 0, 2, 4, 9]);
}

#[test]
fn every_order_is_as_likely_across_seeds_and_across_reshuffles() {
    assert!(excess_over_orders_of_five(|number, order| numbered_seed(number).shuffle(0, order)).abs() < 4.0);
    assert!(excess_over_orders_of_five(|number, order| counting_seed().shuffle(number.into(), order)).abs() < 4.0);
}

#[test]
fn the_bias_test_catches_a_shuffle_that_swaps_with_any_card() {
    use rand::{RngExt, SeedableRng, rngs::StdRng};
    let naive = |number: u32, order: &mut [u8; 5]| {
        let mut rng = StdRng::seed_from_u64(number.into());
        (0..5).for_each(|index| order.swap(index, rng.random_range(0..5)));
    };
    assert!(excess_over_orders_of_five(naive) > 4.0);
}

#[test]
fn every_card_of_a_full_deck_is_as_likely_in_every_place() {
    const CARDS: usize = 162;
    let mut counts = vec![0; CARDS * CARDS];
    for number in 0..20 * CARDS as u32 {
        let mut deck: Vec<usize> = (0..CARDS).collect();
        numbered_seed(number).shuffle(0, &mut deck);
        deck.iter().enumerate().for_each(|(place, card)| counts[card * CARDS + place] += 1);
    }
    // For the cells of permutations, the mean of χ² is n(n − 1).
    assert!(excess(&counts, CARDS * (CARDS - 1)).abs() < 4.0);
}
