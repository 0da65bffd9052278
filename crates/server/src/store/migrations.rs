//! The files of `migrations/`, embedded in the binary.
//!
//! `sqlx::migrate!` would give the same, but to run that macro Cargo compiles sqlx and SQLite a second time.

use include_dir::{Dir, File, include_dir};
use sqlx::{
    SqlStr,
    migrate::{Migration, MigrationType, Migrator},
};

static SQLITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../migrations/sqlite");
static POSTGRES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../migrations/postgres");

pub(super) fn sqlite() -> Migrator {
    Migrator::with_migrations(SQLITE.files().filter_map(migration).collect())
}

pub(super) fn postgres() -> Migrator {
    Migrator::with_migrations(POSTGRES.files().filter_map(migration).collect())
}

/// The migration in a file with a name like `0005_public_play.sql`.
fn migration(file: &'static File) -> Option<Migration> {
    let (version, name) = file.path().to_str()?.strip_suffix(".sql")?.split_once('_')?;
    let sql = SqlStr::from_static(file.contents_utf8()?);
    Some(Migration::new(version.parse().ok()?, name.replace('_', " ").into(), MigrationType::Simple, sql, false))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    /// `Migration`'s own `==` ignores the description and the checksum.
    fn fields(it: &Migration) -> (i64, &str, &[u8], MigrationType, bool) {
        (it.version, &it.description, &it.checksum, it.migration_type, it.no_tx)
    }

    /// Released databases hold the versions, descriptions and checksums that sqlx read from these files.
    #[tokio::test]
    async fn the_embedded_migrations_are_those_that_sqlx_reads_from_the_folders() {
        let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../migrations");
        for (folder, embedded) in [("sqlite", sqlite()), ("postgres", postgres())] {
            let read = Migrator::new(folders.join(folder)).await.unwrap();
            assert!(read.version_exists(1));
            let [embedded, read] = [&embedded, &read].map(|all| all.iter().map(fields).collect::<Vec<_>>());
            assert_eq!(embedded, read, "{folder}");
        }
    }
}
