//! A circle's tables: reading their rows, and talking to one of them.

use pegs_circle::{Circle, TableNow, TableWithPresence};
use pegs_protocol::{Error, ErrorCode, Reason, TableCode};

use super::Circles;
use crate::{clock, history, live::FromCircle};

/// A circle's tables that exist, and those of them that are in use, newest first.
#[derive(Clone)]
pub(super) struct CircleTables {
    pub(super) existing: Vec<TableCode>,
    pub(super) in_use: Vec<TableNow>,
}

impl CircleTables {
    pub(super) fn codes_in_use(&self) -> Vec<TableCode> {
        self.in_use.iter().map(TableNow::code).collect()
    }
}

impl Circles {
    /// From the tables' rows, so that this node holds no table that is played at another.
    pub(super) async fn tables_of(&self, circle: &Circle) -> Result<CircleTables, Error> {
        self.tables_among(circle, &circle.tables().collect::<Vec<_>>()).await
    }

    pub(super) async fn unused_code(&self) -> Result<TableCode, Error> {
        self.unused_codes(1).await?.first().copied().ok_or_else(Error::unavailable)
    }

    /// About `count` random codes that no table has. A few more are drawn, since some may be taken.
    pub(super) async fn unused_codes(&self, count: usize) -> Result<Vec<TableCode>, Error> {
        const SPARE: usize = 4;
        let mut codes: Vec<_> = (0..count + SPARE).map(|_| TableCode::from_random(rand::random())).collect();
        let taken = self.store().table_rows(&codes).await?;
        codes.retain(|code| taken.iter().all(|row| row.summary.code != *code));
        Ok(codes)
    }

    pub(super) async fn tables_among(&self, circle: &Circle, codes: &[TableCode]) -> Result<CircleTables, Error> {
        let (rows, now) = (self.store().table_rows(codes).await?, clock::now());
        let seated = self.cluster.active.seated(self.store(), codes).await?;
        let mut in_use = Vec::new();
        for (&code, connected) in codes.iter().zip(seated) {
            let row = rows.iter().find(|row| row.summary.code == code);
            let Some(row) =
                row.filter(|row| TableWithPresence::is_recent(row.summary.status, row.unchanged_after, now))
            else {
                continue;
            };
            let mut overview = row.overview.clone();
            // An earlier release wrote the row. The table is read this once, and not kept in memory.
            if overview.is_none()
                && let Some(table) = unless_gone(history::load(&self.histories, code).await)?
            {
                self.store().add_overview(row, overview.insert(table.overview())).await.ok();
            }
            let own = overview.filter(|overview| overview.circle == Some(circle.code()));
            in_use.extend(own.map(|overview| TableNow::new(overview, connected)).filter(|table| table.is_shown(now)));
        }
        Ok(CircleTables { existing: rows.iter().map(|row| row.summary.code).collect(), in_use })
    }

    pub(crate) async fn look(&self, table: TableCode) -> Result<TableWithPresence, Error> {
        self.tables.open(table)?.look().await
    }

    /// Has a table carry out what its circle asks, and gives the table as it then is.
    pub(super) async fn tell(&self, table: TableCode, asked: FromCircle) -> Result<TableWithPresence, Error> {
        self.tables.open(table)?.circle(asked).await
    }
}

/// A table that is deleted or damaged must not keep its circle from working.
pub(super) fn unless_gone<T>(found: Result<T, Error>) -> Result<Option<T>, Error> {
    match found {
        Err(error) if error.code == ErrorCode::NotFound || error.is(Reason::TableDamaged) => Ok(None),
        found => found.map(Some),
    }
}
