//! A table, and what can be asked about it.

mod apply;

use std::sync::Arc;

use pegs_engine::{Board, Game, Observation, Phase, RuleSet, Seat, Team};
use pegs_protocol::{EventInfo, MemberId, Status, TableCode, TableSummary};

pub use self::apply::Applied;
use crate::{
    Millis, TokenHash,
    chat::Chat,
    former::Former,
    games::{Games, TakeBackPoint},
    recent::Recent,
    room::{Room, Topic},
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
    /// Oldest first.
    pub(crate) former: Arc<[Former]>,
    pub(crate) chat: Arc<Chat>,
    /// When whoever acts as host last did something, or took the role.
    pub(crate) host_active_at: Millis,
    /// The latest entry with a checkpoint; none while all entries are of version 1.
    pub(crate) checkpoint_seq: Option<u64>,
}

impl Table {
    /// A table before its first entry.
    pub fn blank(code: TableCode) -> Self {
        let (room, games, log, former, chat) = Default::default();
        Self { code, seq: 0, changed_at: 0, room, games, log, former, chat, host_active_at: 0, checkpoint_seq: None }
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

    /// How many people the operator has removed. A record changes only when this does.
    pub fn people_removed(&self) -> usize {
        self.room.removed.len()
    }

    /// What a list of tables shows.
    pub fn summary(&self) -> TableSummary {
        let seating = &self.room.seating;
        let host = self.room.acting_host().filter(|_| self.room.policy().has_host).and_then(|id| self.name_of(id));
        let (host, free) = (host.unwrap_or_default().to_owned(), seating.free_seats().count());
        TableSummary {
            code: self.code,
            status: self.status(),
            size: seating.size,
            free,
            host,
            rules: *seating.rules.house_rules(),
        }
    }

    /// All its rules, of which the [summary](Self::summary) has only the house rules.
    pub fn rule_set(&self) -> &RuleSet {
        &self.room.seating.rules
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

    /// The team that wins because it was further on its way home when time was called. None if the best were level.
    pub fn ahead_at_time(&self) -> Option<Team> {
        let board = self.games.current.as_deref().filter(|_| self.room.time_is_up)?.board();
        let progress = board.progress();
        let best = progress.iter().max()?;
        let mut leaders = board.rule_set().teams().all().filter(|team| progress[team.index()] == *best);
        leaders.next().filter(|_| leaders.next().is_none())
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
    pub(crate) fn own_last_turn(&self) -> Option<&TakeBackPoint> {
        self.games.undo.as_ref().filter(|undo| self.room.seating.member_at(undo.before.turn()) == Some(undo.member))
    }

    /// That turn, if its player may ask to take it back now.
    pub(crate) fn undoable(&self) -> Option<&TakeBackPoint> {
        let may_ask = self.room.setup.take_backs && !self.room.paused;
        let is_asking = self.room.proposals.contains_key(&Topic::TakeBack);
        self.own_last_turn().filter(|undo| may_ask && !is_asking && undo.times_asked < MAX_TAKE_BACK_REQUESTS)
    }

    /// The seat on turn in a running game.
    pub(crate) fn seat_on_turn(&self) -> Option<Seat> {
        self.running_game().map(Game::turn)
    }
}
