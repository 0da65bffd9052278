//! The inputs that say which pegs are near each other, and what every colour could gain by a hit on its next turn.

use arrayvec::ArrayVec;
use pegs_engine::{MAX_SEATS, PEGS_PER_SEAT, Place, Rank, Seat};

use super::{
    Inputs,
    scene::{self, Relation, Scene},
};
use crate::{
    cards::Tally,
    evaluation::{
        Outlook,
        inputs::Reach,
        outlook::{BACKWARD, FORWARD},
        pegs::{IN_SPOT, start},
    },
};

/// A gain, in turns, is shared between the two nearest of these evenly spaced marks.
const MARKS: usize = 8;
const FIRST_MARK: f32 = -2.0;
const BETWEEN_MARKS: f32 = 2.5;
/// A joker is kept unless it gains about this much.
const JOKER_KEPT: f32 = 4.0;
/// The seat's own pegs notice others within two cards.
const SIGHT: u8 = 2 * FORWARD as u8;
/// Brings what a hit costs to about the size of the other inputs.
const PER_TURN: f32 = 0.15;

// The first input of each group.
const CROWDED: usize = scene::INPUTS;
const NEIGHBOUR: usize = CROWDED + 3 * FORWARD;
const HIT: usize = NEIGHBOUR + Relation::OTHERS * 2 * FORWARD * 2;
pub(super) const INPUTS: usize = HIT + (Relation::OTHERS + Means::COUNT) * Way::COUNT * 3 * MARKS;

/// How one peg gets to another.
#[derive(Clone, Copy)]
enum Way {
    Forward,
    Backward,
    ComingOut,
    Joker,
}

impl Way {
    const COUNT: usize = Self::Joker as usize + 1;
}

/// How the seat that looks would come by the card for a hit. Of other seats it knows only the odds.
#[derive(Clone, Copy)]
enum Means {
    Held,
    Split,
    Drawn,
}

impl Means {
    const COUNT: usize = Self::Drawn as usize + 1;

    const fn held_if(is_held: bool) -> Self {
        if is_held { Self::Held } else { Self::Drawn }
    }
}

/// A peg on the track.
#[derive(Clone, Copy)]
struct Runner {
    hole: u8,
    colour: Seat,
    relation: Relation,
    to_go: u8,
    /// What it gains, or mostly loses, by being sent to start.
    sent_back: f32,
    /// What it gains by being sent to its in-spot.
    sent_on: f32,
}

pub(super) struct Encounters<'a> {
    scene: &'a Scene<'a>,
    outlook: &'a Outlook,
    hand: &'a Tally,
    reach: Reach,
    /// In the order of the track.
    runners: ArrayVec<Runner, { MAX_SEATS * PEGS_PER_SEAT }>,
}

impl<'a> Encounters<'a> {
    pub(super) fn new(scene: &'a Scene<'a>, outlook: &'a Outlook, hand: &'a Tally, reach: Reach) -> Self {
        let size = scene.board.size();
        let mut runners = ArrayVec::<Runner, _>::new();
        for (colour, places) in size.seats().zip(scene.board.places()) {
            let (worth, relation) = (scene.worth(colour), scene.relations[colour.index()]);
            for (&place, to_go) in places.iter().zip(scene.pegs[colour.index()].0) {
                if let Place::Track(hole) = place {
                    let (sent_back, sent_on) = (worth.gain(to_go, start(size)), worth.gain(to_go, IN_SPOT));
                    runners.push(Runner { hole, colour, relation, to_go, sent_back, sent_on });
                }
            }
        }
        runners.sort_unstable_by_key(|runner| runner.hole);
        Self { scene, outlook, hand, reach, runners }
    }

    pub(super) fn describe(&self, inputs: &mut Inputs) {
        let size = self.scene.board.size();
        for (index, runner) in self.runners.iter().enumerate() {
            let others = self.runners[index + 1..].iter().chain(&self.runners[..index]);
            let ahead = others.clone().map(|other| (other, size.holes_between(runner.hole, other.hole)));
            self.walk(runner, Way::Forward, ahead, inputs);
            let behind = others.rev().map(|other| (other, size.holes_between(other.hole, runner.hole)));
            self.walk(runner, Way::Backward, behind, inputs);
        }
        size.seats().for_each(|colour| self.jump(colour, inputs));
    }

