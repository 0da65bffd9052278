//! Spacing out the commits of a busy node. A commit costs as much CPU as several moves, however few entries it holds,
//! so under load a short wait for more of them pays well. A node that is not busy never waits.

use std::time::Duration;

/// A busy node spends about one part in this many committing.
const PARTS: u32 = 4;
/// Longer gathers so many moves that their tables have left the processor's caches by the time they are shown.
const MAX_SPACING: Duration = Duration::from_millis(7);
/// The weight of the latest commit in the mean. One slow commit doesn't make a node busy.
const LATEST: f64 = 1.0 / 32.0;

pub(super) struct Pacing {
    /// How many entries have lately come in during a commit. Unlike a rate, it tells of strain on any machine.
    mean_waiting: f64,
    busy_from: f64,
}

impl Pacing {
    /// A shared database is spared sooner: every node's commits add to its load.
    pub(super) const fn new(is_shared: bool) -> Self {
        Self { mean_waiting: 0.0, busy_from: if is_shared { 3.0 } else { 8.0 } }
    }

    /// How long to wait after a commit that took so long, and has left so many entries waiting.
    pub(super) fn pause_after(&mut self, took: Duration, waiting: usize) -> Duration {
        self.mean_waiting += LATEST * (waiting as f64 - self.mean_waiting);
        let is_busy = self.mean_waiting >= self.busy_from;
        if is_busy { (PARTS * took).min(MAX_SPACING).saturating_sub(took) } else { Duration::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_are_spaced_only_while_entries_keep_piling_up_and_the_disk_is_quick() {
        let mut pacing = Pacing::new(false);
        let mut pause_after = |commits, millis, waiting| {
            (0..commits).fold(0, |_, _| pacing.pause_after(Duration::from_millis(millis), waiting).as_millis())
        };
        assert_eq!(pause_after(300, 1, 4), 0);
        assert_eq!(pause_after(1, 10, 40), 0);
        assert_eq!(pause_after(30, 1, 20), 3);
        assert_eq!(pause_after(1, 5, 20), 2);
        assert_eq!(pause_after(1, 20, 20), 0);
        assert_eq!(pause_after(30, 1, 1), 0);
    }
}
