//! Names from earlier releases, kept so that programs which use them still compile.

use crate::store::Stored;
/// The earlier name of [`TableRow`](crate::store::TableRow).
pub use crate::store::TableRow as Heading;

impl Stored {
    /// The earlier name of [`Conflict`](Self::Conflict).
    #[allow(non_upper_case_globals, reason = "it stands in for a variant")]
    pub const Beaten: Self = Self::Conflict;
}
