//! The record of a finished game. `docs/fair-deal.md` explains it.

use std::collections::BTreeMap;

use pegs_engine::{
    Action, Card, Draw, Effect, Place, Relocation, RuleSet, Rules, Seat, Seed, SeedHash, TableSize, Team, Teams,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Colour, Ending, Kind, MemberId, RankPowers};

/// What a record's `format` says.
pub const RECORD_FORMAT: &str = "pegs-record";
/// The `version` of the records written today.
pub const RECORD_VERSION: u32 = 1;

/// A record as a server gives it: the game, and who played each turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GameRecord")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ServedRecord<R = RuleSet> {
    /// The part that can be verified.
    #[serde(flatten)]
    pub record: Record<R>,
    /// Each seat's team.
    pub seat_teams: Vec<Team>,
    /// Everyone who took a turn, once for each seat that they played.
    pub players: Vec<RecordedPlayer>,
    /// Whose game it was, as a circle counts it: for each seat, whoever held it for most of its turns. Someone with two
    /// colours is listed once. Earlier releases' records don't have it.
    #[serde(default)]
    pub credited: Vec<RecordedPlayer>,
    /// One for each of `turns`.
    pub turn_details: Vec<TurnDetail>,
    /// What each rank could do. Earlier releases' records don't have it.
    #[serde(default)]
    pub powers: BTreeMap<String, RankPowers>,
    /// It began in the middle of another game, whose cards were known. It counts for nothing, and doesn't verify.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub practice: bool,
    /// Who ended a game that nobody won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<Ending>,
}

/// Someone who took turns at a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct RecordedPlayer {
    /// The seat.
    pub seat: Seat,
    /// Their name, or for a stand-in the name of the person that it played for.
    pub name: String,
    /// A person or a bot.
    pub kind: Kind,
    /// A bot that played for a person.
    pub stand_in: bool,
    /// The person who held the seat, by their latest id at the table. Absent for a bot's own seat, and in earlier
    /// releases' records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<MemberId>,
}

/// Who took a turn, and what it did to each peg.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct TurnDetail {
    /// An index into `players`.
    pub player: usize,
    /// One for each of the turn's `moves`. Absent if all are walks onto empty holes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

/// A finished game with all its cards open. It holds no token.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Record<R = RuleSet> {
    /// Always `pegs-record`.
    pub format: String,
    /// The format's version.
    pub version: u32,
    /// The table's code.
    pub table: String,
    /// Which of the table's games it was, from 1.
    pub game: u32,
    /// The number of seats.
    pub size: TableSize,
    /// The number of teams.
    pub teams: Teams,
    /// The rules that differ from the standard game.
    pub rules: R,
    /// Who sat where when the game ended.
    pub seats: Vec<RecordedSeat>,
    /// What every shuffle follows from.
    pub seed: Seed,
    /// What the table was shown before the cut.
    pub seed_hash: SeedHash,
    /// Who dealt.
    pub dealer: Seat,
    /// The deck before the cut, top card first.
    pub deck: Vec<Card>,
    /// The cards cut from the top; absent if the game ended before the cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<u16>,
    /// Each seat's pegs as the game began.
    pub pegs: Vec<[Place; 5]>,
    /// Each seat's cards as dealt, the first turn's draw included.
    pub hands: Vec<Vec<Card>>,
    /// Every turn.
    pub turns: Vec<RecordedTurn>,
    /// The winning team; absent if the game ended by agreement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Team>,
}

impl<R> Record<R> {
    #[rustfmt::skip]
    fn with_rules<S>(self, convert: impl FnOnce(R) -> S) -> Record<S> {
        let Self {
            format, version, table, game, size, teams, rules, seats, seed, seed_hash, dealer, deck, cut, pegs, hands,
            turns, winner,
        } = self;
        let rules = convert(rules);
        Record {
            format, version, table, game, size, teams, rules, seats, seed, seed_hash, dealer, deck, cut, pegs, hands,
            turns, winner,
        }
    }
}

impl From<&Record<Rules>> for Record {
    fn from(record: &Record<Rules>) -> Self {
        record.clone().with_rules(RuleSet::from)
    }
}

impl From<Record> for Record<Rules> {
    /// It keeps only the [house rules](RuleSet::house_rules).
    fn from(record: Record) -> Self {
        record.with_rules(|rules| *rules.house_rules())
    }
}

impl From<ServedRecord> for ServedRecord<Rules> {
    fn from(served: ServedRecord) -> Self {
        let ServedRecord { record, seat_teams, players, credited, turn_details, powers, practice, ended } = served;
        Self { record: record.into(), seat_teams, players, credited, turn_details, powers, practice, ended }
    }
}

/// A player in a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedSeat {
    /// Their name.
    pub name: String,
    /// Their colour.
    pub colour: Colour,
    /// A person or a bot.
    pub kind: Kind,
}

/// A turn in a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedTurn {
    /// Who took it.
    pub seat: Seat,
    /// What they did.
    pub action: Action,
    /// The pegs that moved, in order.
    pub moves: Vec<Relocation>,
    /// Their hand once the card had left it.
    pub kept: Vec<Card>,
    /// The new draw pile, top card first, if the old one ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reshuffle: Option<Vec<Card>>,
    /// The cards drawn before the next turn.
    pub draws: Vec<Draw>,
    /// By team, the percentage of the way home afterwards.
    pub progress: Vec<u8>,
}
