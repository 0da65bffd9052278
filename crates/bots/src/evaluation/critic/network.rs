//! The critic's network: two hidden layers, both of which feed the output.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

use super::{Inputs, hit_inputs::INPUTS};
use crate::evaluation::{vector::Vector, weight_file};

const FIRST_UNITS: usize = 64;
const SECOND_UNITS: usize = 16;

/// The critic's weights, as [`train_critic`](crate::training::train_critic) learns them.
#[derive(Debug, Clone, PartialEq)]
pub struct Critic {
    rows: Vec<Vector<FIRST_UNITS>>,
    between: [Vector<SECOND_UNITS>; FIRST_UNITS],
    bias: Vector<SECOND_UNITS>,
    from_first: Vector<FIRST_UNITS>,
    from_second: Vector<SECOND_UNITS>,
}

/// Both hidden layers' values for some inputs.
struct Activations {
    first: Vector<FIRST_UNITS>,
    second: Vector<SECOND_UNITS>,
}

impl Critic {
    /// The critic that `strong` plays with.
    pub(crate) fn bundled() -> &'static Self {
        static BUNDLED: LazyLock<Critic> = LazyLock::new(|| {
            let mut critic = Critic::blank();
            weight_file::read(critic.parameters(), include_bytes!("../../../weights/critic.bin"));
            critic
        });
        &BUNDLED
    }

    /// The weights that training starts from.
    pub(crate) fn untrained(rng: &mut impl Rng) -> Self {
        let mut critic = Self::blank();
        critic.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.03..0.03));
        critic.between.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.25..0.25));
        critic
    }

    fn blank() -> Self {
        Self {
            rows: vec![Vector::ZERO; INPUTS],
            between: [Vector::ZERO; _],
            bias: Vector([0.1; _]),
            from_first: Vector::alternating(0.2),
            from_second: Vector::alternating(0.3),
        }
    }

    /// The contents of `weights/critic.bin`.
    pub fn into_bytes(mut self) -> Vec<u8> {
        weight_file::write(self.parameters())
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        let narrow = self.between.iter_mut().chain([&mut self.bias, &mut self.from_second]);
        let wide = self.rows.iter_mut().chain([&mut self.from_first]);
        narrow.flat_map(|units| &mut units.0).chain(wide.flat_map(|units| &mut units.0))
    }

    /// What to add to the lead, in turns.
    pub(crate) fn correction(&self, inputs: &Inputs) -> f32 {
        let Activations { first, second } = self.forward(inputs);
        first.dot(&self.from_first) + second.dot(&self.from_second)
    }

    fn forward(&self, inputs: &Inputs) -> Activations {
        let mut first = Vector::ZERO;
        inputs.iter().for_each(|(input, amount)| first.add_scaled(&self.rows[input], amount));
        let first = first.relu();
        let mut second = self.bias;
        self.between.iter().zip(&first.0).for_each(|(row, &unit)| second.add_scaled(row, unit));
        Activations { first, second: second.relu() }
    }

    /// Takes one step of gradient descent, which raises the correction for these inputs if `step` is positive.
    pub(crate) fn learn(&mut self, inputs: &Inputs, step: f32) {
        // Every example moves the weights that all inputs share, so they take smaller steps.
        let shared_step = step * 0.1;
        let Activations { first, second } = self.forward(inputs);
        let second_gradient = self.from_second.where_active(&second);
        let mut first_gradient = Vector(std::array::from_fn(|unit| self.between[unit].dot(&second_gradient)));
        first_gradient.add(&self.from_first);
        let first_gradient = first_gradient.where_active(&first);

        inputs.iter().for_each(|(input, amount)| self.rows[input].add_scaled(&first_gradient, step * amount));
        self.between
            .iter_mut()
            .zip(first.0)
            .for_each(|(row, unit)| row.add_scaled(&second_gradient, shared_step * unit));
        self.bias.add_scaled(&second_gradient, shared_step);
        self.from_first.add_scaled(&first, shared_step);
        self.from_second.add_scaled(&second, shared_step);
    }
}
