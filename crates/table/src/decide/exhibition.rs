//! A table of bots alone, which is shown but never stored.

use pegs_engine::Game;
use pegs_protocol::Level;

use super::{Context, Decided, game::deal_of};
use crate::room::Seating;

pub(super) fn create(cx: Context<'_>, game: &Game) -> Decided {
    let draft = cx.blank()?.edit(|room| {
        room.seating = Seating::new(game.board().size(), *game.board().rule_set());
        room.seating.fill_with_bots(Level::Normal)
    })?;
    Ok(draft.with(deal_of(cx, game)))
}
