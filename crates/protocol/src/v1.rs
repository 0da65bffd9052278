//! The view as the first release typed it. Programs build and match these types, so they never gain a field; each
//! reads the matching part of today's [`ClientView`](crate::ClientView) and skips the rest.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use pegs_engine::{Card, Hand, Peg, Place, Rules, Seat, Seed, SeedHash, TableSize, Team, Teams};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ChatLine, Colour, Event, Kind, LegalAction, Level, Phase, SeatRequest, Status, TableCode, Unplayable};

/// Everything that a player or spectator sees.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The seats and settings.
    pub table: TableView,
    /// Absent in the lobby.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameView>,
    /// Absent for a spectator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub you: Option<YouView>,
    /// The latest events other than chat, by `seq`.
    pub log: BTreeMap<u64, Event>,
    /// The latest chat, by `seq`.
    pub chat: BTreeMap<u64, ChatLine>,
}

/// The seats and settings of a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "docs/protocol.md explains the fields")]
pub struct TableView {
    pub code: TableCode,
    pub status: Status,
    pub size: TableSize,
    pub teams: Teams,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<Seat>,
    #[serde(deserialize_with = "crate::released::house_rules")]
    pub rules: Rules,
    pub spectators: usize,
    pub public: bool,
    pub hints: bool,
    pub turn_seconds: u16,
    pub paused: bool,
    pub presence_unknown: bool,
    pub games: u32,
    pub score: Vec<u32>,
    pub end_votes: Vec<Seat>,
    pub requests: BTreeMap<u64, SeatRequest>,
    pub seats: BTreeMap<Seat, SeatView>,
}

/// Whoever fills a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "docs/protocol.md explains the fields")]
pub struct SeatView {
    pub name: String,
    pub colour: Colour,
    pub kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    pub connected: bool,
    pub stand_in: bool,
}

/// What everyone may know of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "docs/protocol.md explains the fields")]
pub struct GameView {
    pub phase: Phase,
    pub dealer: Seat,
    pub turn: Seat,
    pub turn_id: u64,
    pub turn_since: u64,
    pub moving: ArrayVec<Seat, 4>,
    pub pegs: BTreeMap<Peg, Place>,
    pub hand_sizes: BTreeMap<Seat, usize>,
    pub draw_pile: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discard_top: Option<Card>,
    pub progress: ArrayVec<u8, 8>,
    pub seed_hash: SeedHash,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Team>,
}

/// What only one seat may know.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "docs/protocol.md explains the fields")]
pub struct YouView {
    pub seat: Seat,
    pub hand: Hand,
    pub moving: ArrayVec<Seat, 4>,
    pub legal: Vec<LegalAction>,
    pub unplayable: ArrayVec<Unplayable, 6>,
}
