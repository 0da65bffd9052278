//! The chance of winning at each turn of one game.

use pegs_protocol::{Percentages, ServerMessage, TableCode};
use pegs_table::{Applied, Table, Unreadable};

use crate::history::Replay;

/// The chances at the start of a turn, or after the win.
pub(super) struct Point {
    turn_id: u64,
    /// It follows a take-back, and replaces the points from this turn on.
    replaces: Option<u64>,
    chances: Percentages,
}

#[derive(Default)]
pub(super) struct Curve {
    points: Vec<Point>,
    /// The message with all of them, once someone has needed it.
    whole: Option<Vec<u8>>,
}

impl Point {
    pub(super) fn after(table: &Table, applied: &Applied) -> Option<Self> {
        let (board, turn) = table.position().filter(|_| applied.turn_changed)?;
        let chances = pegs_review::percentages(board, turn);
        Some(Self { turn_id: table.turn_id(), replaces: applied.taken_back, chances })
    }
}

impl Curve {
    /// Returns the new point's index.
    pub(super) fn push(&mut self, point: Point) -> usize {
        if let Some(first) = point.replaces {
            self.points.retain(|earlier| earlier.turn_id < first);
        }
        self.points.push(point);
        self.whole = None;
        self.points.len() - 1
    }

    pub(super) fn message(&self, game: u32, from: usize) -> Vec<u8> {
        let points = self.points[from..].iter().map(|point| point.chances.clone()).collect();
        serde_json::to_vec(&ServerMessage::Chances { game, from, points }).unwrap_or_default()
    }

    pub(super) fn whole_message(&mut self, game: u32) -> &[u8] {
        let whole = self.whole.take().unwrap_or_else(|| self.message(game, 0));
        self.whole.insert(whole)
    }
}

/// A curve that is being read from the store.
pub(super) struct Reading {
    table: Table,
    pub(super) curve: Curve,
}

impl Reading {
    fn note(&mut self, applied: &Applied) {
        Point::after(&self.table, applied).map(|point| self.curve.push(point));
    }
}

impl Replay for Reading {
    fn begin(code: TableCode, seq: u64, deal: &str) -> Result<Self, Unreadable> {
        let (mut reading, mut dealt) =
            (Self { table: Table::open(code, seq, deal, &[])?, curve: Curve::default() }, Applied::default());
        dealt.turn_changed = true;
        reading.note(&dealt);
        Ok(reading)
    }

    fn push(&mut self, seq: u64, body: &str) -> Result<(), Unreadable> {
        self.table.replay(seq, body).map(|applied| self.note(&applied))
    }

    fn is_complete(&self) -> bool {
        false
    }
}
