//! `pegs circles`.

use std::io::{self, Write};

use anyhow::bail;
use clap::{Args, Subcommand};
use pegs_circle::Circle;
use pegs_protocol::circle::CircleCode;

use super::database::Database;
use crate::{
    clock::{self, DAY},
    store::{ListedCircle, Store},
};

/// List the stored circles, or delete one
#[derive(Args)]
#[command(mut_arg("database", |arg| arg.global(true)))]
pub(super) struct Circles {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    database: Database,
}

#[derive(Subcommand)]
enum Action {
    /// One line for each circle (the default)
    List,
    /// Delete a circle with its members and results, beyond any undo; its tables stay
    Delete {
        /// The circle's code
        code: CircleCode,
    },
}

impl Circles {
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let run = async |store: &Store| match self.action {
            None | Some(Action::List) => list(store).await,
            Some(Action::Delete { code }) => delete(store, code).await,
        };
        self.database.maintain(run).await
    }
}

async fn delete(store: &Store, code: CircleCode) -> anyhow::Result<()> {
    if !store.delete_circle(code).await? {
        bail!("no circle has the code {code}");
    }
    Ok(writeln!(io::stdout(), "Deleted {code}")?)
}

async fn list(store: &Store) -> anyhow::Result<()> {
    let mut circles = store.all_circles("").await?;
    writeln!(io::stdout(), "CODE      MEMBERS   GAMES  IDLE DAYS  TITLE")?;
    while let Some(last) = circles.last().map(|circle| circle.code.clone()) {
        for ListedCircle { code, body, games, played_at } in circles {
            let circle = Circle::decode(&body);
            if circle.as_ref().is_ok_and(Circle::is_deleted) {
                continue;
            }
            let (members, title) = circle.as_ref().map_or((0, "(damaged)"), |it| (it.members().len(), it.title()));
            let idle = played_at.map_or("-".to_owned(), |at| (clock::now().saturating_sub(at) / DAY).to_string());
            writeln!(io::stdout(), "{code:<8}  {members:>7}  {games:>6}  {idle:>9}  {title}")?;
        }
        circles = store.all_circles(&last).await?;
    }
    Ok(())
}
