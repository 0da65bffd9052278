//! The inputs that say which pegs are near each other, and what every colour could gain by a hit on its next turn.

use arrayvec::ArrayVec;
use pegs_engine::{Jump, MAX_SEATS, PEGS_PER_SEAT, Place, Seat, SplitKind};

use super::{
    Inputs,
    board_summary::{self, BoardSummary, Relation},
    hit_inputs::{CardSource, MoveKind, add_hit, hit_input},
};
use crate::{
    cards::{CardCounts, RankTable},
    evaluation::{
        CardOdds,
        card_odds::{MAX_BACKWARD, MAX_FORWARD},
        distances::{IN_SPOT, start},
        inputs::Reach,
    },
};

/// What keeping a joker is worth, in turns. It is taken off the gain of a hit with one.
const JOKER_VALUE: f32 = 4.0;
/// A peg within two cards of one of the seat's own is its neighbour.
const NEIGHBOUR_RANGE: u8 = 2 * MAX_FORWARD as u8;
/// Brings what a hit costs to about the size of the other inputs.
const STAKE_SCALE: f32 = 0.15;

// The first input of each group.
const OWN_PEG_AHEAD: usize = board_summary::INPUTS;
const NEIGHBOUR: usize = OWN_PEG_AHEAD + 3 * MAX_FORWARD;
pub(super) const INPUTS: usize = NEIGHBOUR + Relation::OTHERS * 2 * MAX_FORWARD * 2;

/// A peg on the track.
#[derive(Clone, Copy)]
struct TrackPeg {
    hole: u8,
    colour: Seat,
    relation: Relation,
    to_go: u8,
    /// What it gains, or mostly loses, by being sent to start.
    gain_to_start: f32,
    /// What it gains by being sent to its in-spot.
    gain_to_in_spot: f32,
}

/// What a hand can do besides walking.
#[derive(Clone, Copy)]
pub(super) struct Held {
    out: bool,
    jump: bool,
    /// The largest number of a card whose halves can both go forward; 0 if there is none.
    split: u8,
}

impl Held {
    pub(super) fn of(ranks: &RankTable, hand: &CardCounts) -> Self {
        let powers = || hand.kinds().map(|kind| ranks.powers(kind));
        let splits =
            powers().filter(|it| matches!(it.split, SplitKind::Forward | SplitKind::Any | SplitKind::AnyColours));
        Self {
            out: powers().any(|it| it.out),
            jump: powers().any(|it| it.jump != Jump::None),
            split: splits.map(|it| it.number).max().unwrap_or(0),
        }
    }
}

/// All the pegs on the track, ready to be encoded pair by pair.
pub(super) struct NearbyPegs<'a> {
    summary: &'a BoardSummary<'a>,
    card_odds: &'a CardOdds,
    held: Held,
    reach: Reach,
    /// In the order of the track.
    pegs: ArrayVec<TrackPeg, { MAX_SEATS * PEGS_PER_SEAT }>,
}

impl<'a> NearbyPegs<'a> {
    pub(super) fn new(summary: &'a BoardSummary<'a>, card_odds: &'a CardOdds, held: Held, reach: Reach) -> Self {
        let size = summary.board.size();
        let mut pegs = ArrayVec::<TrackPeg, _>::new();
        for (colour, places) in size.seats().zip(summary.board.places()) {
            let (peg_values, relation) = (summary.peg_values(colour), summary.relations[colour.index()]);
            for (&place, to_go) in places.iter().zip(summary.pegs[colour.index()].0) {
                if let Place::Track(hole) = place {
                    let (gain_to_start, gain_to_in_spot) =
                        (peg_values.gain(to_go, start(size)), peg_values.gain(to_go, IN_SPOT));
                    pegs.push(TrackPeg { hole, colour, relation, to_go, gain_to_start, gain_to_in_spot });
                }
            }
        }
        pegs.sort_unstable_by_key(|peg| peg.hole);
        Self { summary, card_odds, held, reach, pegs }
    }

    pub(super) fn encode(&self, inputs: &mut Inputs) {
        let size = self.summary.board.size();
        for (index, peg) in self.pegs.iter().enumerate() {
            let others = self.pegs[index + 1..].iter().chain(&self.pegs[..index]);
            let ahead = others.clone().map(|other| (other, size.holes_between(peg.hole, other.hole)));
            self.encode_direction(peg, MoveKind::Forward, ahead, inputs);
            let behind = others.rev().map(|other| (other, size.holes_between(other.hole, peg.hole)));
            self.encode_direction(peg, MoveKind::Backward, behind, inputs);
        }
        size.seats().for_each(|colour| self.encode_jumping_hits(colour, inputs));
    }

