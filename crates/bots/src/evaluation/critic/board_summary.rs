//! The board as a seat that has just moved sees it, and the inputs that say where every peg stands.

use pegs_engine::{Board, MAX_SEATS, PEGS_PER_SEAT, Place, Seat, TableSize};

use super::{
    Inputs,
    nearby_pegs::{Held, NearbyPegs},
};
use crate::{
    cards::{CardCounts, RankTable},
    evaluation::{
        CardOdds, Weights,
        base_values::{BaseValues, PegValues},
        colour_moved_by,
        distances::{BUCKETS, Distances, HOME_PATTERNS, bucket},
        inputs::{self, Reach},
        share_of_lead,
    },
};

/// What a win adds to the lead, in turns, because a mere lead can still be lost.
const WIN_BONUS: f32 = 8.0;

const HOLES_PER_SIDE: usize = TableSize::Four.track_length() as usize / 4;
/// From none to all of a colour's pegs.
const COUNTS: usize = PEGS_PER_SEAT + 1;
const LEAD_BUCKETS: usize = 6;
const STAGES: usize = 8;
/// The turns that all colours together need to get through a stage of the game.
const TURNS_PER_STAGE: f32 = 12.0;

// The first input of each group. The evaluation's own inputs come before them.
const JUST_FINISHED: usize = inputs::INPUTS;
const LEAD: usize = JUST_FINISHED + 1;
const STAGE_LEFT: usize = LEAD + LEAD_BUCKETS;
const OWN_HOLE: usize = STAGE_LEFT + STAGES;
const OTHER_HOME: usize = OWN_HOLE + Relation::COUNT * HOLES_PER_SIDE * PEGS_PER_SEAT;
const OTHER_COUNTS: usize = OTHER_HOME + Relation::OTHERS * HOME_PATTERNS;
const OTHER_PEG: usize = OTHER_COUNTS + Relation::OTHERS * COUNTS * COUNTS;
pub(super) const INPUTS: usize = OTHER_PEG + Relation::OTHERS * BUCKETS;

/// What a colour is to the seat whose lead is estimated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// The opponents' colour that is moved next.
    NextOpponent,
    Teammate,
    Opponent,
    /// The colour that the seat moves.
    Own,
}

impl Relation {
    pub(super) const OTHERS: usize = Self::Own as usize;
    pub(super) const COUNT: usize = Self::OTHERS + 1;

    pub(super) const fn is_own_team(self) -> bool {
        matches!(self, Self::Teammate | Self::Own)
    }
}

/// A board after a seat's turn, with each colour's distances and its relation to that seat.
pub(crate) struct BoardSummary<'a> {
    pub(super) board: &'a Board,
    base_values: &'a BaseValues,
    pub(super) pegs: [Distances; MAX_SEATS],
    pub(super) relations: [Relation; MAX_SEATS],
    colour: Seat,
    /// The turn finished a colour, so the evaluation gave the hand no value.
    just_finished: bool,
    /// The seat's team's lead by base values, with the bonus if the game has been won.
    pub(crate) lead: f32,
    /// The turns that all colours together still need, roughly.
    turns_left: f32,
    pub(crate) is_over: bool,
}

impl<'a> BoardSummary<'a> {
    /// The summary after `seat` has taken a turn with the colour `moved`.
    pub(crate) fn new(weights: &'a Weights, board: &'a Board, seat: Seat, moved: Seat) -> Self {
        let (size, colour) = (board.size(), colour_moved_by(board, seat));
        let next = colour_moved_by(board, size.left_of(seat));
        let base_values = weights.base_values(size);
        let (mut pegs, mut relations) = ([Distances::default(); MAX_SEATS], [Relation::Own; MAX_SEATS]);
        let (mut lead, mut turns_left) = (0.0, 0.0);
        for other in size.seats() {
            let share = share_of_lead(board, seat, other);
            pegs[other.index()] = Distances::of(board, other);
            relations[other.index()] = match other {
                _ if other == colour => Relation::Own,
                _ if share > 0.0 => Relation::Teammate,
                _ if other == next => Relation::NextOpponent,
                _ => Relation::Opponent,
            };
            let value = base_values.value(pegs[other.index()]);
            lead += share * value;
            turns_left -= value;
        }
        let winner = board.winner();
        lead += winner.map_or(0.0, |team| if team == board.team(seat) { WIN_BONUS } else { -WIN_BONUS });
        let (just_finished, is_over) = (moved != colour, winner.is_some());
        Self { board, base_values, pegs, relations, colour, just_finished, lead, turns_left, is_over }
    }

    pub(super) fn peg_values(&self, colour: Seat) -> &'a PegValues {
        self.base_values.peg_values(self.pegs[colour.index()])
    }

    /// Replaces `inputs` with the critic's inputs, given the cards that the seat has kept.
    pub(crate) fn encode(&self, ranks: &RankTable, card_odds: &CardOdds, hand: &CardCounts, inputs: &mut Inputs) {
        let (size, reach) = (self.board.size(), Reach::of(ranks, hand));
        inputs.0.clear();
        inputs::table(self.board, self.colour, card_odds, |input, amount| inputs.add(input, amount));
        inputs::hand(ranks, hand, |input| inputs.add(input, 1.0));
        inputs::pegs(size, self.pegs[self.colour.index()], reach, |input| inputs.add(input, 1.0));
        self.encode_standing(inputs);
        self.encode_own_holes(inputs);
        size.seats().filter(|&other| other != self.colour).for_each(|other| self.encode_other(other, inputs));
        NearbyPegs::new(self, card_odds, Held::of(ranks, hand), reach).encode(inputs);
    }

    /// The lead and the stage of the game, since a team that is behind should take more risks. The lead is divided by
    /// the square root of the turns left, because the luck still to come grows at that rate.
    fn encode_standing(&self, inputs: &mut Inputs) {
        let lead = self.lead / (self.turns_left + TURNS_PER_STAGE).max(1.0).sqrt() + LEAD_BUCKETS as f32 / 2.0;
        inputs.add(LEAD + (lead as usize).min(LEAD_BUCKETS - 1), 1.0);
        inputs.add(STAGE_LEFT + ((self.turns_left / TURNS_PER_STAGE) as usize).min(STAGES - 1), 1.0);
        if self.just_finished {
            inputs.add(JUST_FINISHED, 1.0);
        }
    }

    /// On whose side of the board each of the colour's pegs stands, and where on it.
    fn encode_own_holes(&self, inputs: &mut Inputs) {
        let in_home = self.pegs[self.colour.index()].in_home();
        for &place in &self.board.places()[self.colour.index()] {
            if let Place::Track(hole) = place {
                let (side, along) = (usize::from(hole) / HOLES_PER_SIDE, usize::from(hole) % HOLES_PER_SIDE);
                inputs.add(
                    OWN_HOLE + (self.relations[side] as usize * HOLES_PER_SIDE + along) * PEGS_PER_SEAT + in_home,
                    1.0,
                );
            }
        }
    }

    fn encode_other(&self, colour: Seat, inputs: &mut Inputs) {
        let size = self.board.size();
        let (pegs, relation) = (self.pegs[colour.index()], self.relations[colour.index()] as usize);
        inputs.add(OTHER_HOME + relation * HOME_PATTERNS + pegs.home_pattern(), 1.0);
        inputs.add(OTHER_COUNTS + (relation * COUNTS + pegs.in_home()) * COUNTS + pegs.in_start(size), 1.0);
        for bucket in pegs.0.into_iter().filter_map(|distance| bucket(size, distance)) {
            inputs.add(OTHER_PEG + relation * BUCKETS + bucket, 1.0);
        }
    }
}
