//! The inputs for a hit that a colour could make: by whom, how, on whom, and how much it would gain.

use super::{Inputs, board_summary::Relation, nearby_pegs};

/// A gain, in turns, is encoded by linear interpolation between the two nearest of this many evenly spaced knots.
const KNOTS: usize = 8;
const FIRST_KNOT: f32 = -2.0;
const KNOT_SPACING: f32 = 2.5;
/// A target is an opponent's peg, a teammate's or the seat's own.
const TARGETS: usize = 3;

const HIT: usize = nearby_pegs::INPUTS;
pub(super) const INPUTS: usize = HIT + (Relation::OTHERS + CardSource::COUNT) * MoveKind::COUNT * TARGETS * KNOTS;

/// How one peg gets to another.
#[derive(Clone, Copy)]
pub(super) enum MoveKind {
    Forward,
    Backward,
    ComingOut,
    Joker,
}

impl MoveKind {
    const COUNT: usize = Self::Joker as usize + 1;
}

/// Where the seat would get the card for a hit. Other seats' cards are hidden, so only their odds are known.
#[derive(Clone, Copy)]
pub(super) enum CardSource {
    Held,
    Split,
    Drawn,
}

impl CardSource {
    const COUNT: usize = Self::Drawn as usize + 1;

    pub(super) const fn held_if(is_held: bool) -> Self {
        if is_held { Self::Held } else { Self::Drawn }
    }
}

/// The input for the first knot of a kind of hit.
pub(super) fn hit_input(hitter: Relation, source: CardSource, kind: MoveKind, target: Relation) -> usize {
    let hitter = hitter as usize + if hitter == Relation::Own { source as usize } else { 0 };
    let target = usize::from(target.is_own_team()) + usize::from(target == Relation::Own);
    HIT + ((hitter * MoveKind::COUNT + kind as usize) * TARGETS + target) * KNOTS
}

/// Adds a hit's gain to the knots from `first` on. A gain more than one spacing below the first knot is left out,
/// since nobody would make that hit.
pub(super) fn add_hit(inputs: &mut Inputs, first: usize, gain: f32, amount: f32) {
    match ((gain - FIRST_KNOT) / KNOT_SPACING).min(KNOTS as f32 - 1.0) {
        ..=-1.0 => {}
        place @ ..0.0 => inputs.add(first, amount * (1.0 + place)),
        place => {
            let below = (place as usize).min(KNOTS - 2);
            let beyond = place - below as f32;
            inputs.add(first + below, amount * (1.0 - beyond));
            inputs.add(first + below + 1, amount * beyond);
        }
    }
}
