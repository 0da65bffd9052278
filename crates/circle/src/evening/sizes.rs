//! How to divide an evening's people among tables.

use std::cmp::Reverse;

use super::ENOUGH;
use crate::Circle;

impl Circle {
    /// How many of so many `people` sit at each table, the fullest first. All sit together while the largest table
    /// holds them. After that, tables are near the usual size, with few bots and nobody alone.
    pub(super) fn table_sizes(&self, people: usize) -> Vec<usize> {
        let (largest, usual) = (self.largest(), self.seats.count().min(self.largest()));
        if people <= largest {
            return vec![people];
        }
        let cost = |size: usize| {
            let (missing, needs_bot, is_alone) = (ENOUGH.saturating_sub(size), size % 2, usize::from(size == 1));
            size.abs_diff(usual).pow(2) + 3 * missing.pow(2) + 2 * needs_bot + 1000 * is_alone
        };
        // For each number of people, the least cost and the size of one of its tables.
        let mut best = vec![(0, 0)];
        for count in 1..=people {
            let choices = (1..=largest.min(count)).map(|size| (best[count - size].0 + cost(size), size));
            best.push(choices.min().unwrap_or_default());
        }
        let counts = std::iter::successors(Some(people), |&count| Some(count - best[count].1).filter(|&rest| rest > 0));
        let mut sizes: Vec<_> = counts.map(|count| best[count].1).collect();
        sizes.sort_unstable_by_key(|&size| Reverse(size));
        sizes
    }
}
