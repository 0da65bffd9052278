//! The `diff` message between two states of a table. Its public part is serialised once, for everyone.

use std::sync::Arc;

use arrayvec::ArrayVec;
use pegs_engine::{Hand, Seat};
use pegs_protocol::{CardUses, MemberId, Offer, OtherHand, PatchWriter, SmallMap, Unplayable, YouInfo};
use serde::Serialize;

use super::{Shown, public::game_info, table_info, you};
use crate::{Applied, Table, TokenHash};

/// What brings every client's view from one state of a table to the next.
#[derive(Debug)]
pub struct Diff<'a> {
    before: &'a Table,
    after: &'a Table,
    room_changed: bool,
    /// The message up to where a person's own `you` may go.
    json: Vec<u8>,
}

impl<'a> Diff<'a> {
    const END: &'static [u8] = b"}}";

    /// The diff for an entry, given what applying it reported, or with `Applied::default()` for a change of presence.
    pub fn new(before: Shown<'a>, after: Shown<'a>, applied: &Applied) -> Self {
        let (old, new) = (before.table, after.table);
        let mut json = Vec::with_capacity(640);
        json.extend(br#"{"type":"diff""#);
        let mut message = PatchWriter(&mut json);
        message.put("seq", &new.seq);
        let events: ArrayVec<_, 2> = applied.event.iter().chain(&applied.aside).map(Arc::as_ref).collect();
        message.put("events", &events.as_slice());
        json.extend(br#","patch":{"#);

        let mut patch = PatchWriter(&mut json);
        if applied.room_changed || before.presence != after.presence {
            patch.compare("table", &table_info(before), &table_info(after));
        }
        if old.seq != new.seq {
            patch.compare("game", &game_info(old), &game_info(new));
            put_changes(&mut patch, "log", new.log.changes_since(&old.log));
            let chat = new.chat.lines.changes_since(&old.chat.lines);
            put_changes(&mut patch, "chat", chat.map(|(seq, line)| (seq, line.map(|line| &line.shown))));
        }
        Self { before: old, after: new, room_changed: applied.room_changed, json }
    }

    /// The whole message, in pieces, for a spectator and for anyone whose `you` is unchanged.
    pub fn public(&self) -> [&[u8]; 2] {
        [&self.json, Self::END]
    }

    /// The whole message for a token's holder, if their `you` has changed.
    pub fn private(&self, token: &TokenHash) -> Option<Vec<u8>> {
        // The legal actions change only with the turn, so they needn't be listed in order to be compared.
        let own_turn = |table: &Table, you: &Option<YouInfo>| {
            you.as_ref().filter(|you| table.seat_on_turn() == Some(you.seat)).map(|_| table.games.turn_id)
        };
        let compared = |table| {
            you::hands(table, token)
                .map(|you| if self.room_changed { you::with_rights(table, token, you) } else { you })
        };
        let (before, after) = (compared(self.before), compared(self.after));
        if own_turn(self.before, &before) == own_turn(self.after, &after) && before == after {
            return None;
        }
        let mut json = Vec::with_capacity(4096);
        json.extend(&self.json);
        let (mut patch, after) = (PatchWriter(&mut json), after.map(|you| you::with_offers(self.after, you)));
        match after.as_ref().filter(|_| !self.room_changed) {
            Some(you) => patch.put("you", &YourTurn::of(you)),
            None => patch.put("you", &after),
        }
        json.extend(Self::END);
        Some(json)
    }
}

/// The part of `you` that changes from move to move. The rest changes only with the room, and a patch leaves it as it is.
#[derive(Serialize)]
struct YourTurn<'a> {
    member: MemberId,
    seats: &'a [Seat],
    seat: Seat,
    hand: &'a Hand,
    other_hands: &'a [OtherHand],
    moving: &'a [Seat],
    legal: &'a [Offer],
    cards: &'a [CardUses],
    unplayable: &'a [Unplayable],
}

impl<'a> YourTurn<'a> {
    fn of(you: &'a YouInfo) -> Self {
        let YouInfo { member, seats, seat, hand, other_hands, moving, legal, cards, unplayable, .. } = you;
        Self { member: *member, seats, seat: *seat, hand, other_hands, moving, legal, cards, unplayable }
    }
}

fn put_changes<T: Serialize>(patch: &mut PatchWriter<'_>, key: &str, changes: impl Iterator<Item = (u64, Option<T>)>) {
    let changes: SmallMap<_, _> = changes.collect();
    if !changes.is_empty() {
        patch.put(key, &changes);
    }
}
