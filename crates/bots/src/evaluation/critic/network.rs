//! The critic's network: two hidden layers, both of which feed the output.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

use super::{Inputs, encounters::INPUTS};
use crate::evaluation::units::{self, Units};

const FIRST: usize = 64;
const SECOND: usize = 16;

/// The critic's learned numbers.
#[derive(Debug, Clone, PartialEq)]
pub struct Critic {
    rows: Vec<Units<FIRST>>,
    between: [Units<SECOND>; FIRST],
    bias: Units<SECOND>,
    from_first: Units<FIRST>,
    from_second: Units<SECOND>,
}

/// The network's units for some inputs.
struct Pass {
    first: Units<FIRST>,
    second: Units<SECOND>,
}

impl Critic {
    /// The critic that `strong` plays with.
    pub(crate) fn learned() -> &'static Self {
        static LEARNED: LazyLock<Critic> = LazyLock::new(|| {
            let mut critic = Critic::blank();
            units::read(critic.numbers(), include_bytes!("../../../weights/critic.bin"));
            critic
        });
        &LEARNED
    }

    /// Where learning starts.
    pub(crate) fn untrained(rng: &mut impl Rng) -> Self {
        let mut critic = Self::blank();
        critic.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.03..0.03));
        critic.between.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.25..0.25));
        critic
    }

    fn blank() -> Self {
        Self {
            rows: vec![Units::ZERO; INPUTS],
            between: [Units::ZERO; _],
            bias: Units([0.1; _]),
            from_first: Units::alternating(0.2),
            from_second: Units::alternating(0.3),
        }
    }

    /// The contents of `weights/critic.bin`.
    pub fn into_bytes(mut self) -> Vec<u8> {
        units::write(self.numbers())
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let narrow = self.between.iter_mut().chain([&mut self.bias, &mut self.from_second]);
        let wide = self.rows.iter_mut().chain([&mut self.from_first]);
        narrow.flat_map(|units| &mut units.0).chain(wide.flat_map(|units| &mut units.0))
    }

    /// What to add to the lead, in turns.
    pub(crate) fn correction(&self, inputs: &Inputs) -> f32 {
        let Pass { first, second } = self.pass(inputs);
        first.dot(&self.from_first) + second.dot(&self.from_second)
    }

    fn pass(&self, inputs: &Inputs) -> Pass {
        let mut first = Units::ZERO;
        inputs.iter().for_each(|(input, amount)| first.add_scaled(&self.rows[input], amount));
        let first = first.rectified();
        let mut second = self.bias;
        self.between.iter().zip(&first.0).for_each(|(row, &unit)| second.add_scaled(row, unit));
        Pass { first, second: second.rectified() }
    }

    /// Takes one step of gradient descent, which raises the correction for these inputs if `step` is positive.
    pub(crate) fn learn(&mut self, inputs: &Inputs, step: f32) {
        // Every example moves the weights that all inputs share, so they take smaller steps.
        let shared_step = step * 0.1;
        let Pass { first, second } = self.pass(inputs);
        let second_slopes = self.from_second.where_active(&second);
        let mut first_slopes = Units(std::array::from_fn(|unit| self.between[unit].dot(&second_slopes)));
        first_slopes.add(&self.from_first);
        let first_slopes = first_slopes.where_active(&first);

        inputs.iter().for_each(|(input, amount)| self.rows[input].add_scaled(&first_slopes, step * amount));
        self.between.iter_mut().zip(first.0).for_each(|(row, unit)| row.add_scaled(&second_slopes, shared_step * unit));
        self.bias.add_scaled(&second_slopes, shared_step);
        self.from_first.add_scaled(&first, shared_step);
        self.from_second.add_scaled(&second, shared_step);
    }
}
