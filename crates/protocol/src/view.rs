//! What one client is shown. A view holds no `null`, which means "delete" in a patch.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use pegs_engine::{
    Action, Board, Card, Choice, Hand, Peg, Place, Refusal, Rules, Seat, Seed, SeedHash, Step, TableSize, Team, Teams,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ChatLine, Event, SeatRequest, TableCode, is_default};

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

/// A legal action, with what a page needs to draw it. It can be sent back unchanged.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/protocol.md explains the fields")]
pub enum LegalAction {
    Play {
        card: Card,
        steps: ArrayVec<Step, 2>,
        hits: Vec<Step>,
        by: ArrayVec<i8, 2>,
        #[serde(default, skip_serializing_if = "is_default")]
        first_hits: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        overshoots: ArrayVec<Peg, 2>,
    },
    Discard {
        card: Card,
    },
    Cut {
        at: u16,
    },
}

impl LegalAction {
    /// Describes a choice on `board`.
    pub fn new(choice: Choice, board: &Board) -> Self {
        match choice {
            Choice::Discard(card) => Self::Discard { card },
            Choice::Play(card, play) => {
                let walks = play.steps.iter().zip(&play.by);
                let overshoots = walks.filter(|&(&step, &by)| board.overshoots(step, by)).map(|(step, _)| step.peg);
                Self::Play {
                    card,
                    overshoots: overshoots.collect(),
                    hits: play.hits.to_vec(),
                    first_hits: play.first_hits,
                    steps: play.steps,
                    by: play.by,
                }
            }
        }
    }

    /// What to send in `act`.
    pub fn action(&self) -> Action {
        match self {
            Self::Play { card, steps, .. } => Action::Play { card: *card, steps: steps.clone() },
            Self::Discard { card } => Action::Discard { card: *card },
            Self::Cut { at } => Action::Cut { at: *at },
        }
    }
}

/// A card that has no play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Unplayable {
    /// The card.
    pub card: Card,
    /// The rule that keeps it back.
    pub reason: Refusal,
}

/// Declares an enum whose values are lower-case words on the wire.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$word_meta:meta])* $word:ident),+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[allow(missing_docs, reason = "the words say it all")]
        pub enum $name { $($(#[$word_meta])* $word),+ }

        impl $name {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$word),+];
        }
    };
}

words!(
    /// What a table is doing.
    Status { Lobby, Playing, Finished }
);
words!(
    /// How far a game has got.
    Phase { Cut, Play, Over }
);
words!(
    /// What fills a seat.
    Kind { Human, Bot }
);
words!(
    /// How well a bot plays.
    #[derive(Default)]
    Level { Easy, #[default] Normal, Strong }
);
words!(
    /// The colour of a seat's pegs.
    Colour { Red, Blue, Yellow, Green, Purple, Orange, White, Black }
);
