//! Chooses by the evaluation and, as far as the effort allows, by looking ahead.

mod race;
mod rollout;

use pegs_engine::{Choice, Position, SeatView};
use rand::Rng;

use self::{race::Race, rollout::Rollouts};
use crate::{
    Effort,
    cards::Guide,
    evaluation::{Judge, Outlook, Rating, Weights},
};

/// The most choices that are played out.
const SHORTLIST: usize = 8;
/// A choice rated this many turns below the best is not played out.
const MARGIN: f32 = 3.0;
/// Ratings this close are of the same result reached in two ways, such as a split in either order.
const SAME: f32 = 1e-4;

/// The best choice that `effort` can find; with none, the one that the evaluation rates highest.
pub(crate) fn choose(view: &SeatView, effort: Effort, rng: &mut impl Rng) -> Option<Choice> {
    let position = &view.position;
    let choices = position.legal_actions();
    if let Some(winning) = choices.iter().find(|choice| wins(position, choice)) {
        return Some(winning.clone());
    }
    let (weights, guide) = (Weights::learned(), Guide::new(position.board.rules()));
    let unseen = guide.unseen(view);
    let outlook = Outlook::new(&unseen, position.board.rules());
    let judge = Judge::new(weights, &guide, &outlook, position, guide.tally(&position.hand));
    let shortlist = shortlist(judge.rate_all(&choices).collect());

    let mut race = Race::new(shortlist.iter().map(|(_, rating)| rating.total()));
    let mut rollouts = Rollouts::new(view, weights, &guide, &outlook, unseen, judge.colour());
    let mut spent = 0;
    // Each deal is expected to cost what the last one did.
    let mut last_cost = shortlist.len() * rollouts.usual_work();
    while !race.is_decided() && spent + last_cost <= effort.work {
        let mut deal = rollouts.deal(rng);
        race.run(|runner| deal.play_out(shortlist[runner].0, shortlist[runner].1));
        last_cost = deal.work();
        spent += last_cost;
    }
    race.leader().map(|runner| shortlist[runner].0.clone())
}

fn wins(position: &Position, choice: &Choice) -> bool {
    let Choice::Play(_, play) = choice else { return false };
    let mut board = position.board;
    board.apply(play);
    board.team_from(position.seat).all(|colour| board.is_finished(colour))
}

/// The choices that are worth a closer look, best first.
fn shortlist(mut rated: Vec<(&Choice, Rating)>) -> Vec<(&Choice, Rating)> {
    rated.sort_by(|(_, this), (_, that)| that.total().total_cmp(&this.total()));
    rated.dedup_by(|(_, this), (_, that)| (this.total() - that.total()).abs() < SAME);
    rated.truncate(SHORTLIST);
    let floor = rated.first().map_or(0.0, |(_, best)| best.total() - MARGIN);
    rated.retain(|(_, rating)| rating.total() >= floor);
    rated
}