    /// Meets the pegs one way along the track, each with its gap, as far as the first of the runner's own colour.
    fn walk(&self, runner: &Runner, way: Way, others: impl Iterator<Item = (&'a Runner, u8)>, inputs: &mut Inputs) {
        let is_own = runner.relation == Relation::Own;
        let (sign, furthest) = if let Way::Forward = way { (1, FORWARD as u8) } else { (-1, BACKWARD as u8) };
        for (other, gap) in others.take_while(|&(_, gap)| gap <= if is_own { SIGHT } else { furthest }) {
            if other.colour == runner.colour {
                if is_own && sign > 0 && gap <= furthest {
                    inputs.add(CROWDED + self.leg(runner) * FORWARD + usize::from(gap - 1), 1.0);
                }
                return;
            }
            if is_own {
                neighbours(runner, other, way, gap, inputs);
            }
            if gap <= furthest {
                self.walk_onto(runner, other, way, sign * gap as i8, inputs);
            }
        }
    }

    /// 0 on the approach to home, 1 just after it, otherwise 2.
    fn leg(&self, runner: &Runner) -> usize {
        match runner.to_go {
            ..20 => 0,
            to_go if to_go + 12 > self.scene.board.size().track_length() => 1,
            _ => 2,
        }
    }

    fn walk_onto(&self, runner: &Runner, victim: &Runner, way: Way, by: i8, inputs: &mut Inputs) {
        let odds = self.outlook.walks[BACKWARD.wrapping_add_signed(by.into())];
        let (means, amount) = match runner.relation {
            Relation::Own if self.reach.walks(by) => (Means::Held, 1.0),
            Relation::Own if (1..7).contains(&by) && self.hand.copies(Rank::Seven) > 0 => (Means::Split, 1.0),
            _ if odds == 0.0 => return,
            _ => (Means::Drawn, 2.0 * odds),
        };
        if let Some(gain) = self.gain(runner.colour, runner.to_go, victim) {
            add_hit(inputs, hit_input(runner.relation, means, way, victim), gain, amount);
        }
    }

    /// A colour's hit by coming out, and its best with a joker.
    fn jump(&self, colour: Seat, inputs: &mut Inputs) {
        let (pegs, worth) = (self.scene.pegs[colour.index()], self.scene.worth(colour));
        let (relation, start) = (self.scene.relations[colour.index()], start(self.scene.board.size()));
        let outside = pegs.0.into_iter().filter(|&to_go| to_go >= IN_SPOT);
        let Some(worst) = outside.min_by(|&this, &that| worth.at(this).total_cmp(&worth.at(that))) else { return };
        let mut best: Option<(f32, &Runner)> = None;
        for victim in self.runners.iter().filter(|victim| victim.colour != colour) {
            let Some(gain) = self.gain(colour, worst, victim) else { continue };
            if best.is_none_or(|(best, _)| gain > best) {
                best = Some((gain, victim));
            }
            if victim.hole == colour.come_out() && pegs.0.contains(&start) {
                let means = Means::held_if(self.hand.kinds().any(Rank::comes_out));
                add_hit(
                    inputs,
                    hit_input(relation, means, Way::ComingOut, victim),
                    gain + worth.gain(start, worst),
                    1.0,
                );
            }
        }
        if let Some((gain, victim)) = best {
            let means = Means::held_if(self.hand.copies(Rank::Joker) > 0);
            add_hit(inputs, hit_input(relation, means, Way::Joker, victim), gain - JOKER_KEPT, 1.0);
        }
    }

    /// What a colour's team gains if its peg with `to_go` lands on the victim; `None` if the in-spot is taken.
    fn gain(&self, colour: Seat, to_go: u8, victim: &Runner) -> Option<f32> {
        let board = self.scene.board;
        let prize = if board.team(colour) != board.team(victim.colour) {
            -victim.sent_back
        } else if self.scene.pegs[victim.colour.index()].0.contains(&IN_SPOT) {
            return None;
        } else {
            victim.sent_on
        };
        Some(prize + self.scene.worth(colour).gain(to_go, board.distance_from(Place::Track(victim.hole), colour)))
    }
}

/// What each of two pegs has at stake if the other hits it.
fn neighbours(own: &Runner, other: &Runner, way: Way, gap: u8, inputs: &mut Inputs) {
    let first = NEIGHBOUR + ((other.relation as usize * 2 + way as usize) * FORWARD + usize::from(gap - 1) / 2) * 2;
    for (input, peg) in (first..).zip([own, other]) {
        inputs.add(input, PER_TURN * if other.relation.is_friend() { peg.sent_on } else { peg.sent_back });
    }
}

/// The input for the first mark of a kind of hit.
fn hit_input(hitter: Relation, means: Means, way: Way, victim: &Runner) -> usize {
    let hitter = hitter as usize + if hitter == Relation::Own { means as usize } else { 0 };
    let victim = usize::from(victim.relation.is_friend()) + usize::from(victim.relation == Relation::Own);
    HIT + ((hitter * Way::COUNT + way as usize) * 3 + victim) * MARKS
}

/// A gain a whole space below the first mark is no temptation, and is left out.
fn add_hit(inputs: &mut Inputs, first: usize, gain: f32, amount: f32) {
    match ((gain - FIRST_MARK) / BETWEEN_MARKS).min(MARKS as f32 - 1.0) {
        ..=-1.0 => {}
        place @ ..0.0 => inputs.add(first, amount * (1.0 + place)),
        place => {
            let below = (place as usize).min(MARKS - 2);
            let beyond = place - below as f32;
            inputs.add(first + below, amount * (1.0 - beyond));
            inputs.add(first + below + 1, amount * beyond);
        }
    }
}
