//! What a table shows. Views are built by naming what may be seen, never by blanking a copy of the state.

mod diff;
mod public;
mod you;

use pegs_protocol::{ClientView, Membership};

pub use self::{diff::Diff, public::table_info};
use crate::{Presence, Table, TokenHash};

/// A table as its audience sees it at one moment.
#[derive(Debug, Clone, Copy)]
pub struct Shown<'a> {
    /// What is stored.
    pub table: &'a Table,
    /// Who is there.
    pub presence: Presence,
}

/// The whole view of whoever holds a token; without a seat, a spectator's.
pub fn view(shown: Shown<'_>, token: Option<&TokenHash>) -> ClientView {
    let table = shown.table;
    ClientView {
        table: table_info(shown),
        game: public::game_info(table),
        you: token
            .and_then(|token| Some(you::with_offers(table, you::with_rights(table, token, you::hands(table, token)?)))),
        log: table.log.iter().map(|(seq, event)| (seq, event.clone())).collect(),
        chat: table.chat.lines.iter().map(|(seq, line)| (seq, line.shown.clone())).collect(),
    }
}

/// Who a token's holder is at a table, if anyone.
pub fn membership(table: &Table, token: &TokenHash) -> Option<Membership> {
    let id = table.member_with(token)?;
    let (member, seating) = (table.room.members.get(&id)?, &table.room.seating);
    Some(Membership {
        member: id,
        name: member.name.clone(),
        seats: seating.seats_of(id).collect(),
        on_turn: table.seat_on_turn().and_then(|seat| seating.member_at(seat)) == Some(id),
        request: member.request.map(|request| request.id),
        word: member.check_word().map(|word| word.as_str().to_owned()),
        circle: table.room.circle_shown_to(id),
    })
}
