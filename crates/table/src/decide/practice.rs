//! A practice table: one person and bots, from the middle of a game that has been played.

use pegs_engine::Game;
use pegs_protocol::{Colour, Level, TableKind};

use super::{
    Context, Decided,
    arrivals::{new_member, seat_person},
    game::deal_of,
};
use crate::{
    TokenHash,
    room::{Seating, Setup},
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

pub(super) fn create(cx: Context<'_>, Practice { name, game, colours }: &Practice, token: TokenHash) -> Decided {
    let cx = cx.blank()?;
    let (person, size) = (new_member(cx, name, token)?, game.board().size());
    let draft = cx.edit(|room| {
        room.seating = Seating::new(size, *game.board().rules());
        room.setup = Setup::of_kind(TableKind::Practice);
        seat_person(room, person, game.turn(), colours.get(game.turn().index()).copied())?;
        room.seating.fill_with_bots(Level::Normal)?;
        size.seats().zip(colours).try_for_each(|(seat, &colour)| room.seating.assign_colour(seat, colour))
    })?;
    Ok(draft.with(deal_of(cx, game)))
}
