//! Names from earlier releases, kept so that programs which use them still compile.

/// The earlier name of [`ReplayError`](crate::ReplayError).
pub use crate::ReplayError as Unplayable;
