//! A second, slower network, which only `strong` uses.
//!
//! The evaluation rates one colour at a time. The critic sees the whole board as one seat does, and says by how many
//! turns that seat's team leads beyond what the base values and the hands add up to. It learns from the differences
//! between choices, so only differences between its answers mean anything.

mod board_summary;
mod hit_inputs;
mod nearby_pegs;
mod network;

pub(crate) use board_summary::BoardSummary;
pub use network::Critic;

/// The active inputs: each is the index of a row of weights, with an amount.
#[derive(Debug, Clone, Default)]
pub(crate) struct Inputs(Vec<(u16, f32)>);

impl Inputs {
    pub(super) fn add(&mut self, input: usize, amount: f32) {
        self.0.push((input as u16, amount));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        self.0.iter().map(|&(input, amount)| (input.into(), amount))
    }
}
