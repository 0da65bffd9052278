//! Play now: a table where visitors meet, and that nobody is in charge of.

use pegs_engine::{Rules, Seat, TableSize};
use pegs_protocol::{Error, ErrorCode, NoticeKind, PlayNow, Status, TableKind};

use super::{
    Context, Decided, Draft,
    arrivals::{new_member, seat_person},
    people::{Going, vacate},
};
use crate::{
    TokenHash,
    room::{Member, Seating, Setup, StandIn},
    stored::Notice,
};

/// The first visitor makes the table.
pub(super) fn arrive(cx: Context<'_>, asked: &PlayNow, token: TokenHash) -> Decided {
    if cx.table.player_with(&token).is_some() {
        return Ok(Draft::default());
    }
    let (id, visitor) = new_member(cx, &asked.name, token)?;
    let (is_new, is_lobby, address) = (cx.table.seq == 0, cx.table.status() == Status::Lobby, cx.origin.address);
    let seat = if is_new { Some(Seat::FIRST) } else { cx.table.seat_for_visitor() };
    let seat = seat.filter(|_| !cx.table.turns_away(&visitor.name, address));
    let seat = seat.ok_or(Error::new(ErrorCode::TableFull, "this table takes no more visitors"))?;
    // A game under way doesn't wait for a visitor who may never connect.
    let visitor = Member { address, stand_in: (!is_lobby).then_some(StandIn::Expected), ..visitor };
    let draft = cx.edit(|room| {
        if is_new {
            room.seating =
                Seating::new(TableSize::Four, if asked.quick { Rules::quick() } else { Rules::default() }.into());
            room.setup = Setup { public: true, ..Setup::of_kind(TableKind::Strangers) };
        }
        seat_person(room, (id, visitor), seat, None)?;
        // The visitor should not be shown people who have just closed the page.
        let gone = cx.attendance.offline.iter().filter(|it| is_lobby && it.was_here).map(|it| it.id);
        gone.filter(|&id| cx.attendance.offline_since(id).is_some())
            .try_for_each(|id| vacate(cx, room, id, Going::Lost))
    })?;
    let joined = is_lobby.then(|| Notice::new(NoticeKind::Joined, seat, id));
    Ok(Draft { clock: is_lobby.then_some(cx.now), ..draft }.telling(joined))
}
