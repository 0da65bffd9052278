//! The time of day, as the protocol and the store spell it.

use std::time::{SystemTime, UNIX_EPOCH};

pub(crate) use pegs_access::Millis;

pub(crate) const MINUTE: Millis = 60 * 1000;
pub(crate) const HOUR: Millis = 60 * MINUTE;
pub(crate) const DAY: Millis = 24 * HOUR;

pub(crate) fn now() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as Millis)
}

/// Where a live table reads the time of day.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Clock {
    System,
    /// Showed `start` at `since`, and follows tokio's time, which a test can pause and advance.
    #[cfg(test)]
    Simulated {
        start: Millis,
        since: tokio::time::Instant,
    },
}

impl Clock {
    pub(crate) fn now(self) -> Millis {
        match self {
            Self::System => now(),
            #[cfg(test)]
            Self::Simulated { start, since } => start + since.elapsed().as_millis() as Millis,
        }
    }
}
