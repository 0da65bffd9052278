//! Backing up a SQLite database.

use std::path::Path;

use anyhow::{Context, bail};

use super::{Pool, Store, sqlite::create_private};

impl Store {
    /// Copies a SQLite database, as of one moment, into a new file. A server may be using it meanwhile.
    pub async fn back_up(&self, to: &Path) -> anyhow::Result<()> {
        let Pool::Sqlite(pool) = self.pool() else { bail!("back up PostgreSQL with its own pg_dump") };
        if to.exists() {
            bail!("{} exists already; name a new file", to.display());
        }
        // Written under another name first, so that a backup cut short is never taken for a whole one.
        let partial = to.with_added_extension("partial");
        let copy = async {
            let file = create_private(&partial)?;
            file.set_len(0)?;
            sqlx::query("VACUUM INTO $1").bind(partial.to_str().context("its name isn't UTF-8")?).execute(pool).await?;
            file.sync_all()?;
            anyhow::Ok(std::fs::rename(&partial, to)?)
        };
        copy.await.map_err(|error| {
            std::fs::remove_file(&partial).ok();
            anyhow::anyhow!("can't write {}: {error}", to.display())
        })
    }
}
