//! The limit on how much of the server's time one address may take. Work is charged before it is done, by an estimate
//! from its size.

use std::{ops::Add, time::Duration};

use super::bucket::Rate;

/// In microseconds: ten seconds at once, and then a tenth of one core.
pub(super) const WORK: Rate = Rate { burst: 10_000_000, every: Duration::from_micros(10) };

/// An estimate of the processor time that something takes in a release build, in microseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(u64);

impl Work {
    pub(crate) const NONE: Self = Self(0);
    /// Less than this is done where it is asked for: handing it to another thread would cost about as much.
    pub(crate) const TRIFLE: Self = Self(1000);
    /// A write of its own, during which no move can be stored.
    pub(crate) const WRITE: Self = Self(2000);
    /// Trying seatings until the teams are as wished.
    pub(crate) const TEAMS: Self = Self(2000);
    pub(crate) const QR_CODE: Self = Self(2000);
    /// Sending a whole curve of chances.
    pub(crate) const CURVE: Self = Self(1000);

    /// Reading and replaying so many of a table's entries, or a record's turns.
    pub(crate) const fn entries(count: usize) -> Self {
        Self(15 * count as u64)
    }

    /// Comparing two moves as a review does, and finding the reason, so many times.
    pub(crate) const fn comparisons(count: usize) -> Self {
        Self(10_000 * count as u64)
    }

    /// Reading so many of a circle's results, and counting or writing them out.
    pub(crate) const fn results(count: u64) -> Self {
        Self(15 * count)
    }

    /// Pairing a round of a club night in a circle of so many members.
    pub(crate) const fn pairing(members: usize) -> Self {
        Self(20_000 + 300 * members as u64)
    }

    /// Reading a tally file.
    pub(crate) const fn tally(bytes: usize) -> Self {
        Self(bytes as u64)
    }

    /// Parsing, writing or unpacking JSON of this length.
    pub(crate) const fn json(bytes: usize) -> Self {
        Self(bytes as u64 / 64)
    }

    /// Going once through so many bytes, as in sending them or searching a circle that is stored in them.
    pub(crate) const fn scan(bytes: usize) -> Self {
        Self(bytes as u64 / 512)
    }

    /// The largest job costs a whole allowance, so that it can still be done.
    pub(super) fn units(self) -> u32 {
        self.0.min(WORK.burst.into()) as u32
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}
