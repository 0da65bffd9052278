//! Cards as a bot counts them: by what they do, without suits or order.

use pegs_engine::{Card, Observation, Rank, Rules};

pub(crate) const RANKS: usize = Rank::ALL.len();

/// How long `normal` holds a card of each rank, in tenths of the average. Hidden hands are sampled in proportion.
const TIME_IN_HAND: [u16; RANKS] = [13, 12, 12, 12, 10, 8, 15, 14, 11, 8, 6, 6, 6, 5];

/// What each rank does under a table's rules, looked up once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RankTable {
    kinds: [Rank; RANKS],
    walk_lengths: [Option<i8>; RANKS],
    has_house_rule: [bool; RANKS],
}

impl RankTable {
    pub(crate) fn new(rules: &Rules) -> Self {
        let does = |rank: Rank| (rank.powers(rules), rank.comes_out());
        Self {
            kinds: Rank::ALL.map(|rank| Rank::ALL.into_iter().find(|&kind| does(kind) == does(rank)).unwrap_or(rank)),
            walk_lengths: Rank::ALL.map(|rank| rank.powers(rules).whole),
            has_house_rule: Rank::ALL.map(|rank| rank.powers(rules) != rank.powers(&Rules::default())),
        }
    }

    /// A card's kind is the lowest rank that does the same: a jack stands for all three faces, unless they are ranked.
    pub(crate) const fn kind(&self, card: Card) -> Rank {
        self.kinds[card.rank() as usize]
    }

    /// How many holes the rank moves one peg; negative for backward.
    pub(crate) const fn walk_length(&self, rank: Rank) -> Option<i8> {
        self.walk_lengths[rank as usize]
    }

    /// Whether a house rule changes the rank.
    pub(crate) const fn has_house_rule(&self, rank: Rank) -> bool {
        self.has_house_rule[rank as usize]
    }

    pub(crate) fn count_cards(&self, cards: &[Card]) -> CardCounts {
        cards.iter().map(|&card| self.kind(card)).collect()
    }

    /// The cards that are in the other hands or in the draw pile.
    pub(crate) fn unseen(&self, observation: &Observation) -> CardCounts {
        let mut unseen = self.count_cards(&Card::all(observation.position.board.size()));
        observation.position.hand.iter().chain(&observation.played).for_each(|&card| unseen.remove(self.kind(card)));
        unseen
    }
}

/// How many cards there are of each [kind](RankTable::kind).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct CardCounts {
    copies: [u8; RANKS],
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

    pub(crate) const fn copies(&self, kind: Rank) -> u8 {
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
        let width = |kind: Rank| f32::from(u16::from(self.copies(kind)) * weights[kind as usize]);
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
