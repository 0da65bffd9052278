//! One turn: what its action cost. Nothing here can name a hidden card.

use pegs_bots::{
    Effort,
    judging::{self, Gap},
};
use pegs_engine::{Choice, Observation};
use pegs_protocol::{Explanation, Fact, Verdict};

use crate::{
    after::After,
    difference::{explain, is_clear},
    explanation::explanation,
};

/// What one action was worth.
#[derive(Debug, Clone, PartialEq)]
pub struct Judgement {
    /// What to call it.
    pub verdict: Verdict,
    /// What it was compared with: the best choice, or the next best if it was the best itself.
    pub other: Option<Choice>,
    /// How many turns the worse of the two is behind; 0 or more.
    pub gap: f32,
    /// Why the better of the two is better.
    pub reason: Explanation,
}

impl Judgement {
    /// How many turns the action lost.
    pub fn loss(&self) -> f32 {
        if matches!(self.verdict, Verdict::Close | Verdict::Mistake) { self.gap } else { 0.0 }
    }

    const fn alone(verdict: Verdict, reason: Explanation) -> Self {
        Self { verdict, other: None, gap: 0.0, reason }
    }
}

/// Judges a legal choice. A search finds the best; if that is another, the two are compared on fresh deals. Each of
/// these steps may spend `effort`, and so may the reason.
pub fn judge(observation: &Observation, played: &Choice, effort: Effort, seed: u64) -> Judgement {
    judge_with_fact(observation, played, effort, seed).0
}

/// With the fact behind its reason, if one of the two choices is clearly better.
pub(crate) fn judge_with_fact(
    observation: &Observation,
    played: &Choice,
    effort: Effort,
    seed: u64,
) -> (Judgement, Option<Fact>) {
    let position = &observation.position;
    let choices = judging::choices(position);
    let result = After::new(position, played);
    if choices.iter().all(|choice| After::new(position, choice).is_same_as(&result)) {
        return (Judgement::alone(Verdict::Forced, Explanation::Forced), None);
    }
    if result.wins().is_some() {
        return (Judgement::alone(Verdict::Best, Explanation::Wins), None);
    }
    let scores = judging::scores(observation, &choices, effort, seed);
    let is_another = |score: &&judging::Score| !After::new(position, score.choice).is_same_as(&result);
    match (scores.first().filter(is_another), scores.iter().find(is_another)) {
        (Some(best), _) => judge_against(observation, [played, best.choice], effort, seed),
        (None, Some(next)) => {
            let ahead = Gap { turns: next.behind.turns.max(0.0), ..next.behind };
            judge_by_gap(observation, [played, next.choice], ahead, effort, seed)
        }
        (None, None) => (Judgement::alone(Verdict::Best, Explanation::Close), None),
    }
}

/// Compares the choice that was played with another, on fresh deals.
pub(crate) fn judge_against(
    observation: &Observation,
    [played, other]: [&Choice; 2],
    effort: Effort,
    seed: u64,
) -> (Judgement, Option<Fact>) {
    let behind = judging::compare(observation, [other, played], effort, seed);
    judge_by_gap(observation, [played, other], Gap { turns: -behind.turns, ..behind }, effort, seed)
}

fn judge_by_gap(
    observation: &Observation,
    [played, other]: [&Choice; 2],
    ahead: Gap,
    effort: Effort,
    seed: u64,
) -> (Judgement, Option<Fact>) {
    let gap = Gap { turns: ahead.turns.abs(), ..ahead };
    let (verdict, pair) = match ahead.turns {
        0.0.. => (Verdict::Best, [played, other]),
        _ if is_clear(gap) => (Verdict::Mistake, [other, played]),
        _ => (Verdict::Close, [other, played]),
    };
    let why = is_clear(gap).then(|| explain(observation, pair, gap.turns, effort, seed));
    let reason = explanation(why, observation.position.seat);
    (Judgement { verdict, other: Some(other.clone()), gap: gap.turns, reason }, why)
}
