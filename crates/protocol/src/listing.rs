//! Lists a turn's plays in a message of bounded size. Under a sheet with `cards` a turn can have tens of thousands, so
//! one offer may stand for many, and a client asks for those once it has chosen a card, a peg or a first step.

use pegs_engine::{Card, Choice, Peg, Place, Play, Position, SplitPart, for_each_play_where};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{More, Offer};

/// The most that a list of offers takes as JSON. The rest of a message's 64 KiB is for the table, the log and the chat.
const MAX_BYTES: usize = 32 * 1024;

/// The beginning that some plays share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Beginning {
    /// The card.
    pub card: Card,
    /// The peg of the first step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peg: Option<Peg>,
    /// Where the first step goes. It counts only together with `peg`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Place>,
}

/// How far plays are folded into one offer: first the splits, then the jumps and swaps, and last of all the walks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Folding {
    Nothing,
    SplitsByStep,
    SplitsByPeg,
    LeapsByPeg,
    AllByCard,
}

/// One play that stands for those which the folding has put together with it.
#[derive(Clone)]
struct Group {
    card: Card,
    play: Play,
    more: Option<More>,
}

/// What the seat on turn is offered. Without `cards` in the rules, that is every legal action.
pub fn offers(position: &Position) -> Vec<Offer> {
    let offer = |choice| Offer::to(position.seat, choice, &position.board);
    if !position.board.rule_set().changes_cards() || position.board.winner().is_some() {
        return position.legal_actions().into_iter().map(offer).collect();
    }
    let cards: Vec<_> = position.distinct_cards().map(|card| Beginning { card, peg: None, to: None }).collect();
    let mut offers = list(position, &cards, Folding::AllByCard);
    if !offers.iter().filter_map(Offer::card_use).any(|(card, _)| position.obliges(card)) {
        offers.extend(position.instead_of_playing().into_iter().map(offer));
    }
    offers
}

/// The plays that a card's own powers give with this beginning. One may still stand for others, but only for those
/// that share a longer beginning.
pub fn offers_from(position: &Position, beginning: Beginning) -> Vec<Offer> {
    let most = match (beginning.peg, beginning.to) {
        (None, _) => Folding::LeapsByPeg,
        (Some(_), None) => Folding::SplitsByStep,
        (Some(_), Some(_)) => Folding::Nothing,
    };
    if position.hand.contains(&beginning.card) { list(position, &[beginning], most) } else { Vec::new() }
}

/// The plays with these beginnings, folded no further than they must be in order to fit, and no further than `most`.
fn list(position: &Position, beginnings: &[Beginning], most: Folding) -> Vec<Offer> {
    let size = |groups: &[Group]| groups.iter().map(|group| bytes(&group.play)).sum::<usize>();
    let (mut groups, whole_size) = gather(position, beginnings, Folding::SplitsByStep);
    if whole_size <= MAX_BYTES || most == Folding::Nothing {
        groups = gather(position, beginnings, Folding::Nothing).0;
    }
    for folding in [Folding::SplitsByPeg, Folding::LeapsByPeg, Folding::AllByCard] {
        if folding <= most && size(&groups) > MAX_BYTES {
            groups = fold(position, groups, folding);
        }
    }
    let offer = |Group { card, play, more }| Offer {
        more,
        ..Offer::to(position.seat, Choice::Play(card, play), &position.board)
    };
    groups.into_iter().map(offer).collect()
}

/// The plays, with the splits that share a first step folded unless `folding` is none, and their size if unfolded.
fn gather(position: &Position, beginnings: &[Beginning], folding: Folding) -> (Vec<Group>, usize) {
    let (mut groups, mut whole_size) = (Vec::<Group>::new(), 0);
    for &Beginning { card, peg, to } in beginnings {
        let wanted = |part: SplitPart| !part.is_first || peg.is_none_or(|peg| peg == part.peg);
        for_each_play_where(&position.board, position.seat, card.rank(), wanted, |play| {
            let first = play.steps[0];
            if peg.is_some_and(|peg| peg != first.peg || to.is_some_and(|to| to != first.to)) {
                return;
            }
            whole_size += bytes(play);
            let folds = folding != Folding::Nothing && is_split(play);
            match groups.last_mut().filter(|last| last.card == card && is_split(&last.play)) {
                Some(last) if folds && last.play.steps[0] == first => last.more = Some(More::Step),
                _ => groups.push(Group { card, play: play.clone(), more: None }),
            }
        });
    }
    (groups, whole_size)
}

fn fold(position: &Position, groups: Vec<Group>, folding: Folding) -> Vec<Group> {
    let mut folded: Vec<(_, Group)> = Vec::new();
    for group in groups {
        let Group { card, ref play, .. } = group;
        let (peg, is_leap) = (play.steps[0].peg, play.by[0] == 0);
        let (more, peg) = match folding {
            Folding::AllByCard => (Some(More::Card), None),
            Folding::LeapsByPeg if is_leap => (Some(More::Peg), Some(peg)),
            _ => (is_split(play).then_some(More::Peg), Some(peg)),
        };
        // Each use of a card keeps an offer of its own, so that `you.cards` can name them all.
        let card_use = || Offer::new(Choice::Play(card, play.clone()), &position.board).card_use();
        let key = more.map(|_| (card_use(), peg));
        match folded.iter_mut().rfind(|(other, _)| key.is_some() && *other == key) {
            Some((_, first)) => first.more = more,
            None => folded.push((key, group)),
        }
    }
    folded.into_iter().map(|(_, group)| group).collect()
}

fn is_split(play: &Play) -> bool {
    matches!(play.by[..], [first, _] if first != 0)
}

/// At least the length of a play's offer as JSON.
fn bytes(play: &Play) -> usize {
    let effects = if play.only_walks() { 0 } else { 30 + 45 * play.steps.len() + 75 * play.hits.len() };
    90 + 30 * play.steps.len() + effects
}
