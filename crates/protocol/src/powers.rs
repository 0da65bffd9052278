//! What each rank can do at a table, for a page to put into words.

use std::collections::BTreeMap;

use pegs_engine::{CardPowers, Jump, Rank, RuleSet, Rules, SplitKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_default;

/// What a rank can do under a table's rules, on any turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RankPowers {
    /// It brings a peg out of start.
    pub comes_out: bool,
    /// The holes that one peg walks; backward if negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<i8>,
    /// A second count that it may walk instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_walk: Option<i8>,
    /// How two pegs share its count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub split: Option<Split>,
    /// It can't be walked while the colours that the player moves have two or more pegs on the track.
    #[serde(default, skip_serializing_if = "is_default")]
    pub must_split: bool,
    /// It exchanges two pegs.
    pub swaps: bool,
    /// It jumps onto another colour.
    pub joker: bool,
    /// It jumps only from the track, and not from start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub track_only: bool,
    /// It takes a peg from a corner to the next one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corner: bool,
}

/// A count that two pegs share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Split {
    /// The holes of both parts together.
    pub holes: u8,
    /// A part can go backward.
    pub backward: bool,
    /// Which pegs, and which ways.
    #[serde(default)]
    pub kind: SplitKind,
}

impl RankPowers {
    /// The powers of every rank under these rules, by its spelling.
    pub fn under(rules: &RuleSet) -> BTreeMap<String, Self> {
        Rank::ALL.into_iter().map(|rank| (rank.to_string(), rules.powers(rank).into())).collect()
    }

    /// [`under`](Self::under) for house rules.
    pub fn by_rank(rules: &Rules) -> BTreeMap<String, Self> {
        Self::under(&(*rules).into())
    }
}

impl From<&CardPowers> for RankPowers {
    fn from(powers: &CardPowers) -> Self {
        let split = Split { holes: powers.number, backward: powers.split != SplitKind::Forward, kind: powers.split };
        Self {
            comes_out: powers.out,
            walk: powers.walk.iter().next(),
            other_walk: powers.walk.iter().nth(1),
            split: (powers.split != SplitKind::None).then_some(split),
            must_split: powers.must_split,
            swaps: powers.swap,
            joker: powers.jump != Jump::None,
            track_only: powers.jump == Jump::Track,
            corner: powers.corner,
        }
    }
}
