//! Looking after a database: `pegs backup`, `pegs copy` and `pegs tables`.

use std::{
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use clap::{Args, Subcommand};
use pegs_protocol::TableCode;

use crate::{
    clock::{self, DAY},
    store::{Access, DatabaseUrl, Store, StoredTable},
};

#[derive(Clone, Args)]
pub(super) struct Database {
    /// sqlite:PATH, or postgres://USER:PASSWORD@HOST/NAME
    // Read later, because clap would quote a faulty URL with its password.
    #[arg(long, env = "PEGS_DATABASE", value_name = "URL", default_value = "sqlite:pegs.db", hide_env_values = true)]
    database: String,
}

impl Database {
    pub(super) fn url(&self) -> anyhow::Result<DatabaseUrl> {
        self.database.parse().context("--database")
    }

    async fn open(&self, access: Access) -> anyhow::Result<Store> {
        Store::open(&self.url()?, access).await
    }

    /// Opens the database for a command that prints, perhaps to `head`, and closes it afterwards.
    pub(super) async fn maintain(&self, work: impl AsyncFnOnce(&Store) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let store = self.open(Access::Maintain).await?;
        let done = work(&store).await;
        store.close().await;
        match done {
            Err(error) if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) => {
                Ok(())
            }
            done => done,
        }
    }
}

/// Copy a SQLite database to a new file, while its server runs or not
#[derive(Args)]
pub(super) struct Backup {
    /// The file to make
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Backup {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let store = self.database.open(Access::Maintain).await?;
        // SQLite would read a name that begins with `file:` as a URL.
        let backed_up = store.back_up(&Path::new(".").join(&self.file)).await;
        store.close().await;
        backed_up.map(|()| println!("Backed up to {}", self.file.display()))
    }
}

/// Carry every table and circle from SQLite, whose server must be stopped, into an empty PostgreSQL database
#[derive(Args)]
pub(super) struct Copy {
    /// postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, value_name = "URL")]
    to: String,
    #[command(flatten)]
    database: Database,
}

impl Copy {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let to: DatabaseUrl = self.to.parse().context("--to")?;
        let source = self.database.open(Access::Move).await?;
        let copied = source.copy_to(&Store::open(&to, Access::Maintain).await?).await;
        source.close().await;
        copied.map(|tables| println!("Tables copied to {to}: {tables}"))
    }
}

/// List the stored tables, or delete one
#[derive(Args)]
#[command(mut_arg("database", |arg| arg.global(true)))]
pub(super) struct Tables {
    #[command(subcommand)]
    action: Option<TablesAction>,
    #[command(flatten)]
    database: Database,
}

#[derive(Subcommand)]
enum TablesAction {
    /// One line for each table (the default)
    List,
    /// Delete a table with its games and chat; running servers close it within seconds
    Delete {
        /// The table's code
        code: TableCode,
    },
}

impl Tables {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let run = async |store: &Store| match self.action {
            None | Some(TablesAction::List) => list(store).await,
            Some(TablesAction::Delete { code }) => delete(store, code).await,
        };
        self.database.maintain(run).await
    }
}

async fn delete(store: &Store, code: TableCode) -> anyhow::Result<()> {
    if !store.delete(code).await? {
        bail!("no table has the code {code}");
    }
    Ok(writeln!(io::stdout(), "Deleted {code}")?)
}

async fn list(store: &Store) -> anyhow::Result<()> {
    writeln!(io::stdout(), "CODE      STATUS    SEATS  LISTED  IDLE DAYS  HOST")?;
    let mut after = String::new();
    loop {
        let tables = store.all_tables(&after).await?;
        let Some(last) = tables.last() else { return Ok(()) };
        after.clone_from(&last.code);
        for StoredTable { code, summary, listed, used_at } in tables {
            let (status, seats, host) = summary.map_or_else(
                || ("damaged".to_owned(), 0, String::new()),
                |table| (format!("{:?}", table.status).to_lowercase(), table.size.count(), table.host),
            );
            let (listed, idle) = (if listed { "yes" } else { "no" }, clock::now().saturating_sub(used_at) / DAY);
            writeln!(io::stdout(), "{code:<8}  {status:<8}  {seats:>5}  {listed:<6}  {idle:>9}  {host}")?;
        }
    }
}
