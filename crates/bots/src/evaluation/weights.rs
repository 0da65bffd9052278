//! The learned numbers: how they make a value, how they learn, and their file.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use pegs_engine::TableSize;
use rand::{Rng, RngExt};

use super::{
    inputs::{INPUTS, MOST_ACTIVE, size_index},
    pegs::{Pegs, Rough},
    tactics::Chances,
    units::{self, Units},
};

/// A number for each of the network's hidden units.
pub(super) type Hidden = Units<48>;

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
    output: Hidden,
    rows: Vec<Hidden>,
}

impl Weights {
    /// The weights that the bots play with.
    pub(crate) fn learned() -> &'static Self {
        static LEARNED: LazyLock<Weights> = LazyLock::new(|| {
            let mut weights = Weights::blank();
            units::read(weights.numbers(), include_bytes!("../../weights/evaluation.bin"));
            weights
        });
        &LEARNED
    }

    /// Where learning starts.
    pub(crate) fn untrained(rng: &mut impl Rng) -> Self {
        let mut weights = Self::blank();
        weights.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.05..0.05));
        weights.output = Units::alternating(0.3);
        weights
    }

    fn blank() -> Self {
        let rough = TableSize::ALL.map(|_| Rough::untrained());
        Self { rough, chances: Chances::default(), output: Units::ZERO, rows: vec![Units::ZERO; INPUTS] }
    }

    /// The contents of `weights/evaluation.bin`.
    pub fn into_bytes(mut self) -> Vec<u8> {
        units::write(self.numbers())
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let rough = self.rough.iter_mut().flat_map(Rough::numbers);
        rough.chain(&mut self.chances).chain(&mut self.output.0).chain(self.rows.iter_mut().flat_map(|row| &mut row.0))
    }

    pub(super) const fn rough(&self, size: TableSize) -> &Rough {
        &self.rough[size_index(size)]
    }

    pub(super) fn row(&self, input: usize) -> &Hidden {
        &self.rows[input]
    }

    /// A colour's value without the network.
    #[inline]
    pub(super) fn on_the_board(&self, size: TableSize, pegs: Pegs, chances: Chances) -> f32 {
        let tactics: f32 = chances.iter().zip(self.chances).map(|(chance, weight)| chance * weight).sum();
        self.rough(size).value(pegs) + tactics
    }

    /// What the network adds, given the sum of its inputs' rows.
    #[inline]
    pub(super) fn in_the_hand(&self, units: &Hidden) -> f32 {
        units.rectified().dot(&self.output)
    }

    /// Takes one step of gradient descent, to bring the example's value nearer to `target`.
    pub(crate) fn learn(&mut self, example: &Example, target: f32, rate: f32) {
        // Every example moves the weights that all inputs share, so they take smaller steps.
        const SHARED: f32 = 0.02;
        let &Example { size, pegs, chances, .. } = example;
        let mut units = Units::ZERO;
        example.inputs.iter().for_each(|&(input, amount)| units.add_scaled(&self.rows[input], amount));
        let step = rate * (target - self.on_the_board(size, pegs, chances) - self.in_the_hand(&units));

        let slopes = self.output.where_active(&units);
        example.inputs.iter().for_each(|&(input, amount)| self.rows[input].add_scaled(&slopes, step * amount));
        self.output.add_scaled(&units.rectified(), step * SHARED);
        self.chances.iter_mut().zip(chances).for_each(|(weight, chance)| *weight += step * SHARED * chance);
        self.rough[size_index(size)].learn(pegs, target, rate / 2.0);
    }
}
