//! What lets the visitors of Play now meet, whichever node each comes to.

use pegs_protocol::{Status, TableCode};

use super::{Store, StoreError, on_either, rows::listing};
use crate::clock::Millis;

/// Older tables have long been full, or are well into their game.
const LATEST: i64 = 8;

/// One of the latest tables of Play now.
pub(crate) struct PlayTable {
    pub(crate) number: i64,
    pub(crate) code: TableCode,
    pub(crate) stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Its first entry is yet to be stored.
    Unmade,
    Lobby,
    Playing,
    /// It is finished, or everyone has left.
    Unlisted,
}

impl Store {
    /// Oldest first. A table that was opened before `since` and is not stored has been deleted.
    pub(crate) async fn play_tables(&self, quick: bool, since: Millis) -> Result<Vec<PlayTable>, StoreError> {
        let sql = "SELECT number, play_tables.code, tables.code IS NULL AND opened_at >= $2, listing
                   FROM play_tables LEFT JOIN tables ON tables.code = play_tables.code
                   WHERE quick = $1 ORDER BY number DESC LIMIT $3";
        let rows: Vec<(i64, String, bool, Option<String>)> = on_either!(self, |connection| {
            sqlx::query_as(sql).bind(quick).bind(since as i64).bind(LATEST).fetch_all(connection).await
        })?;
        let table = |(number, code, is_unmade, listed_as): (i64, String, bool, Option<String>)| {
            let stage = match listed_as {
                _ if is_unmade => Stage::Unmade,
                Some(status) if status == listing(Status::Lobby) => Stage::Lobby,
                Some(_) => Stage::Playing,
                None => Stage::Unlisted,
            };
            Some(PlayTable { number, code: code.parse().ok()?, stage })
        };
        Ok(rows.into_iter().rev().filter_map(table).collect())
    }

    /// Does nothing if another node has opened that number, or a table has that code.
    pub(crate) async fn open_play_table(&self, quick: bool, table: &PlayTable, now: Millis) -> Result<(), StoreError> {
        let sql = "INSERT INTO play_tables (quick, number, code, opened_at) SELECT $1, $2, $3, $4
                   WHERE NOT EXISTS (SELECT 1 FROM tables WHERE code = $3) ON CONFLICT DO NOTHING";
        on_either!(in self.maintaining().await.pool(), |connection| {
            let query = sqlx::query(sql).bind(quick).bind(table.number).bind(table.code.as_str()).bind(now as i64);
            query.execute(connection).await.map(drop)
        })
    }

    /// The tables that a request has been sent to.
    pub(crate) async fn tables_tried(&self, request: &str) -> Result<Vec<TableCode>, StoreError> {
        let sql = "SELECT code FROM play_requests WHERE request = $1";
        let codes: Vec<String> =
            on_either!(self, |connection| sqlx::query_scalar(sql).bind(request).fetch_all(connection).await)?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }

    pub(crate) async fn add_table_tried(&self, request: &str, code: TableCode, now: Millis) -> Result<(), StoreError> {
        let sql = "INSERT INTO play_requests (request, code, sent_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(sql).bind(request).bind(code.as_str()).bind(now as i64).execute(connection).await.map(drop)
        })
    }

    /// Forgets the tables opened and the requests sent before a time. The tables themselves stay.
    pub(crate) async fn sweep_play(&self, before: Millis) -> Result<(), StoreError> {
        for sql in ["DELETE FROM play_tables WHERE opened_at < $1", "DELETE FROM play_requests WHERE sent_at < $1"] {
            on_either!(in self.maintaining().await.pool(), |connection| {
                sqlx::query(sql).bind(before as i64).execute(connection).await.map(drop)
            })?;
        }
        Ok(())
    }
}
