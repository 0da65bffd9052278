//! The search behind `strong`: the critic scores the choices, and the best are played out as far as the effort allows.

mod elimination;
mod forecast;
mod sampled_deal;

use pegs_engine::{Choice, Observation};
use rand::Rng;

pub(crate) use self::forecast::forecasts;
pub use self::forecast::{Forecast, Happening, LEAP};
use self::{
    elimination::{Contender, Elimination},
    sampled_deal::{SampledDeal, sample_deals},
};
use crate::{
    Effort,
    cards::RankTable,
    evaluation::{CardOdds, Critic},
    scorer::Scorer,
    shortlist::{Candidate, Cutoff},
};

/// The most choices that are played out.
const MAX_CONTENDERS: usize = 6;
/// A choice that scores this many turns below the best is not played out.
const MARGIN: f32 = 1.5;

/// By how much one choice is worse than another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Gap {
    /// The difference, in turns; negative if the choice is in fact better.
    pub turns: f32,
    /// Its standard error, from how much the sampled deals disagree.
    pub error: f32,
}

/// What a search found out about one choice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ScoredChoice<'c> {
    /// The choice.
    pub choice: &'c Choice,
    /// How far it is behind the search's best.
    pub behind: Gap,
}

/// The shortlisted choices, best first, as a search of this much effort finds them.
pub(crate) fn scores<'c>(
    observation: &Observation,
    choices: &'c [Choice],
    effort: Effort,
    rng: &mut impl Rng,
) -> Vec<ScoredChoice<'c>> {
    let position = &observation.position;
    let ranks = RankTable::new(position.board.rule_set());
    let (hand, unseen) = (ranks.count_cards(&position.hand), ranks.unseen(observation));
    let mut scorer = Scorer::new(Critic::bundled(), &ranks, CardOdds::new(&unseen, &ranks));
    let candidates = scorer.score(position, hand, choices, Cutoff::WIDE);
    let scores = candidates.iter().map(|candidate| candidate.score);
    let contenders = scores.clone().take(MAX_CONTENDERS).take_while(|&score| score >= candidates[0].score - MARGIN);

    let mut elimination = Elimination::new(scores, contenders.count());
    let mut deals = sample_deals(observation, hand, unseen, rng);
    while !elimination.is_decided()
        && scorer.work < effort.work
        && let Some(deal) = deals.next()
    {
        elimination.add_deal(|index| deal.play_out(&mut scorer, &candidates[index]));
    }
    let score = |(index, behind): (usize, Gap)| ScoredChoice { choice: candidates[index].choice, behind };
    elimination.ranking().into_iter().map(score).collect()
}

/// How far the second of two choices is behind the first. Both are played out until the effort is spent.
pub(crate) fn compare(observation: &Observation, pair: &[Choice; 2], effort: Effort, rng: &mut impl Rng) -> Gap {
    let mut contenders = [0, 1].map(|index| Contender::new(index, 0.0));
    let scores = with_pair(observation, pair, effort, rng, |deal, scorer, candidates| {
        for (contender, candidate) in contenders.iter_mut().zip(candidates) {
            contender.results.push(deal.play_out(scorer, candidate));
        }
    });
    let Some(scores) = scores else { return Gap::default() };
    contenders.iter_mut().zip(scores).for_each(|(contender, score)| contender.score = score);
    contenders[1].behind(&contenders[0])
}

/// Gives `play_out` one deal after another until the effort is spent. Returns the critic's scores for the two choices;
/// none if they come to the same.
fn with_pair(
    observation: &Observation,
    pair: &[Choice; 2],
    effort: Effort,
    rng: &mut impl Rng,
    mut play_out: impl FnMut(&SampledDeal, &mut Scorer, &[Candidate; 2]),
) -> Option<[f32; 2]> {
    let position = &observation.position;
    let ranks = RankTable::new(position.board.rule_set());
    let (hand, unseen) = (ranks.count_cards(&position.hand), ranks.unseen(observation));
    let mut scorer = Scorer::new(Critic::bundled(), &ranks, CardOdds::new(&unseen, &ranks));
    // The shortlist has only one of two ways to the same result.
    let mut candidates = <[_; 2]>::try_from(&scorer.score(position, hand, pair, Cutoff::PAIR)[..]).ok()?;
    candidates.sort_by_key(|candidate| *candidate.choice != pair[0]);

    let mut deals = sample_deals(observation, hand, unseen, rng);
    while scorer.work < effort.work
        && let Some(deal) = deals.next()
    {
        play_out(&deal, &mut scorer, &candidates);
    }
    Some(candidates.map(|candidate| candidate.score))
}
