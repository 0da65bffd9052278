//! The learned numbers: how they make a value, how they learn, and their file.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use pegs_engine::{Board, Seat, TableSize};
use rand::{Rng, RngExt};

use super::{
    inputs::{INPUTS, MOST_ACTIVE, size_index},
    pegs::{Pegs, Rough},
    tactics::Chances,
};

const UNITS: usize = 48;
/// The file holds each weight as a little-endian `i16`, in steps of one over this.
const STEPS_PER_TURN: f32 = 512.0;

/// A number for each of the network's hidden units.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Units([f32; UNITS]);

impl Units {
    pub(super) const ZERO: Self = Self([0.0; UNITS]);

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.add_scaled(other, 1.0);
    }

    #[inline]
    pub(super) fn add_scaled(&mut self, other: &Self, scale: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(unit, more)| *unit += scale * more);
    }

    #[inline]
    fn rectified(&self) -> Self {
        Self(self.0.map(|unit| if unit > 0.0 { unit } else { 0.0 }))
    }

    /// Sums in four lanes: the compiler may not reorder floats to do that itself.
    #[inline]
    fn dot(&self, other: &Self) -> f32 {
        let mut lanes = [0.0; 4];
        for (these, those) in self.0.as_chunks::<4>().0.iter().zip(other.0.as_chunks::<4>().0) {
            lanes = std::array::from_fn(|lane| lanes[lane] + these[lane] * those[lane]);
        }
        lanes.iter().sum()
    }
}

/// All that went into one value.
#[derive(Debug)]
pub(crate) struct Example {
    pub(super) size: TableSize,
    pub(super) pegs: Pegs,
    pub(super) inputs: ArrayVec<(usize, f32), MOST_ACTIVE>,
    pub(super) chances: Chances,
}

/// The evaluation's learned numbers.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights {
    rough: [Rough; TableSize::ALL.len()],
    chances: Chances,
    output: Units,
    rows: Vec<Units>,
}

impl Weights {
    /// The weights that the bots play with.
    pub(crate) fn learned() -> &'static Self {
        static LEARNED: LazyLock<Weights> = LazyLock::new(|| Weights::from_bytes(include_bytes!("../../weights.bin")));
        &LEARNED
    }

    /// Where learning starts.
    pub(crate) fn untrained(rng: &mut impl Rng) -> Self {
        let mut weights = Self::blank();
        weights.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.05..0.05));
        weights.output = Units(std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }));
        weights
    }

    fn blank() -> Self {
        let rough = TableSize::ALL.map(|_| Rough::untrained());
        Self { rough, chances: Chances::default(), output: Units::ZERO, rows: vec![Units::ZERO; INPUTS] }
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let mut weights = Self::blank();
        for (weight, &stored) in weights.numbers().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / STEPS_PER_TURN;
        }
        weights
    }

    /// The contents of `weights.bin`.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.numbers().flat_map(|weight| ((*weight * STEPS_PER_TURN).round() as i16).to_le_bytes()).collect()
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let rough = self.rough.iter_mut().flat_map(Rough::numbers);
        rough.chain(&mut self.chances).chain(&mut self.output.0).chain(self.rows.iter_mut().flat_map(|row| &mut row.0))
    }

    /// A colour's value by its pegs alone.
    pub(crate) fn rough_value(&self, board: &Board, colour: Seat) -> f32 {
        self.rough(board.size()).value(Pegs::of(board, colour))
    }

    pub(super) const fn rough(&self, size: TableSize) -> &Rough {
        &self.rough[size_index(size)]
    }

    pub(super) fn row(&self, input: usize) -> &Units {
        &self.rows[input]
    }

    /// A colour's value, given the sum of its inputs' rows.
    #[inline]
    pub(super) fn value(&self, size: TableSize, pegs: Pegs, units: &Units, chances: Chances) -> f32 {
        let tactics: f32 = chances.iter().zip(self.chances).map(|(chance, weight)| chance * weight).sum();
        self.rough(size).value(pegs) + tactics + units.rectified().dot(&self.output)
    }

    /// Takes one step of gradient descent, to bring the example's value nearer to `target`.
    pub(crate) fn learn(&mut self, example: &Example, target: f32, rate: f32) {
        // Every example moves the weights that all inputs share, so they take smaller steps.
        const SHARED: f32 = 0.02;
        let &Example { size, pegs, chances, .. } = example;
        let mut units = Units::ZERO;
        example.inputs.iter().for_each(|&(input, amount)| units.add_scaled(&self.rows[input], amount));
        let step = rate * (target - self.value(size, pegs, &units, chances));

        let slopes = Units(std::array::from_fn(|unit| if units.0[unit] > 0.0 { self.output.0[unit] } else { 0.0 }));
        example.inputs.iter().for_each(|&(input, amount)| self.rows[input].add_scaled(&slopes, step * amount));
        self.output.add_scaled(&units.rectified(), step * SHARED);
        self.chances.iter_mut().zip(chances).for_each(|(weight, chance)| *weight += step * SHARED * chance);
        self.rough[size_index(size)].learn(pegs, target, rate / 2.0);
    }
}
