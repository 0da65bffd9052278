//! Whether this process may use a database: what it is opened for, and whether its schema is one that we know.

use sqlx::migrate::Migrator;

/// What a database is opened for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// To serve it: a SQLite file is made if need be, and no other server may have it.
    Serve,
    /// To look after it: it must exist, and a server may be running.
    Maintain,
    /// To move it: it must exist, and a SQLite file may have no server.
    Move,
}

/// A database that works, but is not for this process.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unusable {
    #[error("it was written by a newer release of Pegs (schema {found}; this one knows {known}), so upgrade Pegs")]
    Newer { found: i64, known: i64 },
    #[error("another Pegs server is using it; stop that one, or name another file with --database")]
    InUse,
    #[error("there is no such file; name the server's with --database")]
    Missing,
}

/// Asks for the schema's version; it fails on a database that has none yet.
pub(super) const SCHEMA_VERSION: &str = "SELECT max(version) FROM _sqlx_migrations";

pub(super) fn refuse_newer(found: Option<i64>, migrations: &Migrator) -> Result<(), Unusable> {
    let known = migrations.iter().map(|migration| migration.version).max().unwrap_or(0);
    match found {
        Some(found) if found > known => Err(Unusable::Newer { found, known }),
        _ => Ok(()),
    }
}
