//! A table, and how a stored entry moves it on. Nothing here calls the move generator or the shuffler.

use std::sync::Arc;

use pegs_engine::{Board, Game, Observation, Phase, Seat};
use pegs_protocol::{ChatInfo, Event, EventInfo, MemberId, Status, TableCode, TableSummary};

use crate::{
    Entry, Millis, TokenHash, Unreadable,
    chat::Chat,
    games::{Games, Undo},
    recent::Recent,
    room::{Room, RoomState, Topic},
    stored::{self, Change},
};

/// The events that a view keeps: a round of eight seats, with room to spare.
const LOG_KEPT: usize = 32;
/// For one turn. Without a limit, one player could keep the bots waiting for ever.
const MAX_TAKE_BACK_REQUESTS: u8 = 3;

/// A table as of its latest entry. Its larger parts are shared, so a clone is cheap.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub(crate) code: TableCode,
    pub(crate) seq: u64,
    pub(crate) changed_at: Millis,
    pub(crate) room: Room,
    pub(crate) games: Games,
    pub(crate) log: Recent<EventInfo, LOG_KEPT>,
    pub(crate) chat: Arc<Chat>,
    /// When whoever acts as host last did something, or took the role.
    pub(crate) host_active_at: Millis,
    /// The latest entry with a checkpoint; none while all entries are of version 1.
    pub(crate) checkpoint_seq: Option<u64>,
}

/// What applying an entry changed.
#[derive(Debug, Clone, Default)]
pub struct Applied {
    /// What the table is told.
    pub(crate) event: Option<Arc<EventInfo>>,
    /// Whether more changed than the game in progress, the log and the chat.
    pub room_changed: bool,
    /// Whether [`Table::turn_id`] rose.
    pub turn_changed: bool,
    /// After a take-back, the first turn that no longer counts.
    pub taken_back: Option<u64>,
}

