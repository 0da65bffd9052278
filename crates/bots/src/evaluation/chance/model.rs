//! The weights behind the chance of winning, and how they learn.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

use super::{
    Chances,
    inputs::{Race, Runner, SHARPNESS_INPUTS, STANDING_INPUTS},
};
use crate::evaluation::{vector::Vector, weight_file};

const UNITS: usize = 16;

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

    /// The weights that training starts from.
    pub(crate) fn untrained(rng: &mut impl Rng) -> Self {
        let mut model = Self::blank();
        model.rows.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = rng.random_range(-0.05..0.05));
        model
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
        softmax(&self.logits(race))
    }

    fn logits(&self, race: &Race) -> Chances {
        let correction: f32 = race.sharpness.iter().map(|(input, amount)| self.sharpness[input] * amount).sum();
        let sharpness = (race.base_sharpness + correction).exp();
        race.teams.iter().map(|team| sharpness * self.standing(team)).collect()
    }

    fn standing(&self, team: &Runner) -> f32 {
        let linear: f32 = team.inputs.iter().map(|(input, amount)| self.linear[input] * amount).sum();
        team.base_value + linear + self.hidden(team).relu().dot(&output_layer())
    }

    fn hidden(&self, team: &Runner) -> Vector<UNITS> {
        let mut hidden = Vector::ZERO;
        team.inputs.iter().for_each(|(input, amount)| hidden.add_scaled(&self.rows[input], amount));
        hidden
    }

    /// Moves the chances for a race towards `target`, and returns what they were.
    pub(crate) fn learn(&mut self, race: &Race, target: &Chances, rate: f32) -> Chances {
        // A standing is in turns and the sharpness is a logarithm, which a much smaller step changes as much.
        const SHARPNESS_RATE: f32 = 0.03;
        let logits = self.logits(race);
        let chances = softmax(&logits);
        let mut sharper = 0.0;
        for (index, team) in race.teams.iter().enumerate() {
            let step = rate * (target[index] - chances[index]);
            sharper += step * logits[index];
            let gradient = output_layer().where_active(&self.hidden(team));
            for (input, amount) in team.inputs.iter() {
                self.linear[input] += step * amount;
                self.rows[input].add_scaled(&gradient, step * amount);
            }
        }
        race.sharpness.iter().for_each(|(input, amount)| self.sharpness[input] += SHARPNESS_RATE * sharper * amount);
        chances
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
