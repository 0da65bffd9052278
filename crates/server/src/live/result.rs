//! The result that a circle's table stores with a game's last entry.

use pegs_protocol::{Error, Reason, Status};
use pegs_table::{Recorder, Table};

use super::Services;
use crate::{
    history::{replay_game, report, result_of},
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
    let (circle, work) = (table.circle(), Work::entries(recorder.moves()));
    payer
        .run(work, move || Some(Box::new(result_of(circle?, &recorder.played_game()?, recorder.absent_members()))))
        .await
}
