//! What to play, what that does, and why. Nothing here can name a hidden card.

use pegs_bots::{
    Effort,
    judging::{self, Gap, LEAP},
};
use pegs_engine::{Action, Choice, Observation, Position};
use pegs_protocol::{Advice, Explanation, Fact};

use crate::{
    after::After,
    difference::{explain, is_clear},
    explanation::explanation,
};

/// A hint looks for a reason against this many other choices, which share its effort.
const TRIES: usize = 4;

/// A suggested action.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// What `strong` would play.
    pub action: Action,
    /// What to say about it.
    pub advice: Advice,
    /// Why it is better than another action, without naming a peg.
    pub reason: Explanation,
}

/// The action and the reason of [`advise`].
pub fn hint(observation: &Observation, effort: Effort, seed: u64) -> Option<(Action, Explanation)> {
    advise(observation, effort, seed).map(|hint| (hint.action, hint.reason))
}

/// What `strong` would play, and why; none if no action is legal. The reason sets it against the nearest choice that
/// is clearly worse.
pub fn advise(observation: &Observation, effort: Effort, seed: u64) -> Option<Hint> {
    let position = &observation.position;
    let choices = judging::choices(position);
    let scores = judging::scores(observation, &choices, effort, seed);
    let best = scores.first()?.choice;
    let result = After::new(position, best);
    let others = || choices.iter().filter(|choice| !After::new(position, choice).is_same_as(&result));
    let (why, reason) = if result.wins().is_some() {
        (Some(Fact::Wins), Explanation::Wins)
    } else if others().next().is_none() {
        ((choices.len() == 1).then_some(Fact::OnlyMove), Explanation::Forced)
    } else {
        let shortlisted = scores[1..].iter().map(|score| (score.choice, score.behind));
        // If all the rest are too far behind to be shortlisted, the critic's word on them is enough.
        let quickly = |other| (other, judging::compare(observation, [best, other], Effort::NONE, seed));
        let rest = others().filter(|_| scores.len() == 1).map(quickly);
        let clearly_worse = shortlisted.chain(rest).filter(|&(_, gap)| is_clear(gap));
        let why = reason_against(observation, best, clearly_worse.collect(), effort.shared_by(TRIES), seed);
        (why, explanation(why, position.seat))
    };
    Some(Hint { action: best.action(), advice: advice(&result, why), reason })
}

/// What an action does, found without a search; none if it is not one of the position's legal actions.
pub fn describe(position: &Position, action: &Action) -> Option<Advice> {
    let choice = position.choice(action).ok()?;
    Some(advice_from_board(&After::new(position, &choice), None))
}

/// The reason against the nearest of the `worse` choices that has one; none if no choice is worse.
fn reason_against(
    observation: &Observation,
    best: &Choice,
    mut worse: Vec<(&Choice, Gap)>,
    effort: Effort,
    seed: u64,
) -> Option<Fact> {
    worse.sort_by(|this, that| this.1.turns.total_cmp(&that.1.turns));
    let mut reasons =
        worse.iter().take(TRIES).map(|&(other, gap)| explain(observation, [best, other], gap.turns, effort, seed));
    reasons.find(|&reason| reason != Fact::Unclear).or((!worse.is_empty()).then_some(Fact::Unclear))
}

/// What to say of a move that a search chose, given why it is better than another.
pub(crate) fn advice(after: &After, why: Option<Fact>) -> Advice {
    let Advice { does, why, .. } = advice_from_board(after, why);
    // A hint that passes home looks like a fault, unless it says why.
    Advice::new(does, why.or(matches!(does, Fact::PassesHome { .. }).then_some(Fact::NothingBetter)))
}

/// What to say of a move that is shown alone, with no claim that a search chose it.
fn advice_from_board(after: &After, why: Option<Fact>) -> Advice {
    use Fact::*;
    let (does, why) = match why {
        // These mean nothing without the other move.
        None | Some(Unclear | GainsMore { .. } | CostsMore { .. }) => (main_effect(after), None),
        Some(
            OnlyMove
            | AvoidsHit { .. }
            | AvoidsPassing { .. }
            | DeniesShortcut { .. }
            | PreparesHit { .. }
            | PreparesHelp { .. }
            | PreparesShortcut { .. }
            | PreparesHome { .. },
        ) => (main_effect(after), why),
        Some(Wins) => (Wins, None),
        // Alone, this would be taken to be about the peg that moves.
        Some(LinesUp { peg, .. } | ReadyToBackUp { peg, .. } | WaitsToBackUp { peg, .. }) if !after.moves(peg) => {
            (main_effect(after), why)
        }
        Some(fact) if fact.is_fault() || after.play().is_none() => (main_effect(after), why),
        Some(merit) => match striking(after).filter(|&effect| effect != merit) {
            Some(effect) => (effect, why),
            None => (merit, None),
        },
    };
    let why = why.or_else(|| (matches!(does, PassesHome { .. }) && all_pass_home(after.before)).then_some(AllPassHome));
    // The page warns of passing home. Any other large loss must be told here, before what makes up for it.
    match after.sets_back(LEAP).filter(|&loss| loss != does && after.passes_home().is_none()) {
        Some(loss) => Advice::new(loss, Some(does)),
        None => Advice::new(does, why),
    }
}

fn all_pass_home(position: &Position) -> bool {
    position.legal_actions().iter().all(|choice| After::new(position, choice).passes_home().is_some())
}

/// What a move does to a peg that it lands on. Everyone sees that, so it is told whatever the reason for the move.
fn striking(after: &After) -> Option<Fact> {
    after.hits().or_else(|| after.helps())
}

/// The most that can be said of a move by itself.
fn main_effect(after: &After) -> Fact {
    if after.play().is_none() {
        return Fact::Discards { card: after.card() };
    }
    let of_a_moved_peg = |fact: &Fact| match *fact {
        Fact::LinesUp { peg, .. } | Fact::ReadyToBackUp { peg, .. } => after.moves(peg),
        _ => false,
    };
    (after.wins())
        .or_else(|| after.enters_home())
        .or_else(|| striking(after))
        .or_else(|| after.shortcut())
        .or_else(|| after.sets_opponent_back(LEAP))
        .or_else(|| after.passes_home())
        .or_else(|| after.sets_back(LEAP))
        .or_else(|| after.comes_out())
        .or_else(|| after.makes_room())
        .or_else(|| after.lines_up().filter(of_a_moved_peg))
        .or_else(|| after.is_ready_to_back_up().filter(of_a_moved_peg))
        .or_else(|| after.escapes())
        .or_else(|| after.advances())
        .or_else(|| after.sets_back(1))
        .unwrap_or(Fact::MovesNothing)
}
