//! Spacing the commits of a busy node. Most of a small commit's CPU is the same however few entries it has, so when
//! many arrive it pays to wait a few milliseconds for more. A quiet node never waits.

use std::time::Duration;

use tokio::time::Instant;

/// Entries are counted for this long to tell whether the node is busy.
const WINDOW: Duration = Duration::from_millis(100);
/// A busy node's commits begin at least this far apart.
const SPACING: Duration = Duration::from_millis(8);

pub(super) struct Pacing {
    /// From this many entries a second, the node is busy.
    busy_rate: f64,
    window_began: Instant,
    entries: usize,
    is_busy: bool,
}

impl Pacing {
    /// A shared database is spared sooner: every node's commits add to its load.
    pub(super) fn new(is_shared: bool) -> Self {
        let busy_rate = if is_shared { 1500.0 } else { 5000.0 };
        Self { busy_rate, window_began: Instant::now(), entries: 0, is_busy: false }
    }

    /// Counts a commit, and returns when the next may begin, unless that is at once.
    pub(super) fn next_after(&mut self, began: Instant, entries: usize) -> Option<Instant> {
        self.entries += entries;
        let counted_for = began - self.window_began;
        if counted_for >= WINDOW {
            self.is_busy = self.entries as f64 >= self.busy_rate * counted_for.as_secs_f64();
            (self.window_began, self.entries) = (began, 0);
        }
        self.is_busy.then(|| began + SPACING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_are_spaced_only_while_many_entries_arrive() {
        let (mut pacing, mut now) = (Pacing::new(true), Instant::now());
        let mut wait_after = |commits, every_millis, entries| {
            let waits = (0..commits).map(|_| {
                now += Duration::from_millis(every_millis);
                pacing.next_after(now, entries).map(|next| (next - now).as_millis())
            });
            waits.fold(None, |_, last| last)
        };
        assert_eq!(wait_after(300, 1, 1), None);
        assert_eq!(wait_after(300, 1, 3), Some(8));
        assert_eq!(wait_after(30, 8, 24), Some(8));
        assert_eq!(wait_after(30, 8, 8), None);
        assert_eq!(wait_after(300, 1, 3), Some(8));
        assert_eq!(wait_after(1, 5000, 1), None);
    }
}
