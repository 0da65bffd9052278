//! How a stored entry moves a table on. Nothing here calls the move generator or the shuffler.

use std::sync::Arc;

use pegs_engine::Game;
use pegs_protocol::{ChatInfo, Event, EventInfo, MemberId, TableCode};

use super::Table;
use crate::{
    Entry, Millis, Unreadable,
    recent::Recent,
    room::{Room, RoomState, Topic},
    stored::{self, Change},
};

/// What applying an entry changed.
#[derive(Debug, Clone, Default)]
pub struct Applied {
    /// What the table is told.
    pub(crate) event: Option<Arc<EventInfo>>,
    /// A notice that comes with a move. The log has one event for each entry, and keeps the move.
    pub(crate) aside: Option<Arc<EventInfo>>,
    /// Whether more changed than the game in progress, the log and the chat.
    pub room_changed: bool,
    /// Whether [`Table::turn_id`] rose.
    pub turn_changed: bool,
    /// After a take-back, the first turn that no longer counts.
    pub taken_back: Option<u64>,
}

impl Table {
    /// The table as of entry `seq`, which is its first, a deal or a checkpoint. `chat` is the last 50 entries before
    /// it that [have chat](Entry::has_chat). Later entries go to [`replay`](Self::replay).
    pub fn open(code: TableCode, seq: u64, body: &str, chat: &[(u64, String)]) -> Result<Self, Unreadable> {
        let (mut table, entry) = stored::open(code, seq, body, chat)?;
        table.apply(entry)?;
        Ok(table)
    }

    /// Reads and applies the next stored entry. After an error the table must not be used.
    pub fn replay(&mut self, seq: u64, body: &str) -> Result<Applied, Unreadable> {
        let entry = stored::decode(self, seq, body)?;
        self.apply(entry)
    }

    /// Applies the next entry. After an error the table must not be used.
    pub fn apply(&mut self, entry: Entry) -> Result<Applied, Unreadable> {
        let (room, stage) = (self.room.clone(), (self.status(), self.games.dealt));
        (self.seq, self.changed_at) = (self.seq + 1, entry.at);
        let turn_id = self.games.turn_id;
        let taken_back = if let Some(Change::TakeBack { turn_id }) = entry.change { Some(turn_id) } else { None };
        // Hiding a name changes the room even if its owner has gone.
        let had_edits = !entry.edits.is_empty() || matches!(entry.change, Some(Change::HideChat { .. }));
        let told = self.carry_out(entry, &room).map_err(|cause| Unreadable::damaged(self.seq, cause))?;
        let mut told = told.into_iter().flatten().map(Arc::new);
        let (event, aside) = (told.next(), told.next());
        if let Some(event) = event.clone().filter(|event| !matches!(event.event, Event::Chat(_))) {
            self.log.push(self.seq, event);
        }
        let room_changed = had_edits || stage != (self.status(), self.games.dealt);
        Ok(Applied { event, aside, room_changed, turn_changed: turn_id != self.games.turn_id, taken_back })
    }

    fn carry_out(&mut self, entry: Entry, before: &Room) -> Result<[Option<EventInfo>; 2], String> {
        let Entry { at, by, edits, change, notice, clock, checkpoint, .. } = entry;
        let by = by.map(|by| by.0);
        if checkpoint.is_some() {
            self.checkpoint_seq = Some(self.seq);
        }
        if !edits.is_empty() {
            self.change_room(|room| stored::apply_edits(room, edits))?;
            if self.games.current.is_some() {
                self.note_former_players(before);
            }
        }
        let asks = |room: &Room| room.proposals.contains_key(&Topic::TakeBack);
        if let Some(undo) = self.games.undo.as_mut().filter(|_| asks(&self.room) && !asks(before)) {
            undo.times_asked += 1;
        }
        let event = change.map(|change| self.change(change, by, at)).transpose()?.flatten();
        let (seating, board) = (&self.room.seating, self.games.current.as_deref().map(Game::board));
        if board.is_some_and(|board| (board.size(), *board.rule_set()) != (seating.size, seating.rules)) {
            return Err("its seats and rules don't fit the game".to_owned());
        }
        self.games.turn_since = clock.unwrap_or(self.games.turn_since);
        if by == self.room.acting_host() || before.acting_host() != self.room.acting_host() {
            self.host_active_at = at;
        }
        Ok([event, notice.map(|notice| Event::Notice(notice.read([&self.room, before])).into())])
    }

    fn change(&mut self, change: Change, by: Option<MemberId>, at: Millis) -> Result<Option<EventInfo>, String> {
        match change {
            Change::Deal(deal) => {
                let game = deal.game.read(&self.room.seating)?;
                let chat = Arc::make_mut(&mut self.chat);
                chat.since_deal = 0;
                if let Some(lines) = deal.chat {
                    chat.lines = lines.into_iter().collect();
                }
                (self.log, self.former, self.host_active_at) = (Recent::default(), Arc::default(), at);
                return Ok(Some(self.games.deal(deal.number, deal.turn_id, game, at).into()));
            }
            Change::Cut { bot, .. } | Change::Turn { bot, .. } => {
                let outcome = change.outcome().ok_or("it moves too many pegs")?;
                let event = self.games.take_turn(outcome, bot, &self.room.seating, (self.seq, at))?;
                if let Event::Play { winner: Some(team), .. } = event.event {
                    self.change_room(|room| {
                        room.score.current[team.index()] += u32::from(room.policy().counts);
                        room.end_game();
                    })?;
                }
                return Ok(Some(event));
            }
            Change::Chat(said) => {
                let name = said.name.clone().or_else(|| Some(self.room.members.get(&by?)?.name.clone()));
                let line = said.read(name.ok_or("its speaker is no member")?, by);
                let ChatInfo { line: shown, member } = line.shown.clone();
                let chat = Arc::make_mut(&mut self.chat);
                chat.lines.push(self.seq, Arc::new(line));
                chat.since_deal += 1;
                return Ok(Some(EventInfo { member, ..Event::Chat(shown).into() }));
            }
            Change::TakeBack { turn_id } => {
                let first = self.games.take_back(turn_id, at)?;
                self.log.retain(|seq, logged| seq < first || matches!(logged.event, Event::Notice(_)));
            }
            Change::End => {
                self.games.abandon(at)?;
                self.change_room(RoomState::end_game)?;
            }
            Change::HideChat { member } => {
                Arc::make_mut(&mut self.chat).lines.retain(|_, line| line.shown.member != Some(member.0));
                // A notice holds a name but no id, and the member may have had several names.
                self.log.retain(|_, logged| !matches!(logged.event, Event::Notice(_)));
                if !self.room.removed.contains(&member.0) {
                    self.change_room(|room| room.removed.push(member.0))?;
                }
            }
            Change::Lobby => (self.games.current, self.games.turn_since, self.former) = (None, at, Arc::default()),
        }
        Ok(None)
    }

    fn change_room(&mut self, change: impl FnOnce(&mut RoomState)) -> Result<(), String> {
        let mut state = RoomState::clone(&self.room);
        change(&mut state);
        self.room = Room::new(state)?;
        Ok(())
    }
}
