//! A practice table: one person and bots, from the middle of a game that has been played.

use pegs_engine::{Game, Seat};
use pegs_protocol::{Colour, Error, Kind, Level, RecordedSeat, TableKind};

use super::{
    Context, Decided,
    arrivals::{new_member, seat_person},
    game::deal_of,
};
use crate::{
    TokenHash,
    room::{Holder, Seating, Setup},
};

/// How a practice table begins.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Practice {
    /// The person, who gets the seat on turn.
    pub name: String,
    /// Where play goes on from.
    pub game: Game,
    /// Each seat's colour.
    pub colours: Vec<Colour>,
}

pub(super) fn create(cx: Context<'_>, practice: &Practice, token: TokenHash) -> Decided {
    create_with(cx, practice, &[], &[], token)
}

/// The person also plays the colours of `more_seats`, which are of the same team.
pub(super) fn create_with(
    cx: Context<'_>,
    practice: &Practice,
    more_seats: &[Seat],
    sitters: &[RecordedSeat],
    token: TokenHash,
) -> Decided {
    let (cx, Practice { name, game, colours }) = (cx.blank()?, practice);
    if !more_seats.iter().all(|seat| game.board().team_from(game.turn()).any(|teammate| teammate == *seat)) {
        return Err(Error::bad_request("seats: each must be of the team that is on turn"));
    }
    let (person, size) = (new_member(cx, name, token)?, game.board().size());
    let draft = cx.edit(|room| {
        room.seating = Seating::new(size, *game.board().rule_set());
        room.setup = Setup::of_kind(TableKind::Practice);
        let id = person.0;
        seat_person(room, person, game.turn(), colours.get(game.turn().index()).copied())?;
        more_seats.iter().try_for_each(|&seat| room.seating.place(seat, Holder::Person(id)))?;
        for (seat, sitter) in size.seats().zip(sitters) {
            if sitter.kind == Kind::Bot && room.seating.occupant(seat).is_none() {
                room.seating.place(seat, Holder::Bot { name: sitter.name.clone(), level: Level::Normal })?;
            }
        }
        room.seating.fill_with_bots(Level::Normal)?;
        size.seats().zip(colours).try_for_each(|(seat, &colour)| room.seating.assign_colour(seat, colour))
    })?;
    Ok(draft.with(deal_of(cx, game)))
}
