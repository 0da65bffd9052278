//! What a circle reads of its tables, from their rows alone.

use pegs_protocol::{Status, TableCode, TableSummary};
use pegs_table::Overview;
use sqlx::AssertSqlSafe;

use crate::{
    clock::{HOUR, Millis},
    store::{Store, StoreError, on_either, rows::Summaries},
};

pub(crate) struct CircleTableRow {
    pub(crate) summary: TableSummary,
    pub(crate) overview: Option<Overview>,
    /// A time after which the table has surely not changed.
    pub(crate) unchanged_after: Millis,
    stored: String,
}

impl Store {
    /// Those of these tables that exist, each with its status and a time after which it has surely not changed.
    pub async fn table_states(&self, codes: &[TableCode]) -> Result<Vec<(TableCode, Status, Millis)>, StoreError> {
        let rows = self.table_rows(codes).await?.into_iter();
        Ok(rows.map(|row| (row.summary.code, row.summary.status, row.unchanged_after)).collect())
    }

    /// The rows of those of these tables that exist.
    pub(crate) async fn table_rows(&self, codes: &[TableCode]) -> Result<Vec<CircleTableRow>, StoreError> {
        if codes.is_empty() {
            return Ok(Vec::new());
        }
        let places: Vec<String> = (1..=codes.len()).map(|place| format!("${place}")).collect();
        let sql = format!("SELECT summary, used_at FROM tables WHERE code IN ({})", places.join(", "));
        let rows: Vec<(String, i64)> = on_either!(self, |connection| {
            let query = codes.iter().fold(sqlx::query_as(AssertSqlSafe(sql)), |query, code| query.bind(code.as_str()));
            query.fetch_all(connection).await
        })?;
        let row = |(stored, used_at): (String, i64)| {
            let Summaries { summary, overview, .. } = serde_json::from_str(&stored).ok()?;
            Some(CircleTableRow { summary, overview, unchanged_after: used_at as Millis + HOUR, stored })
        };
        Ok(rows.into_iter().filter_map(row).collect())
    }

    /// Gives a row the overview that it lacked, unless it has been written since it was read.
    pub(crate) async fn add_overview(&self, row: &CircleTableRow, overview: &Overview) -> Result<(), StoreError> {
        let sql = "UPDATE tables SET summary = $3 WHERE code = $1 AND summary = $2";
        let whole = serde_json::json!(Summaries {
            summary: row.summary.clone(),
            sheet: None,
            overview: Some(overview.clone())
        });
        on_either!(in self.maintaining().await.pool(), |connection| {
            let query = sqlx::query(sql).bind(row.summary.code.as_str()).bind(&row.stored).bind(whole.to_string());
            query.execute(connection).await.map(drop)
        })
    }
}