impl Table {
    /// A table before its first entry.
    pub fn blank(code: TableCode) -> Self {
        let (room, games, log, chat) = Default::default();
        Self { code, seq: 0, changed_at: 0, room, games, log, chat, host_active_at: 0, checkpoint_seq: None }
    }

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
        let had_edits = !entry.edits.is_empty();
        let event = self.carry_out(entry, &room).map_err(|cause| Unreadable::damaged(self.seq, cause))?.map(Arc::new);
        if let Some(event) = event.clone().filter(|event| !matches!(event.event, Event::Chat(_))) {
            self.log.push(self.seq, event);
        }
        let room_changed = had_edits || stage != (self.status(), self.games.dealt);
        Ok(Applied { event, room_changed, turn_changed: turn_id != self.games.turn_id, taken_back })
    }

    fn carry_out(&mut self, entry: Entry, before: &Room) -> Result<Option<EventInfo>, String> {
        let Entry { at, by, edits, change, notice, clock, checkpoint, .. } = entry;
        let by = by.map(|by| by.0);
        if checkpoint.is_some() {
            self.checkpoint_seq = Some(self.seq);
        }
        if !edits.is_empty() {
            self.change_room(|room| stored::apply_edits(room, edits))?;
        }
        let asks = |room: &Room| room.proposals.contains_key(&Topic::TakeBack);
        if let Some(undo) = self.games.undo.as_mut().filter(|_| asks(&self.room) && !asks(before)) {
            undo.times_asked += 1;
        }
        let event = change.map(|change| self.change(change, by, at)).transpose()?.flatten();
        let (seating, board) = (&self.room.seating, self.games.current.as_deref().map(Game::board));
        if board.is_some_and(|board| (board.size(), *board.rules()) != (seating.size, seating.rules)) {
            return Err("its seats and rules don't fit the game".to_owned());
        }
        self.games.turn_since = clock.unwrap_or(self.games.turn_since);
        if by == self.room.acting_host() || before.acting_host() != self.room.acting_host() {
            self.host_active_at = at;
        }
        Ok(event.or_else(|| notice.map(|notice| Event::Notice(notice.read([&self.room, before])).into())))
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
                (self.log, self.host_active_at) = (Recent::default(), at);
                return Ok(Some(self.games.deal(deal.number, deal.turn_id, game, at).into()));
            }
            Change::Cut { bot, .. } | Change::Turn { bot, .. } => {
                let outcome = change.outcome().ok_or("it moves too many pegs")?;
                let event = self.games.take_turn(outcome, bot, &self.room.seating, (self.seq, at))?;
                if let Event::Play { winner: Some(team), .. } = event.event {
                    self.change_room(|room| {
                        room.score.current[team.index()] += u32::from(!room.setup.practice);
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
            }
            Change::Lobby => (self.games.current, self.games.turn_since) = (None, at),
        }
        Ok(None)
    }

    fn change_room(&mut self, change: impl FnOnce(&mut RoomState)) -> Result<(), String> {
        let mut state = RoomState::clone(&self.room);
        change(&mut state);
        self.room = Room::new(state)?;
        Ok(())
    }

    /// The table's code.
    pub const fn code(&self) -> TableCode {
        self.code
    }

    /// How many entries it has.
    pub const fn seq(&self) -> u64 {
        self.seq
    }

    /// When the latest was made.
    pub const fn changed_at(&self) -> Millis {
        self.changed_at
    }

    /// What it is doing.
    pub fn status(&self) -> Status {
        self.games.status()
    }

    /// How many games have been dealt here.
    pub const fn games_dealt(&self) -> u32 {
        self.games.dealt
    }

    /// The number of the turn, which only rises.
    pub const fn turn_id(&self) -> u64 {
        self.games.turn_id
    }

    /// The member that a token proves, seated or waiting.
    pub fn member_with(&self, token: &TokenHash) -> Option<MemberId> {
        self.room.member_with(token)
    }

    /// The seated member that a token proves.
    pub fn player_with(&self, token: &TokenHash) -> Option<MemberId> {
        self.member_with(token).filter(|&id| self.room.seating.sits(id))
    }

    /// The entry that brought a token here, which is the id of the request that it came with.
    pub fn admitted_at(&self, token: &TokenHash) -> Option<u64> {
        self.room.device_with(token).map(|(_, device)| device.seq)
    }

    /// Whether a token counted here until lately.
    pub fn has_revoked(&self, token: &TokenHash) -> bool {
        self.room.revoked.contains(token)
    }

    /// What a list of tables shows.
    pub fn summary(&self) -> TableSummary {
        let seating = &self.room.seating;
        let host = self.room.acting_host().filter(|_| !self.room.setup.among_strangers).and_then(|id| self.name_of(id));
        let (host, free) = (host.unwrap_or_default().to_owned(), seating.free_seats().count());
        TableSummary { code: self.code, status: self.status(), size: seating.size, free, host, rules: seating.rules }
    }

    /// Whether the public list shows it.
    pub fn is_listed(&self) -> bool {
        let has_use = match self.status() {
            Status::Lobby => !self.room.setup.closed,
            Status::Playing => true,
            Status::Finished => false,
        };
        self.room.setup.public && self.room.host.is_some() && has_use
    }

    /// What the seat on turn knows, which is all that a bot is given; none for the cut.
    pub fn observation(&self) -> Option<Observation> {
        self.games.current.as_ref().filter(|game| game.phase() == Phase::Play).map(|game| game.view(game.turn()))
    }

    /// The pegs and the seat on turn, from the cut until the game has been won.
    pub fn position(&self) -> Option<(&Board, Seat)> {
        let game = self.games.current.as_deref()?;
        matches!(game.phase(), Phase::Play | Phase::Over(Some(_))).then(|| (game.board(), game.turn()))
    }

    /// Whether a token's holder, or a spectator, may follow the chance of winning now.
    pub fn shows_chances_to(&self, token: Option<&TokenHash>) -> bool {
        match self.status() {
            Status::Lobby => false,
            Status::Playing => self.room.setup.show_chances || token.and_then(|it| self.player_with(it)).is_none(),
            Status::Finished => true,
        }
    }

    /// The cut that is offered to people and made by bots.
    pub fn middle_cut(&self) -> u16 {
        self.games.current.as_ref().map_or(0, |game| game.draw_pile().len() as u16 / 2)
    }

    /// The game, unless it is over or paused.
    pub(crate) fn running_game(&self) -> Option<&Game> {
        self.games.current.as_deref().filter(|_| self.status() == Status::Playing && !self.room.paused)
    }

    /// The latest turn that a person took, if they still have that seat and only bots have moved since.
    pub(crate) fn own_last_turn(&self) -> Option<&Undo> {
        self.games.undo.as_ref().filter(|undo| self.room.seating.member_at(undo.before.turn()) == Some(undo.member))
    }

    /// That turn, if its player may ask to take it back now.
    pub(crate) fn undoable(&self) -> Option<&Undo> {
        let may_ask = self.room.setup.take_backs && !self.room.paused;
        let is_asking = self.room.proposals.contains_key(&Topic::TakeBack);
        self.own_last_turn().filter(|undo| may_ask && !is_asking && undo.times_asked < MAX_TAKE_BACK_REQUESTS)
    }

    /// The seat on turn in a running game.
    pub(crate) fn seat_on_turn(&self) -> Option<Seat> {
        self.running_game().map(Game::turn)
    }
}
