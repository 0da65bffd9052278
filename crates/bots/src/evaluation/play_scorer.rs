//! What a play gains by the base values alone. It is rough, and far quicker than a rating.

use pegs_engine::{Board, MAX_SEATS, Play, Seat};

use super::{Weights, base_values::BaseValues, distances::Distances, progress_weight};

pub(crate) struct PlayScorer<'a> {
    board: &'a Board,
    base_values: &'a BaseValues,
    /// For each colour: its pegs, their value, and how much that is worth to the seat on turn.
    colours: [(Distances, f32, f32); MAX_SEATS],
}

impl<'a> PlayScorer<'a> {
    pub(crate) fn new(board: &'a Board, seat: Seat) -> Self {
        let (base_values, mut colours) = (Weights::bundled().base_values(board.size()), [Default::default(); _]);
        for colour in board.size().seats() {
            let pegs = Distances::of(board, colour);
            colours[colour.index()] = (pegs, base_values.value(pegs), progress_weight(board, seat, colour));
        }
        Self { board, base_values, colours }
    }

    /// The turns that a play gains the seat's team, if each peg that it displaces were the only one.
    pub(crate) fn gain(&self, play: &Play) -> f32 {
        let gain = |&step: &pegs_engine::Step| {
            let (mut pegs, before, weight) = self.colours[step.peg.seat().index()];
            pegs.apply(self.board, step);
            weight * (self.base_values.value(pegs) - before)
        };
        play.steps.iter().chain(&play.hits).map(gain).sum()
    }
}
