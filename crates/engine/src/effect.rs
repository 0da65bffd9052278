//! What each part of a play is called, so that nobody else has to work it out from the rules.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{Board, Card, Peg, Place, Play, Relocation, Seat, Step, seat::HOLES_PER_SIDE};

/// What happens to one peg in a play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Effect {
    /// The peg.
    pub peg: Peg,
    /// Why it changes place.
    pub kind: EffectKind,
    /// The peg that it lands on or swaps with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Peg>,
}

/// Why a peg changes place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum EffectKind {
    /// It walks a count of holes.
    Walk,
    /// It goes from start to its come-out.
    ComeOut,
    /// It jumps onto another colour.
    Joker,
    /// It is the player's peg in a swap.
    Swap,
    /// It is the other peg in a swap.
    Swapped,
    /// It was hit, and goes to start.
    SentToStart,
    /// A teammate hit it.
    SentToInSpot,
    /// It landed on a teammate that stays, and goes to its own in-spot.
    Bounced,
    /// It goes from a corner to the next one.
    Corner,
}

impl Board {
    /// One effect for each of `moves`, which `card` makes on this board. Empty if all are walks onto empty holes.
    ///
    /// ```
    /// use pegs_engine::{Board, Card, EffectKind, Position, Rules, Seat, TableSize, Choice};
    ///
    /// let board = Board::new(TableSize::Four, Rules { one_out: true, ..Rules::default() });
    /// let position = Position { board, seat: Seat::FIRST, hand: [Card::JOKER].into_iter().collect(), discards: 0 };
    /// let Choice::Play(card, play) = &position.legal_actions()[0] else { unreachable!() };
    ///
    /// let effects = board.effects(*card, &play.relocations(&board));
    /// assert_eq!((effects[0].kind, effects[0].target), (EffectKind::Joker, Some(effects[1].peg)));
    /// assert_eq!(effects[1].kind, EffectKind::SentToStart);
    /// ```
    pub fn effects(&self, card: Card, moves: &[Relocation]) -> Vec<Effect> {
        if moves.iter().all(|moved| moved.by.is_some_and(|by| by != 0)) {
            return Vec::new();
        }
        let is_swap = moves.iter().filter(|moved| moved.by == Some(0)).count() == 2;
        let mut board = *self;
        let mut previous = None;
        let describe = |moved: &Relocation| {
            let kind = match (moved.by, moved.from, moved.to) {
                (None, _, Place::Start) => EffectKind::SentToStart,
                (None, ..) if previous == Some(moved.peg) => EffectKind::Bounced,
                (None, ..) => EffectKind::SentToInSpot,
                (Some(0), ..) if is_swap && previous.is_some() => EffectKind::Swapped,
                (Some(0), ..) if is_swap => EffectKind::Swap,
                (Some(0), _, to) => self.leap(card, Step { peg: moved.peg, to }),
                (Some(_), ..) => EffectKind::Walk,
            };
            let target = if let Place::Track(hole) = moved.to { board.occupant(hole) } else { None };
            board.put(moved.peg, moved.to);
            previous = Some(moved.peg);
            Effect { peg: moved.peg, kind, target }
        };
        moves.iter().map(describe).collect()
    }

    /// The power by which `card` makes a step that walks no holes.
    fn leap(&self, card: Card, Step { peg, to }: Step) -> EffectKind {
        let (powers, from) = (self.rule_set().powers(card.rank()), self.place(peg));
        let lands_on_peg = matches!(to, Place::Track(hole) if self.occupant(hole).is_some());
        let may_be_jump = lands_on_peg && powers.jump.starts_at(from);
        // Mercy brings a peg out with a card that doesn't have the power.
        if from == Place::Start && to == Place::Track(peg.seat().come_out()) && (powers.out || !may_be_jump) {
            EffectKind::ComeOut
        } else if powers.corner && self.next_corner(peg) == Ok(to) {
            EffectKind::Corner
        } else {
            EffectKind::Joker
        }
    }

    /// The pegs of the team on turn that a play takes forward past their own in-spots and on along the track.
    pub fn overshooting(&self, seat: Seat, card: Card, play: &Play) -> ArrayVec<Peg, 2> {
        let holes = |step, by| match by {
            0 if play.steps.len() == 1 && self.leap(card, step) == EffectKind::Corner => HOLES_PER_SIDE as i8,
            _ => by,
        };
        let own = play.steps.iter().zip(&play.by).filter(|(step, _)| self.team(step.peg.seat()) == self.team(seat));
        own.filter(|&(&step, &by)| self.overshoots(step, holes(step, by))).map(|(step, _)| step.peg).collect()
    }
}
