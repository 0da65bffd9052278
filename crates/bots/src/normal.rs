//! How `normal` chooses: by the evaluation alone.

use pegs_engine::{Choice, Observation};

use crate::{
    cards::RankTable,
    evaluation::{CardOdds, Evaluator, Weights},
    shortlist::{Cutoff, shortlist},
};

/// The choice that the evaluation rates highest.
pub(crate) fn choose<'c>(observation: &Observation, choices: &'c [Choice]) -> Option<&'c Choice> {
    let position = &observation.position;
    let ranks = RankTable::new(position.board.rule_set());
    let card_odds = CardOdds::new(&ranks.unseen(observation), &ranks);
    let evaluator = Evaluator::new(Weights::bundled(), &ranks, &card_odds, position, ranks.count_cards(&position.hand));
    shortlist(&evaluator, choices, Cutoff::ONE).first().map(|best| best.choice)
}
