//! A whole table, stored every so often, so that loading it doesn't take its whole history.
//!
//! It holds each name once. Of the chat it holds only which entries the lines are in, and under which name.

use std::{collections::HashMap, sync::Arc};

use pegs_engine::Seat;
use pegs_protocol::ChatInfo;
use serde::{Deserialize, Serialize};

use super::{
    AsStored, Change, Entry, Said, StoredGame, apply_edits, edit::Edit, edits_between, logged::Logged, room_parts::Id,
};
use crate::{
    Millis, Table,
    chat::{Chat, Line},
    former::Former,
    games::{Games, TakeBackPoint},
    room::{Room, RoomState},
};

/// The most entries from one checkpoint to the next.
const EVERY: u64 = 128;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Checkpoint {
    room: Vec<Edit>,
    /// Names in the log and the chat that no member has now. A name's number counts the members' first, then these.
    names: Vec<String>,
    game: Option<StoredGame>,
    games_dealt: u32,
    last_dealer: Option<AsStored<Seat>>,
    turn_id: u64,
    turn_since: Millis,
    undo: Option<StoredTakeBackPoint>,
    host_active_at: Millis,
    log: Vec<(u64, Logged)>,
    /// Each line's `seq`, and the number of its speaker's name.
    chat: Vec<(u64, usize)>,
    chat_since_deal: usize,
    /// The lines that were stored in version 1, which only a table's first checkpoint has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<(u64, Option<Id>, Said)>,
    /// Each former player's seat, id, the number of their name, and the entry that gave the seat away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    former: Vec<(AsStored<Seat>, Option<Id>, usize, u64)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTakeBackPoint {
    member: Id,
    seq: u64,
    turn_id: u64,
    before: StoredGame,
    new_card: bool,
    times_asked: u8,
}

impl Checkpoint {
    /// The checkpoint that goes with `table`'s next entry, if one is due. A deal has one, since a record starts there.
    pub(crate) fn if_due(table: &Table, deals: bool) -> Option<Box<Self>> {
        let is_due = table.checkpoint_seq.is_none_or(|latest| table.seq + 1 - latest >= EVERY);
        if deals {
            // The deal is about to replace them.
            let games = Games { current: None, undo: None, ..table.games };
            return Some(Self::of(&Table { games, log: Default::default(), former: Arc::default(), ..table.clone() }));
        }
        is_due.then(|| Self::of(table))
    }

    fn of(table: &Table) -> Box<Self> {
        let Games { current, dealt, last_dealer, turn_id, turn_since, undo } = &table.games;
        let mut names: Vec<String> = table.room.members.values().map(|member| member.name.clone()).collect();
        let mut number = |name: &str| {
            names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.to_owned());
                names.len() - 1
            })
        };
        let log = table.log.iter().filter_map(|(seq, event)| Some((seq, Logged::of(event, &mut number)?))).collect();
        let chat = table.chat.lines.iter().map(|(seq, line)| (seq, number(&line.shown.line.name))).collect();
        let former = |it: &Former| (AsStored(it.seat), it.member.map(AsStored), number(&it.name), it.until);
        let former = table.former.iter().map(former).collect();
        let of_version_1 = table.chat.lines.iter().filter(|_| table.checkpoint_seq.is_none());
        let said = |(seq, Line { shown: ChatInfo { line, member }, key }): (u64, &Line)| {
            let said = Said { seat: AsStored(line.seat), text: line.text.clone(), key: key.clone(), name: None };
            (seq, member.map(AsStored), said)
        };
        Box::new(Self {
            room: edits_between(&RoomState::default(), &table.room),
            names: names.split_off(table.room.members.len()),
            game: current.as_deref().map(StoredGame::from),
            games_dealt: *dealt,
            last_dealer: last_dealer.map(AsStored),
            turn_id: *turn_id,
            turn_since: *turn_since,
            undo: undo.clone().map(|TakeBackPoint { member, seq, turn_id, before, new_card, times_asked }| {
                StoredTakeBackPoint {
                    member: AsStored(member),
                    seq,
                    turn_id,
                    before: (&*before).into(),
                    new_card,
                    times_asked,
                }
            }),
            host_active_at: table.host_active_at,
            log,
            chat,
            chat_since_deal: table.chat.since_deal,
            lines: of_version_1.map(said).collect(),
            former,
        })
    }

    pub(super) const fn has_chat(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Fills a blank table. The lines of chat are taken from `earlier` entries, and left out if they aren't there.
    pub(super) fn read(&self, blank: Table, earlier: Vec<(u64, Entry)>) -> Result<Table, String> {
        let mut state = RoomState::default();
        apply_edits(&mut state, self.room.clone());
        let room = Room::new(state)?;
        let names: Vec<&String> = room.members.values().map(|member| &member.name).chain(&self.names).collect();
        let name = |number: usize| names.get(number).map(|&name| name.clone()).unwrap_or_default();

        let mut lines = self.lines.clone();
        for (seq, Entry { by, change, checkpoint, .. }) in earlier {
            lines.extend(checkpoint.into_iter().flat_map(|checkpoint| checkpoint.lines));
            lines.extend(if let Some(Change::Chat(said)) = change { Some((seq, by, said)) } else { None });
        }
        let mut lines: HashMap<_, _> = lines.into_iter().map(|(seq, by, said)| (seq, (by, said))).collect();
        let line = |&(seq, speaker): &(u64, usize)| {
            lines.remove(&seq).map(|(by, said)| (seq, said.read(name(speaker), by.map(|by| by.0))))
        };
        let chat = Chat { lines: self.chat.iter().filter_map(line).collect(), since_deal: self.chat_since_deal };

        let game = |game: &StoredGame| game.read(&room.seating).map(Arc::new);
        let undo =
            |&StoredTakeBackPoint { member: AsStored(member), seq, turn_id, ref before, new_card, times_asked }| {
                game(before).map(|before| TakeBackPoint { member, seq, turn_id, before, new_card, times_asked })
            };
        let games = Games {
            current: self.game.as_ref().map(game).transpose()?,
            dealt: self.games_dealt,
            last_dealer: self.last_dealer.map(|seat| seat.0),
            turn_id: self.turn_id,
            turn_since: self.turn_since,
            undo: self.undo.as_ref().map(undo).transpose()?,
        };
        let log = self.log.iter().map(|(seq, logged)| (*seq, logged.read(name))).collect();
        let former = |&(AsStored(seat), member, number, until): &(_, Option<Id>, _, _)| Former {
            seat,
            member: member.map(|id| id.0),
            name: name(number),
            until,
        };
        let former = self.former.iter().map(former).collect();
        Ok(Table { games, log, former, chat: Arc::new(chat), host_active_at: self.host_active_at, room, ..blank })
    }
}
