//! The learned evaluation: what a choice is worth, in turns.
//!
//! A colour's *value* is what the rest of its way home will bring its team: minus one for each turn spent on it,
//! plus what those turns cost opponents and save teammates. It is a rough sum over the pegs, refined by a small
//! network that also sees the hand, and by the hits that could come next round. The [`Critic`] corrects
//! it for `strong`.

mod critic;
mod inputs;
mod outlook;
mod pegs;
mod tactics;
mod units;
mod weights;

use arrayvec::ArrayVec;
pub use critic::Critic;
pub(crate) use critic::{Inputs, Scene};
pub(crate) use outlook::Outlook;
use pegs_engine::{Board, Choice, MAX_SEATS, Position, Rank, Seat};
pub(crate) use weights::Example;
pub use weights::Weights;

use self::{
    inputs::Reach,
    pegs::Pegs,
    tactics::{Chances, Tactics},
    weights::Hidden,
};
use crate::cards::{Guide, Tally};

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
pub(crate) struct Judge<'a> {
    weights: &'a Weights,
    guide: &'a Guide,
    board: &'a Board,
    colour: Seat,
    pegs: [Pegs; MAX_SEATS],
    hand: Tally,
    context: inputs::Context,
    /// The network's hidden units, given the context and the whole hand.
    before: Hidden,
    tactics: Tactics,
}

/// The hand that is left once a card of this kind has gone.
struct Kept {
    spent: Rank,
    units: Hidden,
    reach: Reach,
}

impl<'a> Judge<'a> {
    /// A judge for the seat on turn, which holds `hand`.
    pub(crate) fn new(
        weights: &'a Weights,
        guide: &'a Guide,
        outlook: &Outlook,
        position: &'a Position,
        hand: Tally,
    ) -> Self {
        let board = &position.board;
        let colour = colour_moved_by(board, position.seat);
        let mut pegs = [Pegs::default(); MAX_SEATS];
        for seat in board.size().seats() {
            pegs[seat.index()] = Pegs::of(board, seat);
        }
        let tactics = Tactics::new(weights.rough(board.size()), guide, outlook, board, colour, &hand);
        let context = inputs::context(board, colour, outlook, &tactics);
        let mut before = Hidden::ZERO;
        context.iter().for_each(|&(input, amount)| before.add_scaled(weights.row(input), amount));
        inputs::hand(guide, &hand, |input| before.add(weights.row(input)));
        Self { weights, guide, board, colour, pegs, hand, context, before, tactics }
    }

    /// The colour whose value is rated: the first that the seat may move.
    pub(crate) const fn colour(&self) -> Seat {
        self.colour
    }

    /// Each choice with its rating. Quickest when a card's choices come together, as the engine lists them.
    pub(crate) fn rate_all<'c>(&self, choices: &'c [Choice]) -> impl Iterator<Item = (&'c Choice, Rating)> {
        let mut kept: Option<Kept> = None;
        choices.iter().map(move |choice| {
            let spent = self.guide.kind(choice.card());
            kept.take_if(|kept| kept.spent != spent);
            (choice, self.rate(choice, kept.get_or_insert_with(|| self.keep(spent))))
        })
    }

    /// The choice with the highest rating.
    pub(crate) fn best<'c>(&self, choices: &'c [Choice]) -> Option<(&'c Choice, Rating)> {
        self.rate_all(choices).reduce(|best, next| if next.1.total() > best.1.total() { next } else { best })
    }

    /// All that went into a choice's value, to learn from; `None` if it finishes the colour, which is worth 0.
    pub(crate) fn example(&self, choice: &Choice) -> Option<Example> {
        let (pegs, _) = self.after(choice);
        let hand = self.without(self.guide.kind(choice.card()));
        let mut inputs: ArrayVec<_, _> = self.context.iter().copied().collect();
        inputs::hand(self.guide, &hand, |input| inputs.push((input, 1.0)));
        inputs::pegs(self.board.size(), pegs, Reach::of(self.guide, &hand), |input| inputs.push((input, 1.0)));
        (!pegs.are_home()).then(|| Example { size: self.board.size(), pegs, inputs, chances: self.chances(pegs) })
    }

    fn keep(&self, spent: Rank) -> Kept {
        let mut units = self.before;
        let last_copy = self.hand.copies(spent).saturating_sub(1);
        units.add_scaled(self.weights.row(inputs::card(self.guide, spent, last_copy)), -1.0);
        Kept { spent, units, reach: Reach::of(self.guide, &self.without(spent)) }
    }

    fn without(&self, spent: Rank) -> Tally {
        let mut hand = self.hand;
        hand.remove(spent);
        hand
    }

    fn rate(&self, choice: &Choice, kept: &Kept) -> Rating {
        let (pegs, side_effect) = self.after(choice);
        if pegs.are_home() {
            return Rating { value: 0.0, hand: 0.0, side_effect };
        }
        let mut units = kept.units;
        inputs::pegs(self.board.size(), pegs, kept.reach, |input| units.add(self.weights.row(input)));
        let hand = self.weights.in_the_hand(&units);
        Rating {
            value: self.weights.on_the_board(self.board.size(), pegs, self.chances(pegs)) + hand,
            hand,
            side_effect,
        }
    }

    fn chances(&self, pegs: Pegs) -> Chances {
        self.tactics.chances(self.weights.rough(self.board.size()), pegs)
    }

    /// The colour's pegs after a choice, and the side effect on the others.
    fn after(&self, choice: &Choice) -> (Pegs, f32) {
        let mut own = self.pegs[self.colour.index()];
        let Choice::Play(_, play) = choice else { return (own, 0.0) };
        if play.hits.is_empty() && play.steps.iter().all(|step| step.peg.seat() == self.colour) {
            play.steps.iter().for_each(|&step| own.take(self.board, step));
            return (own, 0.0);
        }
        let rough = self.weights.rough(self.board.size());
        let mut pegs = self.pegs;
        let mut side_effect = 0.0;
        play.in_order().for_each(|(step, _)| {
            let colour = step.peg.seat();
            let moved = &mut pegs[colour.index()];
            let before = *moved;
            moved.take(self.board, step);
            if colour != self.colour {
                side_effect += interest(self.board, self.colour, colour) * (rough.value(*moved) - rough.value(before));
            }
        });
        (pegs[self.colour.index()], side_effect)
    }
}

/// The first colour that a seat may move; its own once its team has won.
fn colour_moved_by(board: &Board, seat: Seat) -> Seat {
    board.colours_moved_by(seat).first().copied().unwrap_or(seat)
}

/// How much `other` counts in the lead of `seat`'s team over the average other team.
pub(crate) fn share_of_lead(board: &Board, seat: Seat, other: Seat) -> f32 {
    if board.team(other) == board.team(seat) { 1.0 } else { -1.0 / (board.rules().teams.index() - 1) as f32 }
}

/// How much `other`'s progress is worth to `colour`. Among many teams, holding one back helps the rest as well.
fn interest(board: &Board, colour: Seat, other: Seat) -> f32 {
    // Both would be 1 if rough values were exact. These win more games.
    const TEAMMATE: f32 = 0.8;
    const OPPONENT: f32 = 1.25;
    let share = share_of_lead(board, colour, other);
    share * if share > 0.0 { TEAMMATE } else { OPPONENT }
}
