//! The review of a finished game, and the chance of winning. `docs/review.md` explains them.

use arrayvec::ArrayVec;
use pegs_engine::{Action, Card, Hand, MAX_SEATS, Place, Seat, TableSize, Team};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Advice, Fact, Offer, RecordedPlayer, RecordedSeat};

/// By team, the chance of winning in whole percent.
pub type Percentages = ArrayVec<u8, MAX_SEATS>;

/// What a game's turns were worth. Amounts are in turns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Review {
    /// 2 since moments have `why` and `advice`. It comes first, so that a stored review shows it without being parsed.
    #[serde(default)]
    pub version: u32,
    /// The number of seats.
    pub size: TableSize,
    /// Who sat where when the game ended.
    pub seats: Vec<RecordedSeat>,
    /// Each seat's team.
    pub seat_teams: Vec<Team>,
    /// The chances before the first turn, and after each.
    pub chances: Vec<Percentages>,
    /// One for each of the record's turns.
    pub turns: Vec<ReviewedTurn>,
    /// One for each of the record's `players`.
    pub players: Vec<ReviewedPlayer>,
}

impl Review {
    /// The `version` of the reviews made today.
    pub const VERSION: u32 = 2;
}

/// One turn, judged on what its player knew.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ReviewedTurn {
    /// Who took it.
    pub seat: Seat,
    /// How much worse the action was than `best`; 0 or more.
    pub loss: f64,
    /// The best action found, which may be the one taken.
    pub best: Action,
    /// What to call it.
    pub verdict: Verdict,
    /// How much better than average the turn's new cards were.
    pub luck: f64,
}

/// What a review calls a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Verdict {
    /// Every legal action came to the same.
    Forced,
    /// Nothing better was found.
    Best,
    /// The loss is small, or within the search's noise.
    Close,
    /// Another action was clearly better.
    Mistake,
}

/// How one player did at one seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ReviewedPlayer {
    /// Who it is.
    #[serde(flatten)]
    pub player: RecordedPlayer,
    /// Their turns that were not forced.
    pub choices: usize,
    /// How many of those were mistakes.
    pub mistakes: usize,
    /// The loss of all their turns.
    pub loss: f64,
    /// The luck of all their turns.
    pub luck: f64,
    /// Up to three mistakes, the costliest first.
    pub costliest: Vec<Moment>,
    /// Their best move, if one stood out. In a review from before version 2, it stood out only if it has `why`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Moment>,
}

/// A turn with all that is needed to draw it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Moment {
    /// An index into `turns`.
    pub turn: usize,
    /// Each seat's pegs before it.
    pub pegs: Vec<[Place; 5]>,
    /// The player's cards.
    pub hand: Hand,
    /// What they did.
    pub played: Offer,
    /// For a mistake the better action; for a best move the next best.
    pub other: Offer,
    /// How far apart the two are.
    pub gap: f64,
    /// Why the better of the two is better, without naming a peg.
    pub reason: Explanation,
    /// How the two differ: a fault of the worse, or else a fact about the better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Fact>,
    /// What a hint would say of the better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advice>,
}

/// Why one action is better than another. A kind states a fact about one of the two, or how the better one changes a
/// chance, in percent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/review.md explains the kinds")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Explanation {
    Wins,
    HitsOpponent { holes: u16 },
    HelpsPartner { holes: u16 },
    EntersHome,
    Shortcut { holes: u16 },
    ComesOut,
    LinesUp { card: Card },
    ReadyToBackUp,
    WaitsForEight,
    MakesRoom,
    GainsHoles { holes: u16 },
    Aims { card: Card },
    PassesHome,
    BlocksHome,
    SetsPartnerBack { holes: u16 },
    InFront { holes: u16 },
    OnComeOut,
    Spends { card: Card },
    SpendsOnly { card: Card },
    AvoidsHit { from: u8, to: u8 },
    AvoidsPassing { from: u8, to: u8 },
    DeniesShortcut { from: u8, to: u8 },
    PreparesHit { from: u8, to: u8 },
    PreparesHelp { from: u8, to: u8 },
    PreparesShortcut { from: u8, to: u8 },
    PreparesHome { from: u8, to: u8 },
    Forced,
    Close,
    Unclear,
}

/// The answer while a review is being made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ReviewProgress {
    /// The turns judged so far.
    pub done: usize,
    /// The game's turns.
    pub total: usize,
}

/// Asks for a practice table that begins at one turn of a finished game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewPractice {
    /// Who takes that turn's seat.
    pub name: String,
    /// An index into the record's `turns`.
    pub turn: usize,
    /// Other seats of that team for them to play, such as their second colour.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<Seat>,
}

/// Asks how two actions compare at one turn of a finished game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NewComparison {
    /// An index into the record's `turns`.
    pub turn: usize,
    /// The action to grade.
    pub action: Action,
    /// The action to grade it against.
    pub against: Action,
}

/// How one action compares with another, judged as a review would.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Comparison {
    /// The action that was graded.
    pub action: Offer,
    /// Its grade.
    pub grade: Grade,
    /// How many turns apart the two are.
    pub gap: f64,
    /// How the two differ, if one is clearly better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Fact>,
}

/// Where one action stands against another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Grade {
    /// They come to the same.
    Same,
    /// It is clearly better.
    Better,
    /// Neither is clearly better.
    Close,
    /// It is clearly worse.
    Worse,
}
