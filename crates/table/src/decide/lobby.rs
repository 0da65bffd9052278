//! Arranging the seats: who sits where, in which colours, and the bots.

use pegs_engine::Seat;
use pegs_protocol::{Colour, Error, Level, MemberId, Permission, Reason};
use rand::Rng;

use super::{Context, Decided, Draft};
use crate::{
    rights::Actor,
    room::{Holder, Seating, keep_people_on_one_team, shuffle},
};

/// Someone with two colours takes the other along, if that needs nobody else to move.
pub(super) fn sit(me: MemberId, cx: Context<'_>, seat: Seat) -> Decided {
    let seating = &cx.room().seating;
    let Some(from) = seating.seat_of(me).filter(|_| seating.member_at(seat) != Some(me)) else {
        return Ok(Draft::default());
    };
    refuse_if_filled(seating, seat)?;
    let others = seating.occupants().map(|(seat, _)| seat).filter(|&seat| seating.member_at(seat) != Some(me));
    trade(cx, from, seat, &others.chain([seat]).collect::<Vec<_>>())
}

pub(super) fn take_seat(me: MemberId, cx: Context<'_>, seat: Seat) -> Decided {
    let seating = &cx.room().seating;
    if seating.member_at(seat) == Some(me) {
        return Ok(Draft::default());
    }
    refuse_if_filled(seating, seat)?;
    if seating.size.has(seat) && seating.team_of(me) != Some(seating.rules.teams().of(seat)) {
        return Err(Reason::BothSides.into());
    }
    cx.edit(|room| room.seating.place(seat, Holder::Person(me)))
}

pub(super) fn leave_seat(me: Actor<'_>, cx: Context<'_>, seat: Seat) -> Decided {
    let person = cx.room().seating.person_at(seat)?;
    if person == me.id {
        me.may(Permission::Leave)?;
    } else {
        cx.may_put_out(me, person)?;
    }
    if cx.room().seating.seats_of(person).count() == 1 {
        return Err(Reason::LastSeat.into());
    }
    cx.edit(|room| room.seating.slot(seat).map(|slot| *slot = None))
}

pub(super) fn trade_seats(cx: Context<'_>, from: Seat, to: Seat) -> Decided {
    // A seat that was left free may be needed for the second colour of whoever left it.
    let filled = [(to, from), (from, to)].into_iter().filter(|&(_, by)| cx.room().seating.occupant(by).is_some());
    trade(cx, from, to, &filled.map(|(seat, _)| seat).collect::<Vec<_>>())
}

/// Second colours follow their players, into any seats but the `fixed` ones.
fn trade(cx: Context<'_>, one: Seat, other: Seat, fixed: &[Seat]) -> Decided {
    cx.edit(|room| {
        room.seating.slot(one)?;
        room.seating.slot(other)?;
        room.seating.seats.swap(one.index(), other.index());
        if keep_people_on_one_team(&mut room.seating, fixed) { Ok(()) } else { Err(Reason::BothSides.into()) }
    })
}

pub(super) fn shuffle_seats(cx: Context<'_>, rng: &mut impl Rng) -> Decided {
    cx.edit(|room| {
        shuffle(&mut room.seating, rng);
        Ok(())
    })
}

/// Without a seat, the player's own first. The host may also name a bot's.
pub(super) fn set_colour(me: Actor<'_>, cx: Context<'_>, seat: Option<Seat>, colour: Colour) -> Decided {
    let seating = &cx.room().seating;
    let seat = seat.or_else(|| seating.seat_of(me.id)).ok_or(Reason::PlayersOnly)?;
    match seating.member_at(seat) {
        Some(person) if person == me.id => {}
        Some(_) => return Err(Reason::SeatTaken.into()),
        None => me.may(Permission::Manage)?,
    }
    cx.edit(|room| room.seating.assign_colour(seat, colour))
}

pub(super) fn add_bot(cx: Context<'_>, seat: Seat, level: Level) -> Decided {
    if cx.room().seating.member_at(seat).is_some() {
        return Err(Reason::SeatTaken.into());
    }
    cx.edit(|room| room.seating.place_bot(seat, level))
}

fn refuse_if_filled(seating: &Seating, seat: Seat) -> Result<(), Error> {
    if seating.occupant(seat).is_some() { Err(Reason::SeatTaken.into()) } else { Ok(()) }
}
