//! Playing cards.

use std::{fmt, str::FromStr};

use arrayvec::{ArrayString, ArrayVec};

use crate::spelling::{Misspelt, spelt_as_text};

/// The cards a seat holds, in the order drawn.
pub type Hand = ArrayVec<Card, 6>;

/// What a card is worth. Only the rank matters to a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Ace,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Joker,
}

impl Rank {
    /// Every rank; `rank as usize` is its index.
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = [
        Self::Ace, Self::Two, Self::Three, Self::Four, Self::Five, Self::Six, Self::Seven,
        Self::Eight, Self::Nine, Self::Ten, Self::Jack, Self::Queen, Self::King, Self::Joker,
    ];

    const SPELLINGS: [&str; 14] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER"];

    /// Whether this rank brings a peg out of start in the standard game.
    pub const fn comes_out(self) -> bool {
        matches!(self, Self::Ace | Self::Jack | Self::Queen | Self::King)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::SPELLINGS[*self as usize])
    }
}

impl FromStr for Rank {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let index = Self::SPELLINGS.iter().position(|&spelling| spelling == text);
        index.map(|index| Self::ALL[index]).ok_or_else(|| Misspelt::new(text, "a rank (A, 2 to 10, J, Q, K or JOKER)"))
    }
}

impl serde::Serialize for Rank {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A suit, in the order of an unshuffled deck.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Suit {
    const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];
    const SPELLINGS: [&str; 4] = ["S", "H", "D", "C"];
}

/// A card, written `AS`, `10D` or `JOKER`.
///
/// ```
/// use pegs_engine::{Card, Rank, Suit};
///
/// assert_eq!("10D".parse(), Ok(Card::new(Rank::Ten, Suit::Diamonds)));
/// assert!("1D".parse::<Card>().is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    rank: Rank,
    suit: Suit,
}

spelt_as_text!(Card, "^((A|[2-9]|10|J|Q|K)[SHDC]|JOKER)$");

impl Card {
    /// All jokers are alike.
    pub const JOKER: Self = Self { rank: Rank::Joker, suit: Suit::Spades };

    /// The card of this rank and suit; a joker ignores the suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        if matches!(rank, Rank::Joker) { Self::JOKER } else { Self { rank, suit } }
    }

    /// The card's rank.
    pub const fn rank(self) -> Rank {
        self.rank
    }

    /// One deck, unshuffled: each suit from ace to king, then its jokers.
    pub(crate) fn deck(jokers: usize) -> Vec<Self> {
        let suit = |suit| Rank::ALL[..Rank::Joker as usize].iter().map(move |&rank| Self::new(rank, suit));
        Suit::ALL.into_iter().flat_map(suit).chain(std::iter::repeat_n(Self::JOKER, jokers)).collect()
    }

    fn spelling(self) -> ArrayString<5> {
        let mut text = ArrayString::new();
        text.push_str(Rank::SPELLINGS[self.rank as usize]);
        if self != Self::JOKER {
            text.push_str(Suit::SPELLINGS[self.suit as usize]);
        }
        text
    }
}

impl FromStr for Card {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        if text == "JOKER" {
            return Ok(Self::JOKER);
        }
        let suited = || {
            let (rank, suit) = text.split_at_checked(text.len().checked_sub(1)?)?;
            let rank = rank.parse().ok().filter(|&rank| rank != Rank::Joker)?;
            let suit = Suit::SPELLINGS.iter().position(|&spelling| spelling == suit)?;
            Some(Self::new(rank, Suit::ALL[suit]))
        };
        suited().ok_or_else(|| Misspelt::new(text, "a card (such as AS, 10D or JOKER)"))
    }
}
