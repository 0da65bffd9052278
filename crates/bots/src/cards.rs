//! Cards as a bot counts them: by what they do, without suits or order.

use pegs_engine::{Card, CardPowers, Observation, Rank, RuleSet};

use crate::roles::Role;

pub(crate) const RANKS: usize = Rank::ALL.len();

/// How long `normal` holds a card of each rank, in tenths of the average. Hidden hands are sampled in proportion.
const TIME_IN_HAND: [u16; RANKS] = [13, 12, 12, 12, 10, 8, 15, 14, 11, 8, 6, 6, 6, 5];

/// What each rank does under a table's rules, looked up once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RankTable {
    rules: RuleSet,
    kinds: [Rank; RANKS],
    roles: [Role; RANKS],
}

impl RankTable {
    pub(crate) fn new(rules: &RuleSet) -> Self {
        let kind = |rank| Rank::ALL.into_iter().find(|&kind| rules.powers(kind).is_like(rules.powers(rank)));
        Self {
            rules: *rules,
            kinds: Rank::ALL.map(|rank| kind(rank).unwrap_or(rank)),
            roles: Rank::ALL.map(|rank| Role::of(rules.powers(rank))),
        }
    }

    /// A card's kind is the lowest rank that does the same: a jack stands for all three faces, unless they are ranked.
    pub(crate) const fn kind(&self, card: Card) -> Rank {
        self.kinds[card.rank() as usize]
    }

    pub(crate) const fn powers(&self, rank: Rank) -> &CardPowers {
        self.rules.powers(rank)
    }

    /// The card that the networks take this rank for.
    pub(crate) const fn role(&self, rank: Rank) -> Role {
        self.roles[rank as usize]
    }

    /// A rank's share of the whole deck.
    pub(crate) const fn share(&self, rank: Rank) -> f32 {
        let jokers = self.rules.jokers() as f32;
        (if matches!(rank, Rank::Joker) { jokers } else { 4.0 }) / (52.0 + jokers)
    }

    pub(crate) fn count_cards(&self, cards: &[Card]) -> CardCounts {
        cards.iter().map(|&card| self.kind(card)).collect()
    }

    /// The cards that are in the other hands or in the draw pile.
    pub(crate) fn unseen(&self, observation: &Observation) -> CardCounts {
        let mut unseen = self.count_cards(&self.rules.deck(observation.position.board.size()));
        observation.position.hand.iter().chain(&observation.played).for_each(|&card| unseen.remove(self.kind(card)));
        unseen
    }
}

/// How many cards there are of each [kind](RankTable::kind).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct CardCounts {
    copies: [u16; RANKS],
    /// A bit for each kind with a copy, so that a hand is listed without a search.
    present: u16,
}

impl CardCounts {
    pub(crate) const fn add(&mut self, kind: Rank) {
        self.copies[kind as usize] += 1;
        self.present |= 1 << kind as usize;
    }

    /// The sum of both counts.
    pub(crate) fn with(self, more: &Self) -> Self {
        Self {
            copies: std::array::from_fn(|kind| self.copies[kind] + more.copies[kind]),
            present: self.present | more.present,
        }
    }

    /// Takes out one copy, if there is any.
    pub(crate) fn remove(&mut self, kind: Rank) {
        let copies = &mut self.copies[kind as usize];
        *copies = copies.saturating_sub(1);
        self.present &= !(u16::from(*copies == 0) << kind as usize);
    }

    pub(crate) const fn copies(&self, kind: Rank) -> u16 {
        self.copies[kind as usize]
    }

    pub(crate) fn total(&self) -> usize {
        self.copies.iter().map(|&copies| usize::from(copies)).sum()
    }

    /// The kinds with at least one copy.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Rank> + use<> {
        let mut left = self.present;
        std::iter::from_fn(move || {
            let kind = Rank::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*kind)
        })
    }

    /// Takes out the card that lies this fraction of the way through the sorted cards.
    pub(crate) fn take_at(&mut self, fraction: f32) -> Option<Rank> {
        self.take_weighted(fraction, &[1; RANKS])
    }

    /// As [`take_at`](Self::take_at), but each rank is weighted by how long players hold it.
    pub(crate) fn take_held_at(&mut self, fraction: f32) -> Option<Rank> {
        self.take_weighted(fraction, &TIME_IN_HAND)
    }

    fn take_weighted(&mut self, fraction: f32, weights: &[u16; RANKS]) -> Option<Rank> {
        let width = |kind: Rank| f32::from(self.copies(kind) * weights[kind as usize]);
        let threshold = fraction * self.kinds().map(width).sum::<f32>();
        let mut passed = 0.0;
        let kind = self.kinds().find(|&kind| {
            passed += width(kind);
            threshold < passed
        })?;
        self.remove(kind);
        Some(kind)
    }
}

impl FromIterator<Rank> for CardCounts {
    fn from_iter<Kinds: IntoIterator<Item = Rank>>(kinds: Kinds) -> Self {
        let mut count_cards = Self::default();
        kinds.into_iter().for_each(|kind| count_cards.add(kind));
        count_cards
    }
}
