//! What a table hands to the store.

use pegs_protocol::{Status, TableSummary};

use super::{Change, Entry, Table};
use crate::{
    clock::HOUR,
    store::{TableRow, Write},
};

impl Table {
    /// What the store needs in order to keep `entry` as this table's next.
    pub(crate) fn write(&self, entry: &Entry) -> Write {
        let seq = self.seq + 1;
        // Most moves leave the table's row alone; the first of each hour shows that the table is still in use.
        let same_hour = entry.at / HOUR == self.changed_at / HOUR;
        let heading = if same_hour && !self.may_change_room(&entry.change) {
            None
        } else {
            let mut next = self.clone();
            next.apply(seq, entry.clone()).ok().map(|_| next.heading())
        };
        let game = if let Change::Deal(deal) = &entry.change { Some(deal.game) } else { None };
        Write { code: self.code, seq, body: entry.encode(), game, heading }
    }

    fn heading(&self) -> TableRow {
        let host = self.room.host();
        TableRow {
            summary: TableSummary {
                code: self.code,
                status: self.status(),
                size: self.room.size,
                free: self.room.free_seats().count(),
                host: host.map_or("", |host| self.room.name(host)).to_owned(),
                rules: self.room.rules,
            },
            listed: self.room.public && host.is_some() && self.status() != Status::Finished,
            started: self.games_dealt > 0,
            at: self.changed_at,
        }
    }
}
