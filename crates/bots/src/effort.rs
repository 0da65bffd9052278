//! How much a search may do.

/// A budget of work for a search, counted in choices rated. It is never a clock, so a choice can be repeated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    pub(crate) work: usize,
}

impl Effort {
    /// The most that `strong` spends when no other search waits.
    pub const FULL: Self = Self { work: 60_000 };

    pub(crate) const NONE: Self = Self { work: 0 };

    /// One search's share when `searches` are waiting, so that together they cost no more than this effort.
    /// A share too small to search with plays as `normal` does.
    #[must_use]
    pub fn shared_by(self, searches: usize) -> Self {
        Self { work: self.work / searches.max(1) }
    }
}
