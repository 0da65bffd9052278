//! Names from earlier releases, kept so that programs which use them still compile.

/// The earlier name of [`Observation`](crate::Observation).
pub use crate::Observation as SeatView;
