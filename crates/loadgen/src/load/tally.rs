//! What a run counts, and the figures that follow from it.

use std::time::Duration;

use serde::Deserialize;

use crate::usage::Usage;

/// What clients counted within the measured window. `bench/client.js` reports in this form too.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub moves: u64,
    pub bot_moves: u64,
    /// Text heard, without WebSocket or TCP framing.
    pub bytes: u64,
    /// For each move, the microseconds from when it was due until the last seat had it.
    pub waits: Vec<u32>,
    /// Tables or spectators that gave up, at any time in the run.
    pub errors: u64,
    pub first_error: Option<String>,
}

impl Tally {
    pub fn wait(&mut self, wait: Duration) {
        self.waits.push(wait.as_micros().try_into().unwrap_or(u32::MAX));
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.errors += 1;
        self.first_error.get_or_insert_with(|| format!("{error:#}"));
    }

    pub fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.bot_moves += other.bot_moves;
        self.bytes += other.bytes;
        self.waits.extend(other.waits);
        self.errors += other.errors;
        self.first_error = self.first_error.take().or(other.first_error);
    }

    pub fn errors_only(&self) -> Self {
        Self { errors: self.errors, first_error: self.first_error.clone(), ..Self::default() }
    }

    /// The wait that `percent` of all waits don't exceed, in milliseconds; NaN if there were none.
    pub fn wait_ms(&self, percent: usize) -> f64 {
        let Some(rank) = (self.waits.len() * percent).div_ceil(100).checked_sub(1) else { return f64::NAN };
        f64::from(*self.waits.clone().select_nth_unstable(rank).1) / 1e3
    }
}

/// One measured window.
#[derive(Debug, Clone)]
pub struct Sample {
    pub tally: Tally,
    pub length: Duration,
    /// The CPU time that the server spent in the window, and its memory at the end.
    pub server: Usage,
}

impl Sample {
    pub fn moves_per_second(&self) -> f64 {
        self.tally.moves as f64 / self.length.as_secs_f64()
    }

    pub fn cpu_micros_per_move(&self) -> f64 {
        self.server.cpu_micros_per(self.tally.moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_nearest_rank() {
        let tally = Tally { waits: (1..=200).rev().map(|millis| millis * 1000).collect(), ..Tally::default() };
        assert_eq!((tally.wait_ms(50), tally.wait_ms(99)), (100.0, 198.0));
        assert!(Tally::default().wait_ms(50).is_nan());
    }
}
