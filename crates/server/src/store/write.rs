//! What is handed to the store.

use std::sync::Arc;

use pegs_engine::RuleSet;
use pegs_protocol::TableCode;
use pegs_table::Overview;

use super::rows::{CircleRow, NewResult, Summaries, TableRow};

/// A table's next entry, and what else changes with it.
#[derive(Debug, Clone)]
pub struct Write {
    /// The table.
    pub code: TableCode,
    /// The entry's number; 1 creates the table.
    pub seq: u64,
    /// The entry.
    pub body: String,
    /// The number of the game that it deals.
    pub game: Option<u32>,
    /// The table's new row. The first entry must have one.
    pub heading: Option<TableRow>,
}

/// A [`Write`] with the flags by which [`opening`](super::Store::opening) finds its entry. Make one with `Append::from(write)`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Append {
    /// What is stored.
    pub write: Write,
    /// The table can be loaded from this entry on.
    pub checkpoint: bool,
    /// The entry is a line of chat.
    pub chat: bool,
    /// The result of the game that this entry ends, if a circle counts it. Both are stored, or neither.
    pub result: Option<Box<NewResult>>,
    /// For a circle's table, what its page shows. It is stored in the table's new row.
    pub(crate) overview: Option<Box<Overview>>,
    /// The table's rules, if it has a new row and they are more than house rules.
    pub(crate) sheet: Option<Box<RuleSet>>,
    /// The new circle that this entry brings the table into. Both are stored, or neither.
    pub(crate) founding: Option<Arc<Founding>>,
}

impl Append {
    /// The `summary` column of the table's new row, if it has one.
    pub(super) fn summary_json(&self) -> Option<String> {
        let summary = self.write.heading.as_ref()?.summary.clone();
        Some(
            serde_json::json!(Summaries {
                summary,
                sheet: self.sheet.as_deref().copied(),
                overview: self.overview.as_deref().cloned()
            })
            .to_string(),
        )
    }

    /// Whether nothing else changes with the entry.
    pub(super) const fn is_only_an_entry(&self) -> bool {
        self.write.heading.is_none() && self.write.game.is_none() && self.result.is_none()
    }
}

impl From<Write> for Append {
    fn from(write: Write) -> Self {
        Self { write, checkpoint: false, chat: false, result: None, overview: None, sheet: None, founding: None }
    }
}

/// A new circle, and the games that its table had before.
#[derive(Debug)]
pub(crate) struct Founding {
    pub(crate) circle: CircleRow,
    pub(crate) results: Vec<NewResult>,
}
