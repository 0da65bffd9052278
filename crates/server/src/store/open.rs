//! Opening a database, and saying in one line why that failed.

use std::{fmt, path::PathBuf, str::FromStr, sync::Arc};

use anyhow::bail;
use sqlx::{migrate::Migrator, postgres::PgConnectOptions};

use super::{Pool, Store, postgres, sqlite};

/// Other programs' URLs often end in these, and they name the same file with or without them.
const IGNORED_SQLITE_OPTIONS: [&str; 4] = ["mode=rwc", "mode=rw", "cache=shared", "cache=private"];

/// Where a database is. Its `Display` holds no password.
#[derive(Clone)]
pub enum DatabaseUrl {
    /// `sqlite:PATH`
    Sqlite(PathBuf),
    /// `postgres://…`
    Postgres(Box<PgConnectOptions>),
}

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

impl FromStr for DatabaseUrl {
    type Err = anyhow::Error;

    fn from_str(url: &str) -> anyhow::Result<Self> {
        match url.split_once(':') {
            Some(("sqlite", path)) => {
                let path = path.strip_prefix("//").unwrap_or(path);
                let (path, options) = path.split_once('?').unwrap_or((path, "mode=rwc"));
                if !options.split('&').all(|option| IGNORED_SQLITE_OPTIONS.contains(&option)) {
                    bail!("a SQLite path takes no options and can't have a ? in it; give --database sqlite:PATH");
                }
                if path.starts_with("file:") {
                    bail!("SQLite would read {path} as a URL; give --database sqlite:PATH without file:");
                }
                if path.is_empty() || path == ":memory:" {
                    bail!("games are kept in a file: give --database sqlite:PATH, such as sqlite:pegs.db");
                }
                Ok(Self::Sqlite(path.into()))
            }
            Some(("postgres" | "postgresql", _)) => match url.parse() {
                Ok(options) => Ok(Self::Postgres(Box::new(options))),
                Err(error) => bail!("the PostgreSQL URL can't be read: {error}"),
            },
            _ => bail!("a database is sqlite:PATH or postgres://USER:PASSWORD@HOST/NAME"),
        }
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "sqlite:{}", path.display()),
            Self::Postgres(at) => {
                write!(f, "postgres://{}:{}/{}", at.get_host(), at.get_port(), at.get_database().unwrap_or_default())
            }
        }
    }
}

impl Store {
    /// Connects, and brings the schema up to date. A database from a newer release is refused untouched.
    pub async fn open(url: &DatabaseUrl, access: Access) -> anyhow::Result<Self> {
        let (opened, advice) = match url {
            DatabaseUrl::Sqlite(path) => (
                sqlite::open(path, access).await.map(|(pool, files)| (Pool::Sqlite(pool), files)),
                "check that the file and its folder are writable, or name another with --database",
            ),
            DatabaseUrl::Postgres(options) => (
                postgres::open(options).await.map(|pool| (Pool::Postgres(pool), None)),
                "check that PostgreSQL is running, and the user, password and name in --database",
            ),
        };
        let opened = opened.map(|(pool, files)| Self {
            committing: pool.committing(),
            pool,
            reads: Arc::default(),
            turns: Arc::default(),
            files,
        });
        opened.map_err(|error| match error.downcast::<Unusable>() {
            Ok(unusable) => anyhow::anyhow!("can't use {url}: {unusable}"),
            Err(error) => anyhow::anyhow!("can't open {url}: {error}; {advice}"),
        })
    }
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
