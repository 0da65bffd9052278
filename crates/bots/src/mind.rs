//! How `strong` picks without searching: the evaluation shortlists, and the critic decides.

use arrayvec::ArrayVec;
use pegs_engine::{Board, Choice, Position, Seat};

use crate::{
    cards::{Guide, Tally},
    evaluation::{Critic, Inputs, Judge, Outlook, Rating, Scene, Weights},
};

/// Ratings this close are of the same result reached in two ways, such as a split in either order.
const SAME: f32 = 1e-4;
/// Setting a turn up, and asking the critic once, take about as long as rating this many choices.
const WORK_PER_TURN: usize = 15;
const WORK_PER_APPRAISAL: usize = 12;

/// How many of the evaluation's favourites the critic sees.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Breadth {
    most: usize,
    /// A choice rated this many turns below the best is left out.
    margin: f32,
}

impl Breadth {
    /// Just the favourite, which is how `normal` plays.
    pub(crate) const ONE: Self = Self { most: 1, margin: 0.0 };
    /// For imagined turns, of which there are thousands.
    pub(crate) const NARROW: Self = Self { most: 3, margin: 2.0 };
    /// For a real turn.
    pub(crate) const WIDE: Self = Self { most: 12, margin: 4.0 };
}

/// A shortlisted choice.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate<'c> {
    pub(crate) choice: &'c Choice,
    /// The colour that the evaluation rated.
    pub(crate) colour: Seat,
    pub(crate) rating: Rating,
    /// What the critic makes of it, to compare with the turn's other candidates; 0 if there are none.
    pub(crate) worth: f32,
}

type Shortlist<'c> = ArrayVec<Candidate<'c>, { Breadth::WIDE.most + 1 }>;

/// By how many turns a team leads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Appraisal {
    pub(crate) lead: f32,
    /// What the critic adds; none once the game has been won.
    pub(crate) correction: Option<f32>,
}

impl Appraisal {
    pub(crate) fn total(self) -> f32 {
        self.lead + self.correction.unwrap_or(0.0)
    }
}

/// All that a bot judges with.
pub(crate) struct Mind<'a> {
    critic: &'a Critic,
    pub(crate) guide: &'a Guide,
    outlook: Outlook,
    /// What the critic saw last.
    pub(crate) inputs: Inputs,
    /// The work done so far, as an [`Effort`](crate::Effort) counts it.
    pub(crate) work: usize,
}

impl<'a> Mind<'a> {
    pub(crate) fn new(critic: &'a Critic, guide: &'a Guide, outlook: Outlook) -> Self {
        Self { critic, guide, outlook, inputs: Inputs::default(), work: 0 }
    }

    /// The best of a position's choices, the very best first.
    pub(crate) fn rank<'c>(
        &mut self,
        position: &Position,
        hand: Tally,
        choices: &'c [Choice],
        breadth: Breadth,
    ) -> Shortlist<'c> {
        self.work += WORK_PER_TURN + choices.len();
        let judge = Judge::new(Weights::learned(), self.guide, &self.outlook, position, hand);
        let mut candidates = shortlist(&judge, choices, breadth);
        if candidates.len() > 1 {
            for candidate in &mut candidates {
                let (mut board, mut kept) = (position.board, hand);
                if let Choice::Play(_, play) = candidate.choice {
                    board.apply(play);
                }
                kept.remove(self.guide.kind(candidate.choice.card()));
                let appraisal = self.appraise(&board, position.seat, candidate.colour, &kept);
                candidate.worth = appraisal.total() + candidate.rating.hand;
            }
            candidates.sort_by(|this, that| that.worth.total_cmp(&this.worth));
        }
        candidates
    }

    /// The lead of a seat's team, not counting hands, after its turn with the colour `moved`.
    pub(crate) fn appraise(&mut self, board: &Board, seat: Seat, moved: Seat, kept: &Tally) -> Appraisal {
        self.work += WORK_PER_APPRAISAL;
        let scene = Scene::new(Weights::learned(), board, seat, moved);
        let correction = (!scene.is_over).then(|| {
            scene.describe(self.guide, &self.outlook, kept, &mut self.inputs);
            self.critic.correction(&self.inputs)
        });
        Appraisal { lead: scene.lead, correction }
    }
}

/// The evaluation's favourites, in its order.
fn shortlist<'c>(judge: &Judge, choices: &'c [Choice], breadth: Breadth) -> Shortlist<'c> {
    let mut best = Shortlist::new();
    let mut floor = f32::MIN;
    for (choice, rating) in judge.rate_all(choices) {
        let total = rating.total();
        if total < floor {
            continue;
        }
        let place = best.iter().take_while(|better| better.rating.total() > total + SAME).count();
        if best.get(place).is_none_or(|next| next.rating.total() < total - SAME) {
            best.insert(place, Candidate { choice, colour: judge.colour(), rating, worth: 0.0 });
            best.truncate(breadth.most);
            floor = floor.max(total - breadth.margin);
        }
    }
    best.retain(|candidate| candidate.rating.total() >= floor);
    best
}
