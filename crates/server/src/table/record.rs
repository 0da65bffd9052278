//! A finished game's record, from its stored entries.

use pegs_protocol::{GameRecord, RecordedSeat, Status, TableCode};

use super::{Change, Damage, Entry, Table};

/// The record of the game whose deal is the first of `rows`; none while that game lasts.
pub(crate) fn game_record(code: TableCode, rows: &[(u64, String)]) -> Result<Option<GameRecord>, Damage> {
    let Some(((first_seq, first), later)) = rows.split_first() else { return Ok(None) };
    let Change::Deal(deal) = Entry::decode(*first_seq, first)?.change else {
        return Err(Damage::new(*first_seq, "it should be a deal"));
    };
    let mut table = Table::load(code, &rows[..1])?;
    let mut outcomes = Vec::new();
    for (seq, body) in later {
        if table.status() != Status::Playing {
            break;
        }
        let entry = Entry::decode(*seq, body)?;
        outcomes.extend(entry.change.outcome());
        table.apply(*seq, entry)?;
    }
    if table.status() == Status::Playing {
        return Ok(None);
    }

    let seats = table.room.occupants().map(|(_, occupant)| RecordedSeat {
        name: occupant.name.clone(),
        colour: occupant.colour,
        kind: occupant.player.kind(),
    });
    let deal = pegs_record::Deal {
        table: code.into(),
        game: deal.game,
        size: deal.room.size,
        rules: deal.room.rules,
        dealer: deal.dealer,
        seed: deal.seed,
        deck: deal.deck,
        seats: seats.collect(),
    };
    pegs_record::build(deal, &outcomes).map(Some).map_err(|misfit| Damage::new(*first_seq, misfit))
}
