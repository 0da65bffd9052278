//! Names from earlier releases, kept so that programs which use them still compile.

/// The earlier name of [`Observation`](crate::Observation).
pub use crate::Observation as SeatView;
use crate::{
    Board, BoardError, Card, Game, Misfit, PEGS_PER_SEAT, Place, Rank, RuleSet, Rules, Seat, Seed, SplitKind, TableSize,
};

/// What a rank can do under some [`Rules`], apart from coming out and the joker's jump.
/// [`CardPowers`](crate::CardPowers) says it for any sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Powers {
    /// The count that one peg may walk.
    pub whole: Option<i8>,
    /// The pairs of counts that two pegs may walk.
    pub splits: &'static [(i8, i8)],
    /// Whether a peg may change places with another colour's.
    pub swaps: bool,
}

impl Rank {
    /// What a card of this rank can do under these rules.
    pub fn powers(self, rules: &Rules) -> Powers {
        let powers = *RuleSet::from(*rules).powers(self);
        #[rustfmt::skip]
        let splits: &[_] = match powers.split {
            SplitKind::None => &[],
            SplitKind::Forward => &[(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 1)],
            _ => &[
                (1, -8), (2, -7), (3, -6), (4, -5), (5, -4), (6, -3), (7, -2), (8, -1),
                (-1, 8), (-2, 7), (-3, 6), (-4, 5), (-5, 4), (-6, 3), (-7, 2), (-8, 1),
            ],
        };
        Powers { whole: powers.walk.iter().next(), splits, swaps: powers.swap }
    }
}

impl Board {
    /// [`Board::under`] for house rules.
    pub fn new(size: TableSize, rules: Rules) -> Self {
        Self::under(size, rules.into())
    }

    /// [`Board::from_places_under`] for house rules.
    pub fn from_places(seats: &[[Place; PEGS_PER_SEAT]], rules: Rules) -> Result<Self, BoardError> {
        Self::from_places_under(seats, rules.into())
    }

    /// The [house rules](RuleSet::house_rules) among the board's rules.
    pub const fn rules(&self) -> &Rules {
        self.rule_set().house_rules()
    }
}

impl Game {
    /// [`Game::under`] for house rules.
    pub fn new(size: TableSize, rules: Rules, dealer: Seat, seed: Seed) -> Self {
        Self::under(size, rules.into(), dealer, seed)
    }

    /// [`Game::restore_under`] for house rules.
    pub fn restore(size: TableSize, rules: Rules, dealer: Seat, seed: Seed, deck: Vec<Card>) -> Result<Self, Misfit> {
        Self::restore_under(size, rules.into(), dealer, seed, deck)
    }
}

impl Card {
    /// The standard game's [`RuleSet::deck`].
    pub fn all(size: TableSize) -> Vec<Self> {
        RuleSet::default().deck(size)
    }
}

impl Seed {
    /// The standard game's [`Seed::deck_under`].
    pub fn deck(&self, size: TableSize) -> Vec<Card> {
        self.deck_under(size, &RuleSet::default())
    }
}
