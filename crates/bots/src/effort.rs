//! How much a search may do.

/// A budget of work for a search, counted in imagined turns. It is never a clock, so a choice can be repeated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    turns: usize,
}

impl Effort {
    /// What `strong` spends when it has the machine to itself.
    pub const FULL: Self = Self { turns: 16_000 };

    /// One search's share when `searches` are waiting, so that together they cost no more than this effort.
    /// A share too small to search with plays as `normal` does.
    #[must_use]
    pub fn shared_by(self, searches: usize) -> Self {
        Self { turns: self.turns / searches.max(1) }
    }
}
