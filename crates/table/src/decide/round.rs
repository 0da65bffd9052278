//! A table that is made with its seats given, as for a round of a club's night.

use pegs_engine::{RuleSet, TableSize};
use pegs_protocol::{Error, Level, MemberId, TableKind, circle::CircleCode, clean_name};

use super::{Context, Decided};
use crate::room::{FIRST_GIVEN_ID, Holder, Member, Seating, Setup};

/// Who is to have a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum GivenSeat {
    /// A member of the circle, with their id there and their name. They get a token when they [sit](super::CircleInput::Sit).
    Member(MemberId, String),
    /// A bot.
    Bot(Level),
}

pub(super) fn create(cx: Context<'_>, circle: CircleCode, rules: RuleSet, seats: &[GivenSeat]) -> Decided {
    let size = TableSize::ALL.into_iter().find(|size| size.count() == seats.len() && rules.teams().fit(*size));
    let size = size.ok_or(Error::bad_request("give 4, 6 or 8 seats, which the teams must fit"))?;
    cx.blank()?.edit(|room| {
        room.seating = Seating::new(size, rules);
        (room.circle, room.setup) = (Some(circle), Setup { closed: true, ..Setup::of_kind(TableKind::Round) });
        size.seats().zip(seats).try_for_each(|(seat, given)| match given {
            GivenSeat::Bot(level) => room.seating.place_bot(seat, *level),
            GivenSeat::Member(there, name) => {
                let first_seat = seats.iter().position(|other| other == given).unwrap_or(seat.index());
                let id = MemberId(FIRST_GIVEN_ID + first_seat as u64);
                room.members
                    .insert(id, Member { name: clean_name(name)?, circle_member: Some(*there), ..Member::default() });
                room.seating.place(seat, Holder::Person(id))
            }
        })
    })
}
