//! What a seat on turn may do, with all that a page needs to draw and to word it.

use arrayvec::ArrayVec;
use pegs_engine::{Action, Board, Card, Choice, Effect, EffectKind, Peg, Refusal, Seat, Step};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CardUse, More, is_default};

/// A legal action, and what it does to each peg. It can be sent back unchanged.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "LegalAction")]
#[non_exhaustive]
pub struct Offer {
    /// The action.
    #[serde(flatten)]
    pub action: LegalAction,
    /// Each step and hit, in order. Absent if all are walks onto empty holes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// It also stands for other plays, which were left out to keep the message small.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub more: Option<More>,
}

impl Offer {
    /// Describes a choice of `seat` on `board`. It warns only of the pegs of that seat's team that pass their home.
    pub fn to(seat: Seat, choice: Choice, board: &Board) -> Self {
        let passing = match &choice {
            Choice::Play(card, play) => board.overshooting(seat, *card, play),
            Choice::Discard(_) => ArrayVec::new(),
        };
        let mut offer = Self::new(choice, board);
        if let LegalAction::Play { overshoots, .. } = &mut offer.action {
            *overshoots = passing;
        }
        offer
    }

    /// Describes a choice on `board`, under rules by which a seat moves only its own team's pegs.
    pub fn new(choice: Choice, board: &Board) -> Self {
        let effects = match &choice {
            Choice::Play(card, play) if !play.only_walks() => board.effects(*card, &play.relocations(board)),
            _ => Vec::new(),
        };
        Self { action: LegalAction::new(choice, board), effects, more: None }
    }

    /// Cutting this many cards.
    pub const fn cut(at: u16) -> Self {
        Self { action: LegalAction::Cut { at }, effects: Vec::new(), more: None }
    }

    /// The card and what it is used for; none for a cut.
    pub fn card_use(&self) -> Option<(Card, CardUse)> {
        match &self.action {
            LegalAction::Cut { .. } => None,
            LegalAction::Discard { card } => Some((*card, CardUse::Discard)),
            LegalAction::Play { card, steps, .. } => Some((
                *card,
                match self.effects.first().map(|effect| effect.kind) {
                    Some(EffectKind::ComeOut) => CardUse::ComeOut,
                    Some(EffectKind::Joker) => CardUse::Joker,
                    Some(EffectKind::Swap) => CardUse::Swap,
                    Some(EffectKind::Corner) => CardUse::Corner,
                    _ if steps.len() > 1 => CardUse::Split,
                    _ => CardUse::Walk,
                },
            )),
        }
    }
}

/// A legal action, with the holes that it walks and the pegs that it hits.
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

/// What a card can do on this turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct CardUses {
    /// The card.
    pub card: Card,
    /// The uses that are legal now.
    pub can: ArrayVec<CardUse, 6>,
}
