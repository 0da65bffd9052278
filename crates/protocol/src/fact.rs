//! What hints and reviews say about a move. `docs/review.md` explains them.

use pegs_engine::{Card, Peg, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that is true of a move, and the pegs that it is true of. Holes are counted from a peg's come-out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/review.md explains the kinds")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Fact {
    // What a move achieves.
    Wins,
    EntersHome { peg: Peg },
    Hits { peg: Peg, holes: u16 },
    SendsToStart { peg: Peg, holes: u16 },
    SetsOpponentBack { peg: Peg, holes: u16 },
    Helps { peg: Peg, holes: u16 },
    Shortcut { peg: Peg, holes: u16 },
    ComesOut { peg: Peg },
    MakesRoom { peg: Peg },
    LinesUp { peg: Peg, card: Card },
    ReadyToBackUp { peg: Peg, card: Card },
    WaitsToBackUp { peg: Peg, card: Card },
    Aims { peg: Peg, card: Card },
    Escapes { peg: Peg, other: Peg, holes: u16 },
    Advances { peg: Peg, holes: u16 },
    AdvancesTwo { peg: Peg, other: Peg, holes: u16 },
    Discards { card: Card },
    MovesNothing,
    // Its faults.
    PassesHome { peg: Peg },
    StopsShort { peg: Peg },
    SetsBack { peg: Peg, holes: u16 },
    HelpsOpponent { peg: Peg, holes: u16 },
    InFront { peg: Peg, other: Peg, holes: u16 },
    OnComeOut { peg: Peg, seat: Seat },
    Spends { card: Card },
    SpendsOnly { card: Card },
    // How it compares with another move, on the board and in playouts.
    GainsMore { peg: Peg, holes: u16 },
    CostsMore { peg: Peg, holes: u16 },
    AvoidsHit { from: u8, to: u8 },
    AvoidsPassing { from: u8, to: u8 },
    DeniesShortcut { from: u8, to: u8 },
    PreparesHit { from: u8, to: u8 },
    PreparesHelp { from: u8, to: u8 },
    PreparesShortcut { from: u8, to: u8 },
    PreparesHome { from: u8, to: u8 },
    Unclear,
    OnlyMove,
    AllPassHome,
    NothingBetter,
}

impl Fact {
    /// Whether, as the reason why one move is better than another, it is about the worse of the two.
    pub const fn is_fault(self) -> bool {
        use Fact::*;
        matches!(
            self,
            PassesHome { .. }
                | StopsShort { .. }
                | SetsBack { .. }
                | HelpsOpponent { .. }
                | InFront { .. }
                | OnComeOut { .. }
                | Spends { .. }
                | SpendsOnly { .. }
        )
    }
}

/// What a hint says about its move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// What the move does.
    pub does: Fact,
    /// A reason for it, unless `does` is the reason. A [fault](Fact::is_fault) here is that of another move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Fact>,
}

impl Advice {
    /// What a move does, and perhaps a further reason.
    pub const fn new(does: Fact, why: Option<Fact>) -> Self {
        Self { does, why }
    }
}
