//! One turn: what its action cost, or what to hint. Nothing here can name a hidden card.

use pegs_bots::{
    Effort,
    judging::{self, Gap},
    wins,
};
use pegs_engine::{Action, Choice, Observation};
use pegs_protocol::{Explanation, Verdict};

use crate::{
    explanation::{CLEAR_ERRORS, CLEAR_TURNS, explain},
    facts::After,
};

/// A hint looks for a reason against this many other choices, which share its effort.
const HINT_TRIES: usize = 4;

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
    let position = &observation.position;
    let choices = position.legal_actions();
    let result = After::new(position, played);
    if choices.iter().all(|choice| After::new(position, choice).is_same_as(&result)) {
        return Judgement::alone(Verdict::Forced, Explanation::Forced);
    }
    if wins(position, played) {
        return Judgement::alone(Verdict::Best, Explanation::Wins);
    }
    let scores = judging::scores(observation, &choices, effort, seed);
    let is_another = |score: &&judging::Score| !After::new(position, score.choice).is_same_as(&result);
    let (other, ahead) = match (scores.first().filter(is_another), scores.iter().find(is_another)) {
        (Some(best), _) => {
            let behind = judging::compare(observation, [best.choice, played], effort, seed);
            (best.choice, Gap { turns: -behind.turns, ..behind })
        }
        (None, Some(next)) => (next.choice, Gap { turns: next.behind.turns.max(0.0), ..next.behind }),
        (None, None) => return Judgement::alone(Verdict::Best, Explanation::Close),
    };
    let gap = Gap { turns: ahead.turns.abs(), ..ahead };
    let (verdict, pair) = match ahead.turns {
        0.0.. => (Verdict::Best, [played, other]),
        _ if is_clear(gap) => (Verdict::Mistake, [other, played]),
        _ => (Verdict::Close, [other, played]),
    };
    let reason = if is_clear(gap) { explain(observation, pair, gap.turns, effort, seed) } else { Explanation::Close };
    Judgement { verdict, other: Some(other.clone()), gap: gap.turns, reason }
}

/// What `strong` would play, and why; none if no action is legal. The reason sets it against the nearest choice that
/// is clearly worse.
pub fn hint(observation: &Observation, effort: Effort, seed: u64) -> Option<(Action, Explanation)> {
    let position = &observation.position;
    let choices = position.legal_actions();
    let scores = judging::scores(observation, &choices, effort, seed);
    let best = scores.first()?.choice;
    let result = After::new(position, best);
    let others = || choices.iter().filter(|choice| !After::new(position, choice).is_same_as(&result));
    let reason = if wins(position, best) {
        Explanation::Wins
    } else if others().next().is_none() {
        Explanation::Forced
    } else {
        let shortlisted = scores[1..].iter().map(|score| (score.choice, score.behind));
        // If all the rest are too far behind to be shortlisted, the critic's word on them is enough.
        let quickly = |other| (other, judging::compare(observation, [best, other], Effort::NONE, seed));
        let rest = others().filter(|_| scores.len() == 1).map(quickly);
        let clearly_worse = shortlisted.chain(rest).filter(|&(_, gap)| is_clear(gap));
        hint_reason(observation, best, clearly_worse.collect(), effort.shared_by(HINT_TRIES), seed)
    };
    Some((best.action(), reason))
}

/// The reason against the nearest of the `worse` choices that has one.
fn hint_reason(
    observation: &Observation,
    best: &Choice,
    mut worse: Vec<(&Choice, Gap)>,
    effort: Effort,
    seed: u64,
) -> Explanation {
    worse.sort_by(|this, that| this.1.turns.total_cmp(&that.1.turns));
    let mut reasons =
        worse.iter().take(HINT_TRIES).map(|&(other, gap)| explain(observation, [best, other], gap.turns, effort, seed));
    let fallback = if worse.is_empty() { Explanation::Close } else { Explanation::Unclear };
    reasons.find(|&reason| reason != Explanation::Unclear).unwrap_or(fallback)
}

fn is_clear(gap: Gap) -> bool {
    gap.turns >= CLEAR_TURNS.max(CLEAR_ERRORS * gap.error)
}
