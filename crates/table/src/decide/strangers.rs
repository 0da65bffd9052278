//! Play now: a table where visitors meet, and that nobody is in charge of.

use pegs_engine::{Rules, Seat, TableSize};
use pegs_protocol::{Error, ErrorCode, Level, MemberId, NoticeKind, PlayNow, Reason, Status};
use rand::CryptoRng;

use super::{
    Context, Decided, Draft,
    arrivals::{newcomer, seat_person},
    game::{deal_of, shuffled},
};
use crate::{
    TokenHash,
    room::{RoomState, Seating, Setup},
    stored::Notice,
};

const TURN_SECONDS: u16 = 30;

/// The first visitor makes the table.
pub(super) fn arrive(cx: Context<'_>, asked: &PlayNow, token: TokenHash) -> Decided {
    if cx.table.player_with(&token).is_some() {
        return Ok(Draft::default());
    }
    let (id, visitor) = newcomer(cx, &asked.name, token)?;
    let is_new = cx.table.seq == 0;
    let seat = if is_new { Some(Seat::FIRST) } else { cx.table.seat_for_visitor() };
    let seat = seat.ok_or(Error::new(ErrorCode::TableFull, "this table takes no more visitors"))?;
    let is_lobby = cx.table.status() == Status::Lobby;
    let draft = cx.edit(|room| {
        if is_new {
            set_up(room, asked.quick);
        }
        seat_person(room, (id, visitor), seat, None)?;
        // Or the game might start for people who have just closed the page.
        let gone = cx.attendance.offline.iter().filter(|it| is_lobby && it.was_here);
        let mut seats = gone.filter_map(|it| cx.attendance.offline_since(it.id).and(cx.room().seating.seat_of(it.id)));
        seats.try_for_each(|seat| room.seating.slot(seat).map(|slot| *slot = None))
    })?;
    let kind = if is_lobby { NoticeKind::Joined } else { NoticeKind::Replaced };
    Ok(Draft { clock: is_lobby.then_some(cx.now), ..draft }.telling(Notice::new(kind, seat, id)))
}

fn set_up(room: &mut RoomState, quick: bool) {
    room.seating = Seating::new(TableSize::Four, if quick { Rules::quick() } else { Rules::default() });
    // Asking for a take-back would be a way to hold the others up.
    let (turn_seconds, take_backs) = (TURN_SECONDS, false);
    room.setup = Setup { among_strangers: true, public: true, turn_seconds, take_backs, ..room.setup };
}

/// Bots take the free seats.
pub(super) fn start(cx: Context<'_>, rng: &mut impl CryptoRng) -> Decided {
    let draft = cx.edit(|room| room.seating.fill_with_bots(Level::Normal))?;
    Ok(draft.with(deal_of(cx, &shuffled(cx, rng))))
}

/// Refuses a pause that would hold a stranger up.
pub(super) fn may_pause(me: MemberId, cx: Context<'_>) -> Result<MemberId, Error> {
    let holds_up = cx.room().setup.among_strangers && cx.room().seating.people().any(|person| person != me);
    if holds_up { Err(Reason::AmongStrangers.into()) } else { Ok(me) }
}
