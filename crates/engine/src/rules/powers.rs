//! What a card of one rank may do.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Values, keys::Keys, named_values};
use crate::{Faces, Nine, Place, Rank, Two, spelling::Misspelt};

/// Declares the powers together with the form in which a sheet changes some of them.
macro_rules! powers {
    ($($(#[$doc:meta])* $power:ident: $type:ty,)+) => {
        /// What a card of one rank may do under a [`RuleSet`](crate::RuleSet).
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct CardPowers {
            $($(#[$doc])* pub $power: $type,)+
            /// The holes that the two parts of a split add up to.
            pub number: u8,
        }

        /// The powers in which a card differs from what the other keys give it.
        #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub(super) struct CardChanges {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] $power: Option<$type>,)+
        }

        impl CardChanges {
            pub(super) fn between(before: CardPowers, after: CardPowers) -> Self {
                Self { $($power: (before.$power != after.$power).then_some(after.$power),)+ }
            }

            pub(super) fn apply(self, powers: &mut CardPowers) {
                $(powers.$power = self.$power.unwrap_or(powers.$power);)+
            }
        }
    };
}

powers! {
    /// It brings a peg from start to its come-out.
    out: bool,
    /// The counts that one peg may walk.
    walk: Walks,
    /// How two pegs may share it.
    split: SplitKind,
    /// It can't be walked while the colours that the player moves have two or more pegs on the track.
    must_split: bool,
    /// A peg on the track may change places with another colour's.
    swap: bool,
    /// Whether a peg may land on another colour, passing nothing.
    jump: Jump,
    /// A peg may go from a corner to the next one, passing nothing.
    corner: bool,
}

named_values!(
    /// How two pegs share a card's number.
    #[non_exhaustive]
    pub SplitKind {
        None: "They don't.",
        Forward: "Both go forward.",
        ForwardFirst: "One goes forward, and then one backward.",
        Opposite: "One goes forward and one backward, in either order.",
        Any: "Each goes either way.",
        AnyColours: "Each goes either way, and the pegs are of any two different colours.",
    }
);
named_values!(
    /// From where a peg may land on another colour.
    #[non_exhaustive]
    pub Jump {
        None: "From nowhere.",
        Track: "From the track.",
        Any: "From the track or from start.",
    }
);

impl Jump {
    /// Whether a peg may jump from this place.
    pub const fn starts_at(self, from: Place) -> bool {
        matches!((self, from), (Self::Any, Place::Start) | (Self::Any | Self::Track, Place::Track(_)))
    }
}

impl SplitKind {
    /// The ways that the second part may go (1 forward, -1 backward) after the first has gone the way of `first`.
    pub const fn second_ways(self, first: i8) -> &'static [i8] {
        match (self, first > 0) {
            (Self::None, _) | (Self::Forward | Self::ForwardFirst, false) => &[],
            (Self::Forward, true) | (Self::Opposite, false) => &[1],
            (Self::ForwardFirst | Self::Opposite, true) => &[-1],
            (Self::Any | Self::AnyColours, _) => &[1, -1],
        }
    }
}

/// Up to two different counts, backward if negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<i8>", into = "Vec<i8>")]
pub struct Walks([i8; 2]);

impl Walks {
    /// The most holes that a card walks.
    pub const LONGEST: u8 = 15;
    pub(super) const ALLOWED: &str = "a list of up to two different counts from -15 to 15, without 0";

    /// The counts, as the sheet lists them.
    pub fn iter(self) -> impl Iterator<Item = i8> + Clone {
        self.0.into_iter().take_while(|&by| by != 0)
    }
}

impl TryFrom<Vec<i8>> for Walks {
    type Error = Misspelt;

    fn try_from(counts: Vec<i8>) -> Result<Self, Misspelt> {
        let in_range = counts.iter().all(|by| (1..=Self::LONGEST).contains(&by.unsigned_abs()));
        match counts[..] {
            [] => Ok(Self::default()),
            [only] if in_range => Ok(Self([only, 0])),
            [first, second] if in_range && first != second => Ok(Self([first, second])),
            _ => Err(Misspelt::new(counts, Self::ALLOWED)),
        }
    }
}

impl From<Walks> for Vec<i8> {
    fn from(walks: Walks) -> Self {
        walks.iter().collect()
    }
}

impl CardPowers {
    /// Every power but `walk`, with the values that it can take.
    pub fn choices() -> Vec<(&'static str, Vec<Value>)> {
        vec![
            ("out", bool::as_json()),
            ("split", SplitKind::as_json()),
            ("must_split", bool::as_json()),
            ("swap", bool::as_json()),
            ("jump", Jump::as_json()),
            ("corner", bool::as_json()),
        ]
    }

    /// Whether two cards have the same plays in every position.
    pub fn is_like(&self, other: &Self) -> bool {
        let number = if self.split == SplitKind::None { other.number } else { self.number };
        Self { number, ..*self } == *other
    }

    /// The counts that the first part of a split may walk: the forward ones, then the backward ones.
    pub fn first_parts(&self) -> impl Iterator<Item = i8> + Clone + use<> {
        let most = |way| if self.split.second_ways(way).is_empty() { 0 } else { self.number as i8 };
        (1..most(1)).chain((1..most(-1)).map(|holes| -holes))
    }

    /// The counts that the second part of a split may walk after `first`.
    pub fn second_parts(&self, first: i8) -> impl Iterator<Item = i8> + Clone + use<> {
        let rest = self.number as i8 - first.abs();
        self.split.second_ways(first).iter().map(move |way| way * rest)
    }

    /// The powers of a rank that `cards` doesn't name.
    pub(super) fn usual(rank: Rank, keys: &Keys) -> Self {
        let number = match rank {
            Rank::Jack | Rank::Queen | Rank::King if keys.faces == Faces::Ten => 10,
            Rank::Joker => 0,
            _ => rank as u8 + 1,
        };
        let plain = Self { out: rank.comes_out(), walk: Walks([number as i8, 0]), number, ..Self::default() };
        match (rank, keys.nine) {
            (Rank::Two, _) => Self { swap: keys.two == Two::MaySwap, ..plain },
            (Rank::Seven, _) => Self { split: SplitKind::Forward, ..plain },
            (Rank::Eight, _) => Self { walk: Walks([-8, 0]), ..plain },
            (Rank::Nine, Nine::MaySplit) => Self { split: SplitKind::Opposite, ..plain },
            (Rank::Nine, Nine::MustSplit) => Self { split: SplitKind::Opposite, walk: Walks::default(), ..plain },
            (Rank::Joker, _) => Self { jump: Jump::Any, ..plain },
            _ => plain,
        }
    }
}
