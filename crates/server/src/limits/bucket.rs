//! A token bucket in one timestamp.

use std::time::{Duration, Instant};

/// A burst, and how soon each unit of it comes back.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rate {
    pub(super) burst: u32,
    pub(super) every: Duration,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Bucket {
    full_at: Option<Instant>,
}

impl Bucket {
    pub(super) fn is_full(self, now: Instant) -> bool {
        self.owed(now).is_zero()
    }

    pub(super) fn left(self, rate: Rate, now: Instant) -> u32 {
        rate.burst.saturating_sub(self.owed(now).as_nanos().div_ceil(rate.every.as_nanos()) as u32)
    }

    /// Takes one unit, if there is one.
    pub(crate) fn take(&mut self, rate: Rate, now: Instant) -> bool {
        self.take_many(1, rate, now)
    }

    /// Takes all of these units, or none.
    pub(super) fn take_many(&mut self, units: u32, rate: Rate, now: Instant) -> bool {
        let has_them = self.left(rate, now) >= units;
        if has_them {
            self.full_at = Some(now + self.owed(now) + rate.every * units);
        }
        has_them
    }

    pub(super) fn give_back(&mut self, rate: Rate) {
        self.full_at = self.full_at.and_then(|full_at| full_at.checked_sub(rate.every));
    }

    fn owed(self, now: Instant) -> Duration {
        self.full_at.map_or(Duration::ZERO, |full_at| full_at.saturating_duration_since(now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_one_at_the_rate() {
        let rate = Rate { burst: 3, every: Duration::from_secs(2) };
        let (mut bucket, start) = (Bucket::default(), Instant::now());
        let mut taken_at =
            |seconds| (0..10).filter(|_| bucket.take(rate, start + Duration::from_secs(seconds))).count();
        assert_eq!([taken_at(0), taken_at(1), taken_at(2), taken_at(600)], [3, 0, 1, 3]);
    }
}
