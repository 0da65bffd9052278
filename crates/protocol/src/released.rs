//! Names from earlier releases, kept so that programs which use them still compile.

/// The earlier name of [`ClientMessage`](crate::ClientMessage).
pub use crate::ClientMessage as Request;
/// The earlier name of [`PhaseName`](crate::PhaseName).
pub use crate::PhaseName as Phase;
/// The earlier name of [`TokenHolder`](crate::circle::TokenHolder).
pub use crate::circle::TokenHolder as Visitor;
