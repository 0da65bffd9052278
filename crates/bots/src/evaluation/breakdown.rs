//! Where the evaluation sees the difference between two choices.

use pegs_engine::Choice;

use super::{
    Evaluator,
    hit_map::{HIT_BY_OPPONENT, HITS_OPPONENT},
};

/// By how many turns one choice is rated above another, part by part. The parts add up to the whole difference.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Breakdown {
    /// Where the mover's pegs stand.
    pub pegs: f32,
    /// The risk that an opponent hits them.
    pub safety: f32,
    /// The opponents that they could hit next.
    pub threats: f32,
    /// The cards kept.
    pub cards: f32,
    /// What happens to the other colours.
    pub others: f32,
}

impl Evaluator<'_> {
    pub(crate) fn breakdown(&self, better: &Choice, worse: &Choice) -> Breakdown {
        let kept = |choice: &Choice| self.kept_hand(self.ranks.kind(choice.card()));
        let (high, low) = (self.rate(better, &kept(better)), self.rate(worse, &kept(worse)));
        let low_with_better_cards = self.rate(worse, &kept(better));
        let hit_value = |choice, feature| self.weights.hit_value(self.hit_features(self.after(choice).0), feature);
        let [safety, threats] =
            [HIT_BY_OPPONENT, HITS_OPPONENT].map(|feature| hit_value(better, feature) - hit_value(worse, feature));
        Breakdown {
            pegs: high.value - low_with_better_cards.value - safety - threats,
            safety,
            threats,
            cards: low_with_better_cards.value - low.value,
            others: high.side_effect - low.side_effect,
        }
    }
}
