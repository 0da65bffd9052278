//! A served database's files: keeping a second server off them, and noticing when they are taken away.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use anyhow::bail;
use sqlx::SqlitePool;

use crate::store::schema::Unusable;

/// SQLite goes on writing to a file that has been deleted or replaced, and all of that is gone at the next start.
#[derive(Debug)]
pub(in crate::store) struct Files {
    _lock: File,
    /// Holds one idle connection open, because SQLite deletes the log's files when its last connection closes.
    keeper: SqlitePool,
    identities: Vec<(PathBuf, Identity)>,
}

type Identity = (u64, u64);

impl Files {
    pub(super) async fn watch(path: &Path, lock: File, pool: &SqlitePool) -> anyhow::Result<Self> {
        let options = pool.options().clone().max_connections(1).idle_timeout(None).max_lifetime(None);
        let keeper = options.connect_with((*pool.connect_options()).clone()).await?;
        sqlx::query("SELECT 1 FROM nodes").execute(&keeper).await?;
        let database = path.canonicalize()?;
        let identify = |suffix| {
            let mut path = database.clone();
            path.as_mut_os_string().push(suffix);
            identity(&path).map(|identity| (path, identity))
        };
        let identities = ["", "-wal", "-shm"].into_iter().map(identify).collect::<io::Result<_>>()?;
        Ok(Self { _lock: lock, keeper, identities })
    }

    pub(in crate::store) fn check(&self) -> anyhow::Result<()> {
        if self.keeper.is_closed() {
            // The log's files go when the database is closed.
            return Ok(());
        }
        for (path, opened) in &self.identities {
            if identity(path).ok() != Some(*opened) {
                bail!("{} has been deleted, moved or replaced; put it back, or restart the server", path.display());
            }
        }
        Ok(())
    }

    pub(in crate::store) async fn close(&self) {
        self.keeper.close().await;
    }
}

/// Never opens the file: closing it again would drop SQLite's locks.
#[cfg(unix)]
fn identity(path: &Path) -> io::Result<Identity> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

/// Elsewhere an open file can't be replaced.
#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<Identity> {
    fs::metadata(path).map(|_| (0, 0))
}

/// The file holds every hand, so only its owner may read it.
pub(in crate::store) fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Locks a file beside the database, since locks on the database itself would meddle with SQLite's own.
pub(super) fn lock(path: &Path) -> anyhow::Result<File> {
    let file = create_private(&path.canonicalize()?.with_added_extension("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(Unusable::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
