//! The part of a colour's value that depends only on where its pegs are.

use pegs_engine::{PEGS_PER_SEAT, TableSize};

use super::distances::{Distances, HOME_PATTERNS, IN_SPOT, start};

const DISTANCES: usize = start(TableSize::Eight) as usize + 1;

/// What a peg is worth at each distance to go.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct PegValues([f32; DISTANCES]);

impl PegValues {
    /// What a peg gains by going from one distance to another, both outside home.
    pub(super) fn gain(&self, from: u8, to: u8) -> f32 {
        self.at(to) - self.at(from)
    }

    pub(super) fn at(&self, distance: u8) -> f32 {
        self.0[usize::from(distance)]
    }
}

/// A colour's value at one table size, whatever the cards: a term for its home and one for each other peg.
/// The other hands are hidden, so the effect of a hit on another colour is measured with these.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct BaseValues {
    home: [f32; HOME_PATTERNS],
    /// Indexed by the number of pegs in home: a lap costs little while other pegs still have to move, and much for
    /// the last peg.
    peg: [PegValues; PEGS_PER_SEAT],
}

impl BaseValues {
    /// The values that training starts from.
    pub(super) fn untrained() -> Self {
        let initial = |distance| if distance < usize::from(IN_SPOT) { 0.0 } else { -4.0 - distance as f32 / 20.0 };
        Self { home: [0.0; _], peg: std::array::from_fn(|_| PegValues(std::array::from_fn(initial))) }
    }

    pub(super) fn value(&self, pegs: Distances) -> f32 {
        let peg_values = self.peg_values(pegs);
        self.home[pegs.home_pattern()] + pegs.0.iter().map(|&distance| peg_values.at(distance)).sum::<f32>()
    }

    /// The table of values that applies to these pegs.
    pub(super) fn peg_values(&self, pegs: Distances) -> &PegValues {
        &self.peg[pegs.in_home().min(PEGS_PER_SEAT - 1)]
    }

    /// Moves the value of an unfinished colour towards `target`.
    pub(super) fn learn(&mut self, pegs: Distances, target: f32, rate: f32) {
        let step = rate * (target - self.value(pegs));
        self.home[pegs.home_pattern()] += step;
        for distance in pegs.0.into_iter().filter(|&distance| distance >= IN_SPOT) {
            self.peg[pegs.in_home()].0[usize::from(distance)] += step;
        }
    }

    pub(super) fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        self.home.iter_mut().chain(self.peg.iter_mut().flat_map(|values| &mut values.0))
    }
}
