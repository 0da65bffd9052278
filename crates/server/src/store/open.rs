//! Opening a database, and saying in one line why that failed.

use std::{fmt, path::PathBuf, str::FromStr};

use anyhow::bail;
use sqlx::postgres::PgConnectOptions;

use super::{Access, Pool, Store, postgres, schema::Unusable, sqlite};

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
        let opened = opened.map(|(pool, files)| Self::new(pool, files));
        opened.map_err(|error| match error.downcast::<Unusable>() {
            Ok(unusable) => anyhow::anyhow!("can't use {url}: {unusable}"),
            Err(error) => anyhow::anyhow!("can't open {url}: {error}; {advice}"),
        })
    }
}
