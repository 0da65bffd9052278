//! The learned evaluation: what a choice is worth, in turns.
//!
//! A colour's *value* is what the rest of its way home will bring its team: minus one for each turn spent on it,
//! plus what those turns cost opponents and save teammates. It is the sum of three parts: a *base value* that depends
//! only on the pegs, a term for the hits that could come next round, and a small network that also sees the hand.
//! The [`Critic`] corrects it for `strong`.

mod base_values;
mod breakdown;
mod card_odds;
mod chance;
mod critic;
mod distances;
mod hit_map;
mod inputs;
mod play_scorer;
mod vector;
mod weight_file;
mod weights;

use arrayvec::ArrayVec;
pub use breakdown::Breakdown;
pub(crate) use card_odds::CardOdds;
pub(crate) use chance::{ChanceLearner, Race, RaceEncoder};
pub use chance::{ChanceModel, Chances, chances};
pub use critic::Critic;
pub(crate) use critic::{BoardSummary, Inputs};
pub(crate) use distances::IN_SPOT;
use pegs_engine::{Board, Choice, MAX_SEATS, Position, Rank, Seat};
pub(crate) use play_scorer::PlayScorer;
pub(crate) use weights::Example;
pub use weights::Weights;

use self::{
    distances::Distances,
    hit_map::{HitFeatures, HitMap},
    inputs::Reach,
    weights::HiddenUnits,
};
use crate::cards::{CardCounts, RankTable};

/// What a choice leads to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rating {
    /// The value of the mover's colour afterwards.
    pub(crate) value: f32,
    /// The part of that value which comes from the cards kept.
    pub(crate) hand: f32,
    /// What the choice does to the other colours, for the mover's team.
    pub(crate) side_effect: f32,
}

impl Rating {
    pub(crate) fn total(self) -> f32 {
        self.value + self.side_effect
    }
}

/// Rates the choices of one turn. What they have in common is worked out once.
pub(crate) struct Evaluator<'a> {
    weights: &'a Weights,
    ranks: &'a RankTable,
    board: &'a Board,
    colour: Seat,
    pegs: [Distances; MAX_SEATS],
    hand: CardCounts,
    context: inputs::FixedInputs,
    /// The network's hidden units, given the context and the whole hand.
    hidden: HiddenUnits,
    hit_map: HitMap,
}

/// The hand that is left once a card of this kind has gone.
struct KeptHand {
    spent: Rank,
    hidden: HiddenUnits,
    reach: Reach,
}

impl<'a> Evaluator<'a> {
    /// An evaluator for the seat on turn, which holds `hand`.
    pub(crate) fn new(
        weights: &'a Weights,
        ranks: &'a RankTable,
        card_odds: &CardOdds,
        position: &'a Position,
        hand: CardCounts,
    ) -> Self {
        let board = &position.board;
        let colour = colour_moved_by(board, position.seat);
        let mut pegs = [Distances::default(); MAX_SEATS];
        for seat in board.size().seats() {
            pegs[seat.index()] = Distances::of(board, seat);
        }
        let hit_map = HitMap::new(weights.base_values(board.size()), ranks, card_odds, board, colour, &hand);
        let context = inputs::context(board, colour, card_odds, &hit_map);
        let mut hidden = HiddenUnits::ZERO;
        context.iter().for_each(|&(input, amount)| hidden.add_scaled(weights.row(input), amount));
        inputs::hand(ranks, &hand, |input| hidden.add(weights.row(input)));
        Self { weights, ranks, board, colour, pegs, hand, context, hidden, hit_map }
    }

    /// The colour whose value is rated: the first that the seat may move.
    pub(crate) const fn colour(&self) -> Seat {
        self.colour
    }

