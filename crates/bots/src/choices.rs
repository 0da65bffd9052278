//! The choices that a bot looks at. A sheet's split can have thousands of plays, far too many to rate, so each half is
//! scored by itself and only the best halves are put together.

use pegs_engine::{
    Board, Card, Choice, MAX_SEATS, PEGS_PER_SEAT, Place, Play, Position, SplitKind, SplitPart, for_each_first_half,
    for_each_play, for_each_play_where,
};

use crate::evaluation::PlayScorer;

/// How many halves of each length are kept.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Breadth(usize);

impl Breadth {
    /// For a real turn.
    pub(crate) const WIDE: Self = Self(6);
    /// For the turns of a playout, of which a search has thousands.
    pub(crate) const NARROW: Self = Self(2);
}

/// The longest half of a split is a ranked king's.
const LONGEST_HALF: usize = 12;

/// The legal actions. Under a sheet with `cards`, a card that splits either way has only its promising splits.
pub(crate) fn choices(position: &Position, breadth: Breadth) -> Vec<Choice> {
    let Position { board, seat, .. } = position;
    if cards_with_many_splits(position) == 0 || board.winner().is_some() {
        return position.legal_actions();
    }
    let mut choices = Vec::new();
    for card in position.distinct_cards() {
        let earlier = choices.len();
        if has_many_splits(position, card) {
            let halves = best_halves(position, card, breadth);
            let is_kept = |half: SplitPart| halves[half.peg.index()] & bit(half.by) != 0;
            for_each_play_where(board, *seat, card.rank(), is_kept, |play| {
                choices.push(Choice::Play(card, play.clone()))
            });
        }
        // The best halves may not fit together. A short list must be whole, or a move could seem forced.
        if choices.len() - earlier < breadth.0 {
            choices.truncate(earlier);
            for_each_play(board, *seat, card.rank(), |play| choices.push(Choice::Play(card, play.clone())));
        }
    }
    if !choices.iter().any(|choice| position.obliges(choice.card())) {
        choices.extend(position.instead_of_playing());
    }
    choices
}

/// How many of the hand's cards have their splits thinned out.
pub(crate) fn cards_with_many_splits(position: &Position) -> usize {
    position.distinct_cards().filter(|&card| has_many_splits(position, card)).count()
}

fn has_many_splits(Position { board, seat, .. }: &Position, card: Card) -> bool {
    match board.rule_set().powers(card.rank()).split {
        SplitKind::AnyColours => true,
        SplitKind::Any | SplitKind::Opposite => {
            board.colours_moved_by(*seat).len() > 1 && board.rule_set().changes_cards()
        }
        _ => false,
    }
}

const fn bit(by: i8) -> u32 {
    1 << (by + LONGEST_HALF as i8)
}

/// For each peg, a [`bit`] for each count that is worth trying: the best of each length, and all that end in home.
fn best_halves(position: &Position, card: Card, Breadth(most): Breadth) -> [u32; MAX_SEATS * PEGS_PER_SEAT] {
    let board: &Board = &position.board;
    let scorer = PlayScorer::new(board, position.seat);
    let mut kept = [0; _];
    let mut scored = Vec::with_capacity(256);
    for_each_first_half(board, position.seat, card.rank(), |half: &Play| {
        let (step, by) = (half.steps[0], half.by[0]);
        if matches!(step.to, Place::Home(_)) {
            kept[step.peg.index()] |= bit(by);
        } else {
            scored.push((by, scorer.gain(half), step.peg));
        }
    });
    // Where one half must go each way, the best forward halves are of no use without the best backward ones.
    let one_each_way = board.rule_set().powers(card.rank()).split == SplitKind::Opposite;
    let group = |by: i8| if one_each_way { by } else { by.abs() };
    scored.sort_unstable_by(|this, that| group(this.0).cmp(&group(that.0)).then(that.1.total_cmp(&this.1)));
    for same_length in scored.chunk_by(|this, that| group(this.0) == group(that.0)) {
        let most = if one_each_way { most.div_ceil(2) } else { most };
        same_length.iter().take(most).for_each(|&(by, _, peg)| kept[peg.index()] |= bit(by));
    }
    kept
}
