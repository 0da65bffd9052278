//! What a table shows, and what can be read from its entries.

use pegs_table::{Recorder, Shown, Table, TokenHash, Unreadable, view};
use serde_json::{Value, json};

use super::Evening;

impl Evening {
    pub fn snapshot(&self, token: Option<TokenHash>) -> Value {
        json!(view(Shown { table: &self.table, presence: self.presence }, token.as_ref()))
    }

    pub fn public(&self) -> Value {
        self.snapshot(None)
    }

    /// A field of the view's `table`.
    pub fn shown(&self, field: &str) -> Value {
        self.public()["table"][field].take()
    }

    pub fn seat(&self, seat: usize) -> Value {
        self.shown("seats")[seat.to_string()].clone()
    }

    /// Each seat's name; null for a free one.
    pub fn names(&self) -> Value {
        (0..self.shown("size").as_u64().unwrap()).map(|seat| self.seat(seat as usize)["name"].clone()).collect()
    }

    pub fn you(&self, client: usize) -> Value {
        self.snapshot(self.clients[client].token)["you"].clone()
    }

    /// The table as a server loads it: from its latest checkpoint, with the chat before that.
    pub fn load(&self) -> Result<Table, Unreadable> {
        let start = self.rows.iter().rposition(|row| row.checkpoint || row.game.is_some()).unwrap_or(0);
        let (earlier, rows) = self.rows.split_at(start);
        let chat = earlier.iter().rev().filter(|row| row.chat).take(50).map(|row| (row.seq, row.body.clone()));
        let mut table = Table::open(self.table.code(), rows[0].seq, &rows[0].body, &chat.collect::<Vec<_>>())?;
        rows[1..].iter().try_for_each(|row| table.replay(row.seq, &row.body).map(drop))?;
        Ok(table)
    }

    pub fn recorder(&self, game: u32) -> Recorder {
        let mut rows = self.rows.iter().skip_while(|row| row.game != Some(game));
        let deal = rows.next().unwrap();
        let mut recorder = Recorder::new(self.table.code(), deal.seq, &deal.body).unwrap();
        rows.for_each(|row| recorder.push(row.seq, &row.body).unwrap());
        recorder
    }

    /// The record of a finished game, which must verify.
    pub fn record(&self, game: u32) -> Value {
        let record = json!(self.recorder(game).into_record().unwrap().unwrap());
        pegs_record::verify_record(&pegs_record::read(record.to_string().as_bytes()).unwrap()).unwrap();
        assert_eq!(record["turns"].as_array().unwrap().len(), record["turn_details"].as_array().unwrap().len());
        record
    }
}
