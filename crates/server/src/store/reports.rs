//! The names and lines of chat that have been reported.

use pegs_protocol::{MemberId, TableCode};
use pegs_table::Reported;
use sha2::{Digest, Sha256};

use super::{Store, StoreError, on_either};
use crate::clock::Millis;

/// Short enough to type.
const ID_BYTES: usize = 5;

pub(crate) struct AbuseReport {
    pub(crate) id: String,
    pub(crate) code: TableCode,
    pub(crate) about: Reported,
    pub(crate) at: Millis,
}

impl Store {
    /// Does nothing if the same has been reported already, or the table has been deleted.
    pub(crate) async fn add_report(&self, code: TableCode, about: &Reported, now: Millis) -> Result<(), StoreError> {
        let Reported { member, name, line } = about;
        let id = hex::encode(&Sha256::digest(serde_json::json!([code, member, name, line]).to_string())[..ID_BYTES]);
        let sql = "INSERT INTO reports (id, code, member, name, line, reported_at)
                   SELECT $1, code, $3, $4, $5, $6 FROM tables WHERE code = $2 ON CONFLICT DO NOTHING";
        on_either!(in self.maintaining().await.pool(), |connection| {
            let query = sqlx::query(sql).bind(&id).bind(code.as_str()).bind(member.0 as i64).bind(name).bind(line);
            query.bind(now as i64).execute(connection).await.map(drop)
        })
    }

    /// The oldest `limit` reports; with an id, only that one.
    pub(crate) async fn reports(&self, id: Option<&str>, limit: u32) -> Result<Vec<AbuseReport>, StoreError> {
        type Row = (String, String, i64, String, Option<String>, i64);
        let sql = "SELECT id, code, member, name, line, reported_at FROM reports
                   WHERE id = coalesce($1, id) ORDER BY reported_at, id LIMIT $2";
        let rows: Vec<Row> = on_either!(self, |connection| {
            sqlx::query_as(sql).bind(id).bind(i64::from(limit)).fetch_all(connection).await
        })?;
        let report = |(id, code, member, name, line, at): Row| {
            let about = Reported { member: MemberId(member as u64), name, line };
            Some(AbuseReport { id, code: code.parse().ok()?, about, at: at as Millis })
        };
        Ok(rows.into_iter().filter_map(report).collect())
    }

    pub(crate) async fn delete_report(&self, id: &str) -> Result<(), StoreError> {
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query("DELETE FROM reports WHERE id = $1").bind(id).execute(connection).await.map(drop)
        })
    }

    pub(crate) async fn delete_reports_about(&self, code: TableCode, member: MemberId) -> Result<(), StoreError> {
        let sql = "DELETE FROM reports WHERE code = $1 AND member = $2";
        on_either!(in self.maintaining().await.pool(), |connection| {
            sqlx::query(sql).bind(code.as_str()).bind(member.0 as i64).execute(connection).await.map(drop)
        })
    }
}
