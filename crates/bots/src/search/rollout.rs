//! Guesses at the hidden cards, and plays a choice out against a guess.

use arrayvec::ArrayVec;
use pegs_engine::{Board, Choice, MAX_SEATS, Rank, Seat, SeatView};
use rand::Rng;

use crate::{
    cards::{Guide, Tally},
    evaluation::{Outlook, Rating, Weights},
    playout::{Playout, cards_kept},
};

/// How far a rollout goes. It ends with a turn of the seat that searches.
const ROUNDS: usize = 2;
/// What a win adds to the lead, in turns: a lead can still be lost.
const WIN: f32 = 20.0;
/// Setting a turn up takes about as long as rating this many choices.
const WORK_PER_TURN: usize = 15;
/// Steps that spread the seat's own draws evenly over the unseen cards, deal after deal (Roberts' R2 sequence).
const STRIDES: [f32; ROUNDS] = [0.754_877_7, 0.569_840_3];

/// What all the rollouts of one search share.
#[derive(Clone, Copy)]
pub(super) struct Rollouts<'a> {
    view: &'a SeatView,
    weights: &'a Weights,
    guide: &'a Guide,
    outlook: &'a Outlook,
    unseen: Tally,
    colour: Seat,
    own_draws: [f32; ROUNDS],
}

/// One guess at the other hands and at the cards to come.
pub(super) struct Deal<'a> {
    of: Rollouts<'a>,
    hands: [Tally; MAX_SEATS],
    /// One for each turn; none if the unseen cards have run out.
    draws: ArrayVec<Option<Rank>, { ROUNDS * MAX_SEATS }>,
    work: usize,
}

impl<'a> Rollouts<'a> {
    pub(super) fn new(
        view: &'a SeatView,
        weights: &'a Weights,
        guide: &'a Guide,
        outlook: &'a Outlook,
        unseen: Tally,
        colour: Seat,
    ) -> Self {
        Self { view, weights, guide, outlook, unseen, colour, own_draws: [0.0; _] }
    }

    /// About how much work one rollout takes.
    pub(super) const fn usual_work(&self) -> usize {
        2 * WORK_PER_TURN * ROUNDS * self.view.position.board.size().count()
    }

    pub(super) fn deal(&mut self, rng: &mut impl Rng) -> Deal<'a> {
        let position = &self.view.position;
        let size = position.board.size();
        let mut unseen = self.unseen;
        self.own_draws = std::array::from_fn(|round| (self.own_draws[round] + STRIDES[round]).fract());
        let own_draws = self.own_draws.map(|fraction| unseen.take_at(fraction));

        let mut hands = [Tally::default(); MAX_SEATS];
        for (seat, hand) in size.seats().zip(&mut hands) {
            *hand = if seat == position.seat {
                self.guide.tally(&position.hand)
            } else {
                unseen.draw_kept(cards_kept(&position.board), rng)
            };
        }
        let mut draws = ArrayVec::new();
        for own in own_draws {
            draws.extend((1..size.count()).map(|_| unseen.draw(rng)));
            draws.push(own);
        }
        Deal { of: *self, hands, draws, work: 0 }
    }
}

impl Deal<'_> {
    /// The work of all its rollouts so far.
    pub(super) const fn work(&self) -> usize {
        self.work
    }

    /// What a choice comes to, in turns, after some rounds in which everyone plays as `normal` does.
    pub(super) fn play_out(&mut self, choice: &Choice, rating: Rating) -> f32 {
        let Rollouts { view, weights, guide, outlook, colour: own, .. } = self.of;
        let mut playout = Playout::new(view.position.board, view.position.seat, self.hands, view.discards_in_a_row);
        // What each colour's hand and chances add to its rough value, as of its last turn.
        let mut extras = [0.0; MAX_SEATS];
        let mut own_account = 0.0;
        let mut take = |playout: &mut Playout, colour: Seat, choice: &Choice, rating: Rating| {
            playout.end_turn(guide, choice);
            extras[colour.index()] = rating.value - weights.rough_value(playout.board(), colour);
            if colour == own {
                own_account += rating.side_effect - 1.0;
            }
        };
        take(&mut playout, own, choice, rating);
        for &drawn in &self.draws {
            let choices = playout.begin_turn(drawn);
            self.work += WORK_PER_TURN + choices.len();
            let judge = playout.judge(weights, guide, outlook);
            let Some((choice, rating)) = judge.best(&choices) else { break };
            let colour = judge.colour();
            take(&mut playout, colour, choice, rating);
        }
        let board = playout.board();
        let value = |colour| weights.rough_value(board, colour) + extras[colour.index()];
        // The colour's own account is what the evaluation learned to foresee, and it is the steadier of the two.
        // Only the lead sees the openings that a choice gives to others.
        f32::midpoint(own_account + value(own), lead(board, view.position.seat, value))
    }
}

/// The value of `seat`'s team, less that of the average other team.
fn lead(board: &Board, seat: Seat, value: impl Fn(Seat) -> f32) -> f32 {
    let other_teams = (board.rules().teams.index() - 1) as f32;
    let signed =
        |colour| if board.team(colour) == board.team(seat) { value(colour) } else { -value(colour) / other_teams };
    let lead: f32 = board.size().seats().map(signed).sum();
    lead + board.winner().map_or(0.0, |team| if team == board.team(seat) { WIN } else { -WIN })
}
