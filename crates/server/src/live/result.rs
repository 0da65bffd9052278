//! The result that a circle's table stores with a game's last entry.

use pegs_circle::GameResult;
use pegs_protocol::{Error, Reason, Status};
use pegs_table::{Recorder, Table};

use super::Services;
use crate::{
    history::{replay_game, report},
    limits::Work,
    store::{NewResult, Write},
};

/// Whether an entry has ended a game that a circle counts.
pub(super) fn has_result(before: &Table, after: &Table) -> bool {
    before.status() == Status::Playing && after.status() == Status::Finished && after.circle().is_some()
}

/// The result of the game that `last` is about to end. Damage to an earlier entry loses the result, not the move.
pub(super) async fn result(services: &Services, table: &Table, last: &Write) -> Result<Option<Box<NewResult>>, Error> {
    let (code, payer) = (table.code(), services.work.server());
    let earlier = replay_game::<Recorder>(&*services.store, &payer, (code, table.games_dealt()), last.seq - 1).await;
    let whole = earlier.and_then(|mut recorder| {
        recorder.push(last.seq, &last.body).map_err(|why| report(code, &why)).map(|()| recorder)
    });
    let recorder = match whole {
        Err(error) if error.is(Reason::TableDamaged) => return Ok(None),
        whole => whole?,
    };
    let (work, game) = (Work::entries(recorder.moves()), table.games_dealt());
    let result = payer.run(work, move || GameResult::of_recorded(&recorder)).await?;
    Ok(table.circle().zip(result).map(|(circle, result)| Box::new(NewResult::of(circle, code, game, &result))))
}
