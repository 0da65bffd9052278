//! How much a search may do.

/// A budget of work for a search, counted in choices rated. It is not a time, so the same seed gives the same choice
/// on any machine.
///
/// ```
/// use pegs_bots::Effort;
///
/// assert!(Effort::FULL.shared_by(4) < Effort::FULL);
/// assert_eq!(Effort::FULL.shared_by(1), Effort::FULL);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    pub(crate) work: usize,
}

impl Effort {
    /// The most that `strong` spends when no other search waits.
    pub const FULL: Self = Self { work: 150_000 };

    /// No playouts: the critic alone decides.
    pub const NONE: Self = Self { work: 0 };

    /// One search's share when `searches` are waiting, so that together they cost no more than this effort.
    /// With a share too small to search with, the critic alone decides.
    #[must_use]
    pub fn shared_by(self, searches: usize) -> Self {
        Self { work: self.work / searches.max(1) }
    }
}
