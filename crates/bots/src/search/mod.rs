//! Chooses by the evaluation and the critic and, as far as the effort allows, by looking ahead.

mod guess;
mod race;

use pegs_engine::{Choice, Position, SeatView};
use rand::Rng;

use self::{guess::guesses, race::Race};
use crate::{
    Effort,
    cards::Guide,
    evaluation::{Critic, Outlook},
    mind::{Breadth, Mind},
};

/// The most choices that are played out.
const RUNNERS: usize = 6;
/// A choice that the critic puts this many turns below the best is not played out.
const MARGIN: f32 = 1.5;

/// The best of the choices that `breadth` lets through, as far as `effort` can tell.
pub(crate) fn choose(view: &SeatView, breadth: Breadth, effort: Effort, rng: &mut impl Rng) -> Option<Choice> {
    let position = &view.position;
    let choices = position.legal_actions();
    if let Some(winning) = choices.iter().find(|choice| wins(position, choice)) {
        return Some(winning.clone());
    }
    let guide = Guide::new(position.board.rules());
    let (hand, unseen) = (guide.tally(&position.hand), guide.unseen(view));
    let mut mind = Mind::new(Critic::learned(), &guide, Outlook::new(&unseen, position.board.rules()));
    let candidates = mind.rank(position, hand, &choices, breadth);
    let floor = candidates.first()?.worth - MARGIN;
    let worths = candidates.iter().map(|candidate| candidate.worth);

    let mut race = Race::new(worths.take(RUNNERS).take_while(|&worth| worth >= floor));
    let mut guesses = guesses(view, hand, unseen, rng);
    while !race.is_decided()
        && mind.work < effort.work
        && let Some(guess) = guesses.next()
    {
        race.run(|runner| guess.play_out(&mut mind, &candidates[runner]));
    }
    race.leader().map(|runner| candidates[runner].choice.clone())
}

fn wins(position: &Position, choice: &Choice) -> bool {
    let Choice::Play(_, play) = choice else { return false };
    let mut board = position.board;
    board.apply(play);
    board.team_from(position.seat).all(|colour| board.is_finished(colour))
}
