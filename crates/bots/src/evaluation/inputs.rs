//! The inputs of the evaluation's network. Each is the index of a row of weights; few are active at a time.

use arrayvec::ArrayVec;
use pegs_engine::{Board, HomeEntry, JokerRule, Mercy, PEGS_PER_SEAT, Rank, Seat, TableSize};

use super::{
    CardOdds,
    distances::{Distances, HOME_PATTERNS, IN_SPOT, start},
    hit_map::HitMap,
};
use crate::cards::{CardCounts, RANKS, RankTable};

/// A peg with less than this to go is within two cards of home.
const NEAR: usize = 26;
/// A peg up to this far past its in-spot can back up to it with two eights.
const PAST: usize = 16;
/// Other pegs are placed only to within this many holes.
const BUCKET_WIDTH: usize = 4;
/// The hand takes a peg to its hole in home with one card, with two, or not at all.
const REACH_CLASSES: usize = 3;
/// The first, second and later copies of a card are worth different amounts.
const COPIES: usize = 3;
const JUMP_BUCKETS: usize = 8;

// The first input of each group.
const SIZE: usize = 0;
const FLAG: usize = SIZE + TableSize::ALL.len();
const SURPLUS: usize = FLAG + 4;
const JUMP: usize = SURPLUS + 4;
const CARD: usize = JUMP + 2 * JUMP_BUCKETS;
const HOME: usize = CARD + 2 * RANKS * COPIES;
const CLOSE_PEG: usize = HOME + HOME_PATTERNS * (PEGS_PER_SEAT + 1);
const FAR_PEG: usize = CLOSE_PEG + (NEAR + PAST) * PEGS_PER_SEAT * REACH_CLASSES;
pub(super) const INPUTS: usize = FAR_PEG + TableSize::Eight.track_length() as usize / BUCKET_WIDTH;

/// The most inputs that are active at once: the context, six cards, the home and five pegs.
pub(super) const MAX_ACTIVE: usize = 11 + 6 + 1 + PEGS_PER_SEAT;

/// The inputs that no choice changes, each with its amount.
pub(super) type FixedInputs = ArrayVec<(usize, f32), 11>;

pub(super) fn context(board: &Board, colour: Seat, card_odds: &CardOdds, hit_map: &HitMap) -> FixedInputs {
    let mut context = FixedInputs::new();
    table(board, colour, card_odds, |input, amount| context.push((input, amount)));
    for (first, distance) in [JUMP, JUMP + JUMP_BUCKETS].into_iter().zip(hit_map.jumps) {
        context.push((first + (usize::from(distance - IN_SPOT) / BUCKET_WIDTH).min(JUMP_BUCKETS - 1), 1.0));
    }
    context
}

/// The table's size and rules, whether a teammate helps with the colour, and the cards to come.
pub(super) fn table(board: &Board, colour: Seat, card_odds: &CardOdds, mut active: impl FnMut(usize, f32)) {
    let rules = board.rules();
    let is_helped = board.team_from(colour).last().is_some_and(|teammate| board.is_finished(teammate));
    let flags = [
        is_helped,
        rules.mercy != Mercy::default(),
        rules.joker == JokerRule::Forced,
        rules.home_entry == HomeEntry::Automatic,
    ];
    active(SIZE + size_index(board.size()), 1.0);
    (FLAG..).zip(flags).filter(|&(_, set)| set).for_each(|(input, _)| active(input, 1.0));
    (SURPLUS..).zip(card_odds.surplus).for_each(|(input, amount)| active(input, amount));
}

pub(super) const fn size_index(size: TableSize) -> usize {
    (size.count() - TableSize::Four.count()) / 2
}

/// The input for a hand's first (0) or a later copy of a card.
pub(super) fn card(ranks: &RankTable, kind: Rank, copy: u16) -> usize {
    let role = ranks.role(kind);
    let variant = usize::from(role.by_house_rule) * RANKS + role.rank as usize;
    CARD + variant * COPIES + usize::from(copy).min(COPIES - 1)
}

pub(super) fn hand(ranks: &RankTable, hand: &CardCounts, mut active: impl FnMut(usize)) {
    for kind in hand.kinds() {
        (0..hand.copies(kind)).for_each(|copy| active(card(ranks, kind, copy)));
    }
}

/// The home's pattern with the number in start, then each other peg that still has to move.
#[inline]
pub(super) fn pegs(size: TableSize, pegs: Distances, reach: Reach, mut active: impl FnMut(usize)) {
    let home = pegs.home_pattern();
    active(HOME + home * (PEGS_PER_SEAT + 1) + pegs.in_start(size));

    let settled = home.trailing_ones() as u8;
    for distance in pegs.0.into_iter().filter(|distance| (settled..start(size)).contains(distance)) {
        let past = usize::from(size.track_length() + IN_SPOT - distance);
        let close = |slot: usize, ahead: usize, reach_class: usize| {
            CLOSE_PEG + (slot * PEGS_PER_SEAT + ahead) * REACH_CLASSES + reach_class
        };
        active(if usize::from(distance) < NEAR {
            let ahead = pegs.0.iter().filter(|&&other| other < distance).count();
            close(distance.into(), ahead, reach.forward(usize::from(distance) - ahead))
        } else if past <= PAST {
            let ahead = pegs.in_home();
            close(NEAR + past - 1, ahead, reach.after_backing_up(past + ahead))
        } else {
            FAR_PEG + usize::from(distance) / BUCKET_WIDTH
        });
    }
}

/// The lengths that a hand can walk, a bit for each.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Reach {
    one_card: u32,
    two_cards: u32,
    backward: u32,
}

impl Reach {
    pub(super) fn of(ranks: &RankTable, hand: &CardCounts) -> Self {
        let mut reach = Self::default();
        for kind in hand.kinds() {
            let mut forward = 0;
            for by in ranks.powers(kind).walk.iter() {
                *(if by > 0 { &mut forward } else { &mut reach.backward }) |= 1 << by.unsigned_abs();
            }
            let other_cards = reach.one_card | if hand.copies(kind) > 1 { forward } else { 0 };
            ranks.powers(kind).walk.iter().filter(|&by| by > 0).for_each(|by| reach.two_cards |= other_cards << by);
            reach.one_card |= forward;
        }
        reach
    }

    /// Whether one card walks this length, forward or backward.
    pub(super) const fn walks(self, by: i8) -> bool {
        (if by > 0 { self.one_card } else { self.backward }) >> by.unsigned_abs() & 1 == 1
    }

    /// 2 if one card walks this length, 1 if two do, otherwise 0.
    fn forward(self, length: usize) -> usize {
        (2 * (self.one_card >> length & 1)).max(self.two_cards >> length & 1) as usize
    }

    /// For a peg just past its in-spot: 0 without a card that backs up, 2 if that and one more card take it to its hole in
    /// home, otherwise 1. `offset` is how far past it is, plus the pegs already in home.
    fn after_backing_up(self, offset: usize) -> usize {
        let Some(furthest) = self.backward.checked_ilog2() else { return 0 };
        let rest = (furthest as usize + usize::from(IN_SPOT)).saturating_sub(offset);
        1 + (self.one_card >> rest & 1) as usize
    }
}
