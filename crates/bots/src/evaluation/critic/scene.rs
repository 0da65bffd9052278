//! The board as a seat that has just moved sees it, and the inputs that say where every peg stands.

use pegs_engine::{Board, MAX_SEATS, PEGS_PER_SEAT, Place, Seat, TableSize};

use super::{Inputs, encounters::Encounters};
use crate::{
    cards::{Guide, Tally},
    evaluation::{
        Outlook, Weights, colour_moved_by,
        inputs::{self, Reach},
        pegs::{HOME_PATTERNS, IN_SPOT, Pegs, Rough, Worth},
        share_of_lead,
    },
};

/// What a win adds to the lead, in turns: a lead can still be lost.
const WIN: f32 = 8.0;

const SIDE: usize = TableSize::Four.track_length() as usize / 4;
/// From none to all of a colour's pegs.
const COUNTS: usize = PEGS_PER_SEAT + 1;
/// Another colour's peg is placed to the hole when it has less than this to go, or is this little past its in-spot.
const NEAR: usize = 24;
const PAST: usize = 10;
/// Elsewhere, this many holes are alike.
const STRETCH: usize = 8;
const SPOTS: usize = NEAR + PAST + TableSize::Eight.track_length() as usize / STRETCH + 1;
const LEADS: usize = 6;
const STAGES: usize = 8;
/// The turns that all colours together need to get through a stage of the game.
const STAGE: f32 = 12.0;

// The first input of each group. The evaluation's own inputs come before them.
const JUST_FINISHED: usize = inputs::INPUTS;
const LEAD: usize = JUST_FINISHED + 1;
const STAGE_LEFT: usize = LEAD + LEADS;
const OWN_HOLE: usize = STAGE_LEFT + STAGES;
const OTHER_HOME: usize = OWN_HOLE + Relation::COUNT * SIDE * PEGS_PER_SEAT;
const OTHER_COUNTS: usize = OTHER_HOME + Relation::OTHERS * HOME_PATTERNS;
const OTHER_PEG: usize = OTHER_COUNTS + Relation::OTHERS * COUNTS * COUNTS;
pub(super) const INPUTS: usize = OTHER_PEG + Relation::OTHERS * SPOTS;

/// What a colour is to the seat that looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// The opponent's that is moved next.
    Next,
    Teammate,
    Opponent,
    /// The one that the seat moves.
    Own,
}

impl Relation {
    pub(super) const OTHERS: usize = Self::Own as usize;
    pub(super) const COUNT: usize = Self::OTHERS + 1;

    pub(super) const fn is_friend(self) -> bool {
        matches!(self, Self::Teammate | Self::Own)
    }
}

/// A board after a seat's turn.
pub(crate) struct Scene<'a> {
    pub(super) board: &'a Board,
    rough: &'a Rough,
    pub(super) pegs: [Pegs; MAX_SEATS],
    pub(super) relations: [Relation; MAX_SEATS],
    colour: Seat,
    /// The turn finished a colour, so the evaluation gave the hand no value.
    just_finished: bool,
    /// The seat's team's lead by rough values, with the prize if the game has been won.
    pub(crate) lead: f32,
    /// The turns that all colours together still need, roughly.
    left: f32,
    pub(crate) is_over: bool,
}

