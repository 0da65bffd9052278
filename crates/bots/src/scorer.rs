//! Scores choices without searching: the evaluation makes a shortlist, and the critic orders it.

use pegs_engine::{Board, Choice, Position, Seat};

use crate::{
    cards::{CardCounts, RankTable},
    choices::cards_with_many_splits,
    evaluation::{BoardSummary, CardOdds, Critic, Evaluator, Inputs, Weights},
    shortlist::{Cutoff, Shortlist, shortlist},
};

/// Setting a turn up takes about as long as rating this many choices.
const WORK_PER_TURN: usize = 15;
/// Picking out the promising splits of one card takes about as long as rating this many choices.
const WORK_PER_THINNING: usize = 200;
/// One estimate by the critic takes about as long as rating this many choices.
const WORK_PER_ESTIMATE: usize = 12;

/// By how many turns a team leads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LeadEstimate {
    pub(crate) lead: f32,
    /// What the critic adds; none once the game has been won.
    pub(crate) correction: Option<f32>,
}

impl LeadEstimate {
    pub(crate) fn total(self) -> f32 {
        self.lead + self.correction.unwrap_or(0.0)
    }
}

/// Scores choices and estimates leads, and counts the work that this takes.
pub(crate) struct Scorer<'a> {
    critic: &'a Critic,
    pub(crate) ranks: &'a RankTable,
    card_odds: CardOdds,
    /// The critic's inputs for the latest estimate. Training reads them.
    pub(crate) inputs: Inputs,
    /// The work done so far, as an [`Effort`](crate::Effort) counts it.
    pub(crate) work: usize,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(critic: &'a Critic, ranks: &'a RankTable, card_odds: CardOdds) -> Self {
        Self { critic, ranks, card_odds, inputs: Inputs::default(), work: 0 }
    }

    /// The shortlist of a position's choices, with the highest score first.
    pub(crate) fn score<'c>(
        &mut self,
        position: &Position,
        hand: CardCounts,
        choices: &'c [Choice],
        limits: Cutoff,
    ) -> Shortlist<'c> {
        self.work += WORK_PER_TURN + WORK_PER_THINNING * cards_with_many_splits(position) + choices.len();
        let evaluator = Evaluator::new(Weights::bundled(), self.ranks, &self.card_odds, position, hand);
        let mut candidates = shortlist(&evaluator, choices, limits);
        if candidates.len() > 1 {
            for candidate in &mut candidates {
                let (mut board, mut kept) = (position.board, hand);
                if let Choice::Play(_, play) = candidate.choice {
                    board.apply(play);
                }
                kept.remove(self.ranks.kind(candidate.choice.card()));
                let estimate = self.estimate_lead(&board, position.seat, candidate.colour, &kept);
                candidate.score = estimate.total() + candidate.rating.hand;
            }
            candidates.sort_by(|this, that| that.score.total_cmp(&this.score));
        }
        candidates
    }

    /// The lead of a seat's team, not counting hands, after its turn with the colour `moved`.
    pub(crate) fn estimate_lead(&mut self, board: &Board, seat: Seat, moved: Seat, kept: &CardCounts) -> LeadEstimate {
        self.work += WORK_PER_ESTIMATE;
        let summary = BoardSummary::new(Weights::bundled(), board, seat, moved);
        let correction = (!summary.is_over).then(|| {
            summary.encode(self.ranks, &self.card_odds, kept, &mut self.inputs);
            self.critic.correction(&self.inputs)
        });
        LeadEstimate { lead: summary.lead, correction }
    }
}
