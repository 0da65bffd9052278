//! What one client is shown. A view holds no `null`, which means "delete" in a patch.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use pegs_engine::{Card, Hand, Peg, Place, Rules, Seat, Seed, SeedHash, TableSize, Team, Teams};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    CardUses, ChatInfo, Colour, EventInfo, Kind, Level, Offer, Pace, Permission, PhaseName, RankPowers, RequestKind,
    Sheet, SmallMap, Status, TableCode, TableKind, Unplayable, patch::patchable,
};

/// A person at a table, wherever they sit. It is no secret, and proves nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct MemberId(pub u64);

/// Everything that a player or spectator sees.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "View")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ClientView {
    /// The seats and settings.
    pub table: TableInfo,
    /// Absent in the lobby.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameInfo>,
    /// Absent for a spectator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<YouInfo>,
    /// The latest events other than chat, by `seq`.
    pub log: BTreeMap<u64, EventInfo>,
    /// The latest chat, by `seq`.
    pub chat: BTreeMap<u64, ChatInfo>,
}

patchable! {
    /// The seats and settings of a table.
    #[schemars(rename = "TableView")]
    #[serde(remote = "Self")]
    pub struct TableInfo {
        pub code: TableCode,
        pub status: Status,
        #[serde(default)]
        pub kind: TableKind,
        pub size: TableSize,
        pub teams: Teams,
        pub team_choices: Vec<Teams>,
        pub team_seats: Vec<Vec<Seat>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub host: Option<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub away_host: Option<Seat>,
        pub host_idle: bool,
        pub sheet as "rules": Sheet,
        #[serde(default)]
        pub rules_locked: bool,
        pub powers: BTreeMap<String, RankPowers>,
        #[serde(default)]
        pub decks: usize,
        #[serde(default)]
        pub jokers: usize,
        pub spectators: usize,
        pub public: bool,
        pub hints: bool,
        pub turn_seconds: u16,
        pub pace: Pace,
        pub take_backs: bool,
        pub closed: bool,
        pub two_colours: bool,
        pub show_chances: bool,
        pub practice: bool,
        pub among_strangers: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub in_circle: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub call_link: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub call: Option<Vec<Seat>>,
        pub paused: bool,
        pub presence_unknown: bool,
        pub games: u32,
        pub score: Vec<u32>,
        pub end_votes: Vec<Seat>,
        #[serde(default)]
        pub another_game: Vec<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub end_proposal: Option<ProposalInfo>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub take_back: Option<ProposalInfo>,
        pub requests: BTreeMap<u64, RequestInfo>,
        pub seats: BTreeMap<Seat, SeatInfo>,
        #[serde(default)]
        pub former: Vec<FormerPlayer>,
    }
    not_sent {
        /// The house rules that are part of `sheet`.
        pub rules: Rules,
    }
}

/// Someone who held a seat earlier in this game, or had another name then, and whom the log may tell of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct FormerPlayer {
    /// The seat.
    pub seat: Seat,
    /// What they were called.
    pub name: String,
    /// A person or a bot.
    pub kind: Kind,
    /// Absent for a bot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
    /// The `seq` at which the seat or the name changed.
    pub until: u64,
}

patchable! {
    /// Whoever fills a seat.
    #[schemars(rename = "SeatView")]
    pub struct SeatInfo {
        pub name: String,
        pub colour: Colour,
        pub team: Team,
        pub kind: Kind,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub member: Option<MemberId>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub level: Option<Level>,
        pub connected: bool,
        pub absent: bool,
        pub idle: bool,
        pub stand_in: bool,
        #[serde(default)]
        pub program: bool,
    }
}

patchable! {
    /// A question that waits for other players' answers.
    pub struct ProposalInfo {
        pub seat: Seat,
        pub missing: Vec<Seat>,
        pub new_card: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub lapses_at: Option<u64>,
    }
}

patchable! {
    /// Someone who waits to be let in.
    pub struct RequestInfo {
        pub name: String,
        pub seat: Seat,
        pub kind: RequestKind,
        #[serde(default)]
        pub word: String,
        #[serde(default)]
        pub as_member: bool,
    }
}

patchable! {
    /// Who ended a game that nobody won, and who was not there to be asked.
    pub struct Ending {
        pub by: String,
        pub without: Vec<String>,
    }
}

patchable! {
    /// What everyone may know of a game.
    #[schemars(rename = "GameView")]
    pub struct GameInfo {
        pub phase: PhaseName,
        pub dealer: Seat,
        pub turn: Seat,
        pub turn_id: u64,
        pub turn_since: u64,
        pub moving: ArrayVec<Seat, 4>,
        #[schemars(with = "BTreeMap<Peg, Place>")]
        pub pegs: SmallMap<Peg, Place>,
        #[schemars(with = "BTreeMap<Seat, usize>")]
        pub hand_sizes: SmallMap<Seat, usize>,
        pub draw_pile: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub discard_top: Option<Card>,
        pub progress: ArrayVec<u8, 8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub undoable: Option<Seat>,
        pub seed_hash: SeedHash,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<Seed>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub winner: Option<Team>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ended: Option<Ending>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub time_is_up: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ahead: Option<Team>,
    }
}

/// What only one person may know.
// A diff sends its fields whole, so it must have no field that comes and goes, and no map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "YouView")]
#[expect(missing_docs, reason = "docs/protocol.md explains the fields")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct YouInfo {
    pub member: MemberId,
    pub seats: ArrayVec<Seat, 8>,
    pub seat: Seat,
    pub hand: Hand,
    pub other_hands: Vec<OtherHand>,
    pub moving: ArrayVec<Seat, 4>,
    pub legal: Vec<Offer>,
    pub cards: ArrayVec<CardUses, 6>,
    pub unplayable: ArrayVec<Unplayable, 6>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub circle: Option<crate::circle::CircleCode>,
    #[serde(default)]
    pub may: Vec<Permission>,
    #[serde(default)]
    pub may_remove: ArrayVec<Seat, 8>,
    #[serde(default)]
    pub provisional: bool,
    #[serde(default)]
    pub devices: Vec<OtherDevice>,
}

/// Another device of the same person, which this one may sign out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct OtherDevice {
    /// What `confirm_device` and `sign_out_device` name it by.
    pub id: u64,
    /// Someone else let it in, and its person has yet to confirm it.
    pub provisional: bool,
}

/// The cards of another seat of the same person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OtherHand {
    /// The seat.
    pub seat: Seat,
    /// Its cards.
    pub hand: Hand,
}
