//! The figures of a match.

use std::{fmt, time::Duration};

/// How a match went, from the first player's side.
///
/// ```
/// use pegs_bots::arena::Report;
///
/// let report = Report { games: 200, wins: 150, ..Report::default() };
/// assert_eq!(report.win_rate(), 0.75);
/// assert_eq!(report.to_string(), "150 of 200 games: 75.0% (95% interval 68.6% to 80.5%)");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Report {
    /// The games played.
    pub games: u64,
    /// Those that the first player won.
    pub wins: u64,
    /// Those that were given up as endless.
    pub unfinished: u64,
    /// Each player's moves and the time they took.
    pub thinking: [ThinkingTime; 2],
}

/// The processor time that one player's moves took. Other work on the machine doesn't count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ThinkingTime {
    /// How many moves.
    pub moves: u64,
    /// The time for them all.
    pub total: Duration,
    /// The time for the slowest.
    pub longest: Duration,
}

impl Report {
    pub(super) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.unfinished += other.unfinished;
        for (thinking, more) in self.thinking.iter_mut().zip(&other.thinking) {
            thinking.add(more);
        }
    }

    /// The turns of all the games.
    pub const fn turns(&self) -> u64 {
        self.thinking[0].moves + self.thinking[1].moves
    }

    /// The turns of an average game.
    pub fn mean_turns(&self) -> f64 {
        self.turns() as f64 / self.games as f64
    }

    /// The share of the games that the first player won.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// Wilson's 95% interval for the win rate, which stays sound near 0 and 1.
    pub fn interval(&self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (games, wins) = (self.games as f64, self.wins as f64);
        let centre = wins + Z * Z / 2.0;
        let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        let share = |wins: f64| (wins / (games + Z * Z)).clamp(0.0, 1.0);
        (share(centre - spread), share(centre + spread))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        let [rate, low, high] = [self.win_rate(), low, high].map(|share| 100.0 * share);
        write!(f, "{} of {} games: {rate:.1}% (95% interval {low:.1}% to {high:.1}%)", self.wins, self.games)
    }
}

impl ThinkingTime {
    pub(super) const fn once(time: Duration) -> Self {
        Self { moves: 1, total: time, longest: time }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.moves += other.moves;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }
}

impl fmt::Display for ThinkingTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [total, longest] = [self.total, self.longest].map(|time| 1000.0 * time.as_secs_f64());
        write!(f, "{:.3} ms a move, {longest:.3} ms at most", total / self.moves.max(1) as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons_even_when_one_side_wins_every_game() {
        let shown = |wins, games| Report { games, wins, ..Report::default() }.to_string();
        assert_eq!(shown(50, 100), "50 of 100 games: 50.0% (95% interval 40.4% to 59.6%)");
        assert_eq!(shown(10, 10), "10 of 10 games: 100.0% (95% interval 72.2% to 100.0%)");
        assert_eq!(shown(0, 10), "0 of 10 games: 0.0% (95% interval 0.0% to 27.8%)");
    }
}
