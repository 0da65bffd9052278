//! `pegs reports`.

use std::io::{self, Write};

use anyhow::Context;
use clap::{Args, Subcommand};

use super::database::Database;
use crate::{
    clock::{self, HOUR},
    history::{self, SqlTableStore},
    metrics::Metrics,
    store::{AbuseReport, Store, Writer},
};

const LISTED: u32 = 1000;

/// List the names and lines of chat that have been reported, or deal with one
#[derive(Args)]
#[command(mut_arg("database", |arg| arg.global(true)))]
pub(super) struct Reports {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    database: Database,
}

#[derive(Subcommand)]
enum Action {
    /// One line for each of the oldest 1,000 reports (the default)
    List,
    /// Drop a report, and change nothing
    Dismiss {
        /// The report's id
        id: String,
    },
    /// Put the reported person out of their table, hide their name and lines, and drop the reports about them
    Remove {
        /// The report's id
        id: String,
    },
}

impl Reports {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let run = async |store: &Store| match self.action {
            None | Some(Action::List) => list(store).await,
            Some(Action::Dismiss { id }) => dismiss(store, &id).await,
            Some(Action::Remove { id }) => remove(store, &id).await,
        };
        self.database.maintain(run).await
    }
}

async fn list(store: &Store) -> anyhow::Result<()> {
    let reports = store.reports(None, LISTED).await?;
    writeln!(io::stdout(), "ID          TABLE     HOURS AGO  REPORTED")?;
    for AbuseReport { id, code, about, at } in reports {
        // Quoted and escaped, so that a stranger's text can't pass for ours or drive the terminal.
        let name = about.name;
        let what = about.line.map_or_else(|| format!("the name {name:?}"), |line| format!("{name:?} said {line:?}"));
        writeln!(io::stdout(), "{id:<10}  {code:<8}  {:>9}  {what}", clock::now().saturating_sub(at) / HOUR)?;
    }
    Ok(())
}

async fn dismiss(store: &Store, id: &str) -> anyhow::Result<()> {
    store.delete_report(&find(store, id).await?.id).await?;
    Ok(writeln!(io::stdout(), "Dismissed {id}")?)
}

async fn remove(store: &Store, id: &str) -> anyhow::Result<()> {
    let AbuseReport { code, about, .. } = find(store, id).await?;
    let writer = Writer::start(store.clone(), Metrics::new().commit_seconds);
    history::expel(&SqlTableStore { store: store.clone(), writer }, code, about.member).await?;
    store.delete_reports_about(code, about.member).await?;
    Ok(writeln!(io::stdout(), "Removed {:?} from {code}", about.name)?)
}

async fn find(store: &Store, id: &str) -> anyhow::Result<AbuseReport> {
    store
        .reports(Some(id), 1)
        .await?
        .pop()
        .with_context(|| format!("no report has the id {id}; `pegs reports` lists them"))
}
