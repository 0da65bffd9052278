//! The weights behind the chance of winning, and how they learn.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

use super::{
    Chances,
    inputs::{Colour, Race, SHARPNESS_INPUTS, STANDING_INPUTS},
};
use crate::evaluation::{vector::Vector, weight_file};

const UNITS: usize = 32;

/// The weights that [`train_chance`](crate::training::train_chance) learns.
#[derive(Debug, Clone, PartialEq)]
pub struct ChanceModel {
    linear: Vec<f32>,
    rows: Vec<Vector<UNITS>>,
    sharpness: [f32; SHARPNESS_INPUTS],
}

impl ChanceModel {
    pub(super) fn bundled() -> &'static Self {
        static BUNDLED: LazyLock<ChanceModel> = LazyLock::new(|| {
            let mut model = ChanceModel::blank();
            weight_file::read(model.parameters(), include_bytes!("../../../weights/chance.bin"));
            model
        });
        &BUNDLED
    }

    fn blank() -> Self {
        Self { linear: vec![0.0; STANDING_INPUTS], rows: vec![Vector::ZERO; STANDING_INPUTS], sharpness: [0.0; _] }
    }

    /// The contents of `weights/chance.bin`.
    pub fn into_bytes(mut self) -> Vec<u8> {
        weight_file::write(self.parameters())
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut f32> {
        self.linear.iter_mut().chain(self.rows.iter_mut().flat_map(|row| &mut row.0)).chain(&mut self.sharpness)
    }

    pub(crate) fn chances(&self, race: &Race) -> Chances {
        softmax(&self.logits(race, self.sharpness(race)))
    }

    fn sharpness(&self, race: &Race) -> f32 {
        let correction: f32 = race.sharpness.iter().map(|(input, amount)| self.sharpness[input] * amount).sum();
        (race.base_sharpness + correction).exp()
    }

    fn logits(&self, race: &Race, sharpness: f32) -> Chances {
        let mut logits: Chances = (0..race.teams).map(|_| 0.0).collect();
        race.colours.iter().for_each(|colour| logits[colour.team] += sharpness * self.standing(colour));
        logits
    }

    fn standing(&self, colour: &Colour) -> f32 {
        let linear: f32 = colour.inputs.iter().map(|(input, amount)| self.linear[input] * amount).sum();
        colour.base_value + linear + self.hidden(colour).relu().dot(&output_layer())
    }

    fn hidden(&self, colour: &Colour) -> Vector<UNITS> {
        let mut hidden = Vector::ZERO;
        colour.inputs.iter().for_each(|(input, amount)| hidden.add_scaled(&self.rows[input], amount));
        hidden
    }
}

/// A model in training.
pub(crate) struct ChanceLearner {
    pub(crate) model: ChanceModel,
    /// For each input, the sum of its squared amounts so far. A common input takes smaller steps than a rare one.
    seen: Vec<f64>,
}

impl ChanceLearner {
    pub(crate) fn new(rng: &mut impl Rng) -> Self {
        let mut model = ChanceModel::blank();
        model.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.1..0.1));
        Self { model, seen: vec![0.0; STANDING_INPUTS] }
    }

    /// Moves the chances for a race towards `target`.
    pub(crate) fn learn(&mut self, race: &Race, target: &Chances, rate: f32) {
        // A standing is in turns and the sharpness is a logarithm, which a much smaller step changes as much.
        const SHARPNESS_RATE: f32 = 0.0005;
        // An input's steps begin to shrink once it has been seen about this often.
        const COMMON: f64 = 10_000.0;
        let model = &mut self.model;
        let sharpness = model.sharpness(race);
        let logits = model.logits(race, sharpness);
        let errors: Chances = target.iter().zip(softmax(&logits)).map(|(target, chance)| target - chance).collect();
        for colour in &race.colours {
            let gradient = output_layer().where_active(&model.hidden(colour));
            for (input, amount) in colour.inputs.iter() {
                self.seen[input] += f64::from(amount * amount);
                let step = rate * errors[colour.team] * sharpness * amount;
                let step = step / (1.0 + self.seen[input] / COMMON).sqrt() as f32;
                model.linear[input] += step;
                model.rows[input].add_scaled(&gradient, step);
            }
        }
        let sharper: f32 = errors.iter().zip(logits).map(|(error, logit)| error * logit).sum();
        for (input, amount) in race.sharpness.iter() {
            model.sharpness[input] += SHARPNESS_RATE * rate * sharper * amount;
        }
    }
}

/// It is not learned: the rows can give each unit any size.
fn output_layer() -> Vector<UNITS> {
    Vector::alternating(0.35)
}

fn softmax(logits: &Chances) -> Chances {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let odds: Chances = logits.iter().map(|logit| (logit - highest).exp()).collect();
    let sum: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / sum).collect()
}
