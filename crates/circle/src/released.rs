//! Names from earlier releases, kept so that programs which use them still compile.

/// The earlier name of [`Participant`](crate::Participant).
pub use crate::Participant as Player;
/// The earlier name of [`TableWithPresence`](crate::TableWithPresence).
pub use crate::TableWithPresence as TableInUse;