impl<'a> Scene<'a> {
    /// The scene after `seat` has taken a turn with the colour `moved`.
    pub(crate) fn new(weights: &'a Weights, board: &'a Board, seat: Seat, moved: Seat) -> Self {
        let (size, colour) = (board.size(), colour_moved_by(board, seat));
        let next = colour_moved_by(board, size.left_of(seat));
        let rough = weights.rough(size);
        let (mut pegs, mut relations) = ([Pegs::default(); MAX_SEATS], [Relation::Own; MAX_SEATS]);
        let (mut lead, mut left) = (0.0, 0.0);
        for other in size.seats() {
            let share = share_of_lead(board, seat, other);
            pegs[other.index()] = Pegs::of(board, other);
            relations[other.index()] = match other {
                _ if other == colour => Relation::Own,
                _ if share > 0.0 => Relation::Teammate,
                _ if other == next => Relation::Next,
                _ => Relation::Opponent,
            };
            let value = rough.value(pegs[other.index()]);
            lead += share * value;
            left -= value;
        }
        let winner = board.winner();
        lead += winner.map_or(0.0, |team| if team == board.team(seat) { WIN } else { -WIN });
        let (just_finished, is_over) = (moved != colour, winner.is_some());
        Self { board, rough, pegs, relations, colour, just_finished, lead, left, is_over }
    }

    pub(super) fn worth(&self, colour: Seat) -> &'a Worth {
        self.rough.worth(self.pegs[colour.index()])
    }

    /// Replaces `inputs` with what the critic sees, given the cards that the seat has kept.
    pub(crate) fn describe(&self, guide: &Guide, outlook: &Outlook, hand: &Tally, inputs: &mut Inputs) {
        let (size, reach) = (self.board.size(), Reach::of(guide, hand));
        inputs.0.clear();
        inputs::table(self.board, self.colour, outlook, |input, amount| inputs.add(input, amount));
        inputs::hand(guide, hand, |input| inputs.add(input, 1.0));
        inputs::pegs(size, self.pegs[self.colour.index()], reach, |input| inputs.add(input, 1.0));
        self.describe_race(inputs);
        self.describe_own_holes(inputs);
        size.seats().filter(|&other| other != self.colour).for_each(|other| self.describe_other(other, inputs));
        Encounters::new(self, outlook, hand, reach).describe(inputs);
    }

    /// Risks suit a team that is behind. A lead is measured against the luck to come, which grows as its root.
    fn describe_race(&self, inputs: &mut Inputs) {
        let lead = self.lead / (self.left + STAGE).max(1.0).sqrt() + LEADS as f32 / 2.0;
        inputs.add(LEAD + (lead as usize).min(LEADS - 1), 1.0);
        inputs.add(STAGE_LEFT + ((self.left / STAGE) as usize).min(STAGES - 1), 1.0);
        if self.just_finished {
            inputs.add(JUST_FINISHED, 1.0);
        }
    }

    /// On whose side of the board each of the colour's pegs stands, and where on it.
    fn describe_own_holes(&self, inputs: &mut Inputs) {
        let in_home = self.pegs[self.colour.index()].in_home();
        for &place in &self.board.places()[self.colour.index()] {
            if let Place::Track(hole) = place {
                let (side, along) = (usize::from(hole) / SIDE, usize::from(hole) % SIDE);
                inputs.add(OWN_HOLE + (self.relations[side] as usize * SIDE + along) * PEGS_PER_SEAT + in_home, 1.0);
            }
        }
    }

    fn describe_other(&self, colour: Seat, inputs: &mut Inputs) {
        let size = self.board.size();
        let (pegs, relation) = (self.pegs[colour.index()], self.relations[colour.index()] as usize);
        inputs.add(OTHER_HOME + relation * HOME_PATTERNS + pegs.home_pattern(), 1.0);
        inputs.add(OTHER_COUNTS + (relation * COUNTS + pegs.in_home()) * COUNTS + pegs.in_start(size), 1.0);
        let track = IN_SPOT..IN_SPOT + size.track_length();
        for distance in pegs.0.into_iter().filter(|distance| track.contains(distance)) {
            let spot = match (usize::from(distance), usize::from(track.end - distance)) {
                (to_go @ ..NEAR, _) => to_go,
                (_, past @ ..=PAST) => NEAR + past - 1,
                (to_go, _) => NEAR + PAST + to_go / STRETCH,
            };
            inputs.add(OTHER_PEG + relation * SPOTS + spot, 1.0);
        }
    }
}
