//! The functions of earlier releases, for a game under house rules.

use pegs_engine::{Game, Misfit, Outcome};
use pegs_protocol::{GameRecord, RecordedSeat};

use crate::{Discrepancy, Unreadable, parse::read_as, record_game, verify_record};

/// [`record_game`] for a game under house rules.
pub fn build_from(
    game: Game,
    table: String,
    number: u32,
    seats: Vec<RecordedSeat>,
    outcomes: &[Outcome],
) -> Result<GameRecord, Misfit> {
    record_game(game, table, number, seats, outcomes).map(GameRecord::from)
}

/// [`read`](crate::read) for a game under house rules.
pub fn parse(bytes: &[u8]) -> Result<GameRecord, Unreadable> {
    read_as(bytes)
}

/// [`verify_record`] for a game under house rules.
pub fn verify(record: &GameRecord) -> Result<(), Discrepancy> {
    verify_record(&record.into())
}
