//! A circle's table: the result that goes with a game's last entry, and what the circle asks of the table.

use pegs_circle::{GameResult, TableInUse};
use pegs_protocol::{Error, Reason, Status, circle::CircleCode};
use pegs_table::{CircleInput, Input, PlayedGame, Table};

use super::{
    history::{read_game, report, unreachable_store},
    task::LiveTable,
};
use crate::store::{NewResult, Write};

/// The circle that counts the game which a table has just ended, if any.
pub(super) fn counted_in(before: &Table, after: &Table) -> Option<CircleCode> {
    after.circle().filter(|_| before.status() == Status::Playing && after.status() == Status::Finished)
}

/// What is stored for a circle about a game.
pub(crate) fn result_of(circle: CircleCode, game: &PlayedGame) -> NewResult {
    NewResult { circle, table: game.table, game: game.number, at: game.at, body: GameResult::from(game).encode() }
}

impl LiveTable {
    /// The result of the game that `last` is about to end. Damage to an earlier entry loses the result, not the move.
    pub(super) async fn result(&self, circle: CircleCode, last: &Write) -> Result<Option<Box<NewResult>>, Error> {
        let (store, code) = (&*self.services.store, self.code);
        let deal = store.deal_seq(code, self.table.games_dealt()).await;
        let deal = deal.map_err(|error| unreachable_store(code, &error))?.ok_or_else(Error::no_such_table)?;
        let played = read_game(code, deal..last.seq, |from| store.page(code, from)).await.and_then(|mut recorder| {
            recorder.push(last.seq, &last.body).map_err(|why| report(code, &why))?;
            Ok(recorder.played_game())
        });
        match played {
            Err(error) if error.is(Reason::TableDamaged) => Ok(None),
            played => Ok(played?.map(|game| Box::new(result_of(circle, &game)))),
        }
    }

    /// Carries out the input, if there is one, and gives the table as it then is.
    pub(super) async fn serve_circle(&mut self, input: Option<Box<CircleInput>>) -> Result<TableInUse, Error> {
        match input {
            Some(input) => self.commit(Input::Circle(&input)).await.map(drop)?,
            None => self.refresh().await?,
        }
        Ok(TableInUse { table: self.table.clone(), presence: self.presence.shown })
    }
}
