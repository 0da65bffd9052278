//! What a circle's organisers do at a table of a round, where they need no seat.

use pegs_protocol::{Level, NoticeKind, Reason, Status, circle::HostCommand};
use rand::CryptoRng;

use super::{Context, Decided, Draft, game, people};
use crate::stored::Change;

pub(super) fn as_host(cx: Context<'_>, command: HostCommand, rng: &mut impl CryptoRng) -> Decided {
    if cx.room().policy().is_players_own {
        return Err(Reason::HostOnly.into());
    }
    let person_at = |seat| cx.during(Status::Playing)?.room().seating.person_at(seat);
    match command {
        HostCommand::Deal if cx.table.status() == Status::Lobby => game::deal_with_bots(cx, rng),
        HostCommand::Deal => Ok(Draft::default()),
        HostCommand::StandIn { seat, on: true } => people::stand_in_for(cx, person_at(seat)?),
        HostCommand::StandIn { seat, on: false } => people::set_stand_in(cx, seat, None, NoticeKind::Returned),
        HostCommand::Resume => cx.edit(|room| {
            room.paused = false;
            Ok(())
        }),
        HostCommand::CallTime => stop(cx, true),
    }
}

/// Ends the game, which is won by the team ahead if `time_is_up`. A lobby is emptied, so that it never deals.
pub(super) fn stop(cx: Context<'_>, time_is_up: bool) -> Decided {
    match cx.table.status() {
        Status::Lobby => cx.edit(|room| {
            room.seating.seats.fill(None);
            room.seating.fill_with_bots(Level::Normal)
        }),
        Status::Playing => {
            let draft = cx.edit(|room| {
                room.time_is_up = time_is_up;
                Ok(())
            })?;
            Ok(draft.with(Change::End))
        }
        Status::Finished => Ok(Draft::default()),
    }
}