    /// Each choice with its rating. Quickest when a card's choices come together, as the engine lists them.
    pub(crate) fn rate_all<'c>(&self, choices: &'c [Choice]) -> impl Iterator<Item = (&'c Choice, Rating)> {
        let mut kept: Option<KeptHand> = None;
        choices.iter().map(move |choice| {
            let spent = self.ranks.kind(choice.card());
            kept.take_if(|kept| kept.spent != spent);
            (choice, self.rate(choice, kept.get_or_insert_with(|| self.kept_hand(spent))))
        })
    }

    /// The choice with the highest rating.
    pub(crate) fn best<'c>(&self, choices: &'c [Choice]) -> Option<(&'c Choice, Rating)> {
        self.rate_all(choices).reduce(|best, next| if next.1.total() > best.1.total() { next } else { best })
    }

    /// The training example for a choice; `None` if it finishes the colour, whose value is then 0.
    pub(crate) fn example(&self, choice: &Choice) -> Option<Example> {
        let (pegs, _) = self.after(choice);
        let hand = self.without(self.ranks.kind(choice.card()));
        let mut inputs: ArrayVec<_, _> = self.context.iter().copied().collect();
        inputs::hand(self.ranks, &hand, |input| inputs.push((input, 1.0)));
        inputs::pegs(self.board.size(), pegs, Reach::of(self.ranks, &hand), |input| inputs.push((input, 1.0)));
        (!pegs.are_home()).then(|| Example {
            size: self.board.size(),
            pegs,
            inputs,
            hit_features: self.hit_features(pegs),
        })
    }

    fn kept_hand(&self, spent: Rank) -> KeptHand {
        let mut hidden = self.hidden;
        let last_copy = self.hand.copies(spent).saturating_sub(1);
        hidden.add_scaled(self.weights.row(inputs::card(self.ranks, spent, last_copy)), -1.0);
        KeptHand { spent, hidden, reach: Reach::of(self.ranks, &self.without(spent)) }
    }

    fn without(&self, spent: Rank) -> CardCounts {
        let mut hand = self.hand;
        hand.remove(spent);
        hand
    }

    fn rate(&self, choice: &Choice, kept: &KeptHand) -> Rating {
        let (pegs, side_effect) = self.after(choice);
        if pegs.are_home() {
            return Rating { value: 0.0, hand: 0.0, side_effect };
        }
        let mut hidden = kept.hidden;
        inputs::pegs(self.board.size(), pegs, kept.reach, |input| hidden.add(self.weights.row(input)));
        let hand = self.weights.network_value(&hidden);
        Rating {
            value: self.weights.linear_value(self.board.size(), pegs, self.hit_features(pegs)) + hand,
            hand,
            side_effect,
        }
    }

    fn hit_features(&self, pegs: Distances) -> HitFeatures {
        self.hit_map.hit_features(self.weights.base_values(self.board.size()), pegs)
    }

    /// The colour's pegs after a choice, and the side effect on the others.
    fn after(&self, choice: &Choice) -> (Distances, f32) {
        let mut own = self.pegs[self.colour.index()];
        let Choice::Play(_, play) = choice else { return (own, 0.0) };
        if play.hits.is_empty() && play.steps.iter().all(|step| step.peg.seat() == self.colour) {
            play.steps.iter().for_each(|&step| own.apply(self.board, step));
            return (own, 0.0);
        }
        let base_values = self.weights.base_values(self.board.size());
        let mut pegs = self.pegs;
        let mut side_effect = 0.0;
        play.in_order().for_each(|(step, _)| {
            let colour = step.peg.seat();
            let moved = &mut pegs[colour.index()];
            let before = *moved;
            moved.apply(self.board, step);
            if colour != self.colour {
                side_effect += progress_weight(self.board, self.colour, colour)
                    * (base_values.value(*moved) - base_values.value(before));
            }
        });
        (pegs[self.colour.index()], side_effect)
    }
}

/// A colour's value by its pegs alone.
pub(crate) fn base_value(board: &Board, colour: Seat) -> f32 {
    Weights::bundled().base_values(board.size()).value(Distances::of(board, colour))
}

/// The first colour that a seat may move; its own once its team has won.
fn colour_moved_by(board: &Board, seat: Seat) -> Seat {
    board.colours_moved_by(seat).first().copied().unwrap_or(seat)
}

/// How much `other` counts in the lead of `seat`'s team over the average other team.
pub(crate) fn share_of_lead(board: &Board, seat: Seat, other: Seat) -> f32 {
    if board.team(other) == board.team(seat) { 1.0 } else { -1.0 / (board.rule_set().teams().index() - 1) as f32 }
}

/// How much `other`'s progress is worth to `colour`. Among many teams, holding one back helps the rest as well.
fn progress_weight(board: &Board, colour: Seat, other: Seat) -> f32 {
    // Both would be 1 if base values were exact. These win more games.
    const TEAMMATE: f32 = 0.8;
    const OPPONENT: f32 = 1.25;
    let share = share_of_lead(board, colour, other);
    share * if share > 0.0 { TEAMMATE } else { OPPONENT }
}
