//! What is logged, and what clients are told, when a table can't be read.

use pegs_protocol::{Error, Reason, TableCode};
use pegs_table::Unreadable;

use crate::store::StoreError;

/// Logs why a table can't be read, and gives what its clients are told.
pub(crate) fn report(code: TableCode, why: &Unreadable) -> Error {
    if let Unreadable::Newer { .. } = why {
        tracing::warn!(table = %code, "{why}; its players are sent to other nodes until this one is upgraded");
        return Reason::TableTooNew.into();
    }
    tracing::error!(table = %code, "{why}");
    Reason::TableDamaged.into()
}

/// Logs only at debug level: a line for each table would drown the log, and the writer reports each outage once.
pub(crate) fn unreachable_store(code: TableCode, error: &StoreError) -> Error {
    tracing::debug!(table = %code, %error, "the table can't be read");
    Error::unavailable()
}