    /// Encodes the pegs in one direction from `peg`, each given with its gap, up to the first of its own colour.
    fn encode_direction(
        &self,
        peg: &TrackPeg,
        kind: MoveKind,
        others: impl Iterator<Item = (&'a TrackPeg, u8)>,
        inputs: &mut Inputs,
    ) {
        let is_own = peg.relation == Relation::Own;
        let (sign, furthest) =
            if let MoveKind::Forward = kind { (1, MAX_FORWARD as u8) } else { (-1, MAX_BACKWARD as u8) };
        for (other, gap) in others.take_while(|&(_, gap)| gap <= if is_own { NEIGHBOUR_RANGE } else { furthest }) {
            if other.colour == peg.colour {
                if is_own && sign > 0 && gap <= furthest {
                    inputs.add(OWN_PEG_AHEAD + self.track_zone(peg) * MAX_FORWARD + usize::from(gap - 1), 1.0);
                }
                return;
            }
            if is_own {
                encode_neighbours(peg, other, kind, gap, inputs);
            }
            if gap <= furthest {
                self.encode_walking_hit(peg, other, kind, sign * gap as i8, inputs);
            }
        }
    }

    /// 0 on the approach to home, 1 just after it, otherwise 2.
    fn track_zone(&self, peg: &TrackPeg) -> usize {
        match peg.to_go {
            ..20 => 0,
            to_go if to_go + 12 > self.summary.board.size().track_length() => 1,
            _ => 2,
        }
    }

    fn encode_walking_hit(&self, peg: &TrackPeg, target: &TrackPeg, kind: MoveKind, by: i8, inputs: &mut Inputs) {
        let odds = self.card_odds.walks[MAX_BACKWARD.wrapping_add_signed(by.into())];
        let (source, amount) = match peg.relation {
            Relation::Own if self.reach.walks(by) => (CardSource::Held, 1.0),
            Relation::Own if (1..self.held.split as i8).contains(&by) => (CardSource::Split, 1.0),
            _ if odds == 0.0 => return,
            _ => (CardSource::Drawn, 2.0 * odds),
        };
        if let Some(gain) = self.gain(peg.colour, peg.to_go, target) {
            add_hit(inputs, hit_input(peg.relation, source, kind, target.relation), gain, amount);
        }
    }

    /// A colour's hit by coming out, and its best with a joker.
    fn encode_jumping_hits(&self, colour: Seat, inputs: &mut Inputs) {
        let (pegs, peg_values) = (self.summary.pegs[colour.index()], self.summary.peg_values(colour));
        let (relation, start) = (self.summary.relations[colour.index()], start(self.summary.board.size()));
        let outside = pegs.0.into_iter().filter(|&to_go| to_go >= IN_SPOT);
        let Some(worst) = outside.min_by(|&this, &that| peg_values.at(this).total_cmp(&peg_values.at(that))) else {
            return;
        };
        let mut best: Option<(f32, &TrackPeg)> = None;
        for target in self.pegs.iter().filter(|target| target.colour != colour) {
            let Some(gain) = self.gain(colour, worst, target) else { continue };
            if best.is_none_or(|(best, _)| gain > best) {
                best = Some((gain, target));
            }
            if target.hole == colour.come_out() && pegs.0.contains(&start) {
                let source = CardSource::held_if(self.held.out);
                let input = hit_input(relation, source, MoveKind::ComingOut, target.relation);
                add_hit(inputs, input, gain + peg_values.gain(start, worst), 1.0);
            }
        }
        if let Some((gain, target)) = best {
            let source = CardSource::held_if(self.held.jump);
            add_hit(inputs, hit_input(relation, source, MoveKind::Joker, target.relation), gain - JOKER_VALUE, 1.0);
        }
    }

    /// What a colour's team gains if its peg with `to_go` lands on the target; `None` if the target is a teammate's
    /// and its in-spot is taken.
    fn gain(&self, colour: Seat, to_go: u8, target: &TrackPeg) -> Option<f32> {
        let board = self.summary.board;
        let hit_value = if board.team(colour) != board.team(target.colour) {
            -target.gain_to_start
        } else if self.summary.pegs[target.colour.index()].0.contains(&IN_SPOT) {
            return None;
        } else {
            target.gain_to_in_spot
        };
        let to_go_after = board.distance_from(Place::Track(target.hole), colour);
        Some(hit_value + self.summary.peg_values(colour).gain(to_go, to_go_after))
    }
}

/// What each of two pegs has at stake if the other hits it.
fn encode_neighbours(own: &TrackPeg, other: &TrackPeg, kind: MoveKind, gap: u8, inputs: &mut Inputs) {
    let first =
        NEIGHBOUR + ((other.relation as usize * 2 + kind as usize) * MAX_FORWARD + usize::from(gap - 1) / 2) * 2;
    for (input, peg) in (first..).zip([own, other]) {
        let stake = if other.relation.is_own_team() { peg.gain_to_in_spot } else { peg.gain_to_start };
        inputs.add(input, STAKE_SCALE * stake);
    }
}
