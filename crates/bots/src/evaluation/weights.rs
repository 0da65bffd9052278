//! The evaluation's weights: how they give a value, and how they are trained.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use pegs_engine::TableSize;
use rand::{Rng, RngExt};

use super::{
    base_values::BaseValues,
    distances::Distances,
    hit_map::HitFeatures,
    inputs::{INPUTS, MAX_ACTIVE, size_index},
    vector::Vector,
    weight_file,
};

/// A number for each of the network's hidden units.
pub(super) type HiddenUnits = Vector<48>;

/// A training example: everything that one value was computed from.
#[derive(Debug)]
pub(crate) struct Example {
    pub(super) size: TableSize,
    pub(super) pegs: Distances,
    pub(super) inputs: ArrayVec<(usize, f32), MAX_ACTIVE>,
    pub(super) hit_features: HitFeatures,
}

/// The evaluation's weights, as [`train_evaluation`](crate::training::train_evaluation) learns them.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights {
    base_values: [BaseValues; TableSize::ALL.len()],
    hit_weights: HitFeatures,
    output: HiddenUnits,
    rows: Vec<HiddenUnits>,
}

impl Weights {
    /// The weights that the bots play with.
    pub(crate) fn bundled() -> &'static Self {
        static BUNDLED: LazyLock<Weights> = LazyLock::new(|| {
            let mut weights = Weights::blank();
            weight_file::read(weights.parameters(), include_bytes!("../../weights/evaluation.bin"));
            weights
        });
        &BUNDLED
    }

    /// The weights that training starts from.
    pub(crate) fn untrained(rng: &mut impl Rng) -> Self {
        let mut weights = Self::blank();
        weights.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.05..0.05));
        weights.output = Vector::alternating(0.3);
        weights
    }

    fn blank() -> Self {
        let base_values = TableSize::ALL.map(|_| BaseValues::untrained());
        Self {
            base_values,
            hit_weights: HitFeatures::default(),
            output: Vector::ZERO,
            rows: vec![Vector::ZERO; INPUTS],
        }
    }

    /// The contents of `weights/evaluation.bin`.
    pub fn into_bytes(mut self) -> Vec<u8> {
        weight_file::write(self.parameters())
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        let base_values = self.base_values.iter_mut().flat_map(BaseValues::parameters);
        base_values
            .chain(&mut self.hit_weights)
            .chain(&mut self.output.0)
            .chain(self.rows.iter_mut().flat_map(|row| &mut row.0))
    }

    pub(super) const fn base_values(&self, size: TableSize) -> &BaseValues {
        &self.base_values[size_index(size)]
    }

    pub(super) fn row(&self, input: usize) -> &HiddenUnits {
        &self.rows[input]
    }

    /// A colour's value without the network.
    #[inline]
    pub(super) fn linear_value(&self, size: TableSize, pegs: Distances, hit_features: HitFeatures) -> f32 {
        let hits: f32 = hit_features.iter().zip(self.hit_weights).map(|(feature, weight)| feature * weight).sum();
        self.base_values(size).value(pegs) + hits
    }

    /// What one of the hit features adds to that.
    pub(super) fn hit_value(&self, hit_features: HitFeatures, feature: usize) -> f32 {
        hit_features[feature] * self.hit_weights[feature]
    }

    /// What the network adds, given the sum of its inputs' rows.
    #[inline]
    pub(super) fn network_value(&self, hidden: &HiddenUnits) -> f32 {
        hidden.relu().dot(&self.output)
    }

    /// Takes one step of gradient descent, to bring the example's value nearer to `target`.
    pub(crate) fn learn(&mut self, example: &Example, target: f32, rate: f32) {
        // Every example moves the weights that all inputs share, so they take smaller steps.
        const SHARED_RATE: f32 = 0.02;
        let &Example { size, pegs, hit_features, .. } = example;
        let mut hidden = Vector::ZERO;
        example.inputs.iter().for_each(|&(input, amount)| hidden.add_scaled(&self.rows[input], amount));
        let step = rate * (target - self.linear_value(size, pegs, hit_features) - self.network_value(&hidden));

        let gradient = self.output.where_active(&hidden);
        example.inputs.iter().for_each(|&(input, amount)| self.rows[input].add_scaled(&gradient, step * amount));
        self.output.add_scaled(&hidden.relu(), step * SHARED_RATE);
        self.hit_weights
            .iter_mut()
            .zip(hit_features)
            .for_each(|(weight, feature)| *weight += step * SHARED_RATE * feature);
        self.base_values[size_index(size)].learn(pegs, target, rate / 2.0);
    }
}
