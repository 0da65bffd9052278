//! How `strong` chooses: the critic scores the choices, and the best are played out as far as the effort allows.

mod elimination;
mod sampled_deal;

use pegs_engine::{Choice, Observation};
use rand::Rng;

use self::{elimination::Elimination, sampled_deal::sample_deals};
use crate::{
    Effort,
    cards::RankTable,
    evaluation::{CardOdds, Critic},
    scorer::Scorer,
    shortlist::Limits,
};

/// The most choices that are played out.
const MAX_CONTENDERS: usize = 6;
/// A choice that scores this many turns below the best is not played out.
const MARGIN: f32 = 1.5;

/// The best choice that a search of this much effort finds.
pub(crate) fn choose<'c>(
    observation: &Observation,
    choices: &'c [Choice],
    effort: Effort,
    rng: &mut impl Rng,
) -> Option<&'c Choice> {
    let position = &observation.position;
    let ranks = RankTable::new(position.board.rules());
    let (hand, unseen) = (ranks.count_cards(&position.hand), ranks.unseen(observation));
    let mut scorer = Scorer::new(Critic::bundled(), &ranks, CardOdds::new(&unseen, position.board.rules()));
    let candidates = scorer.score(position, hand, choices, Limits::WIDE);
    let floor = candidates.first()?.score - MARGIN;
    let scores = candidates.iter().map(|candidate| candidate.score);

    let mut elimination = Elimination::new(scores.take(MAX_CONTENDERS).take_while(|&score| score >= floor));
    let mut deals = sample_deals(observation, hand, unseen, rng);
    while !elimination.is_decided()
        && scorer.work < effort.work
        && let Some(deal) = deals.next()
    {
        elimination.add_deal(|index| deal.play_out(&mut scorer, &candidates[index]));
    }
    elimination.leader().map(|index| candidates[index].choice)
}
