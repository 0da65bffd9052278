//! A table of bots alone, which is shown but never stored.

use pegs_engine::Game;
use pegs_protocol::Level;

use super::{Context, Decided, game::deal_of};
use crate::room::Seating;

pub(super) fn create(cx: Context<'_>, game: &Game) -> Decided {
    let size = game.board().size();
    let draft = cx.blank()?.edit(|room| {
        room.seating = Seating::new(size, *game.board().rules());
        size.seats().try_for_each(|seat| room.seating.place_bot(seat, Level::Normal))
    })?;
    Ok(draft.with(deal_of(cx, game)))
}
