//! The thirteen house rules that programs can build and match. These types are released, so they never grow.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    RulesError, Values,
    draft::{check_keys, object},
    named_values, numbered_values,
};
use crate::{
    Seat, TableSize, Team,
    spelling::{is_default, small_number},
};

/// Thirteen house rules, from which a [`RuleSet`](crate::RuleSet) can be made. The default is the standard game, and
/// JSON holds only what differs from it.
///
/// ```
/// use pegs_engine::{Faces, Rules, TableSize};
/// use serde_json::json;
///
/// let rules = Rules::from_json(&json!({"faces": "ranked"}), TableSize::Four)?;
/// assert_eq!(rules, Rules { faces: Faces::Ranked, ..Rules::default() });
/// assert!(Rules::from_json(&json!({"teams": 3}), TableSize::Four).is_err());
/// # Ok::<(), pegs_engine::RulesError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "HouseRules"))]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// How many teams there are.
    #[serde(skip_serializing_if = "is_default")]
    pub teams: Teams,
    /// How far J, Q and K move.
    #[serde(skip_serializing_if = "is_default")]
    pub faces: Faces,
    /// Whether a 9 splits.
    #[serde(skip_serializing_if = "is_default")]
    pub nine: Nine,
    /// Whether a 2 swaps.
    #[serde(skip_serializing_if = "is_default")]
    pub two: Two,
    /// Whether a playable joker forbids a discard.
    #[serde(skip_serializing_if = "is_default")]
    pub joker: JokerRule,
    /// Whether a peg may pass a home that it could enter.
    #[serde(skip_serializing_if = "is_default")]
    pub home_entry: HomeEntry,
    /// What happens on hitting a teammate on its own in-spot.
    #[serde(skip_serializing_if = "is_default")]
    pub partner_on_in_spot: PartnerOnInSpot,
    /// A split that finishes a colour goes on with the next.
    #[serde(skip_serializing_if = "is_default")]
    pub split_finishes: bool,
    /// A player may move any peg of the team.
    #[serde(skip_serializing_if = "is_default")]
    pub team_pegs: bool,
    /// When cards are drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub draw: DrawTime,
    /// The discards in a row after which any card brings a peg out.
    #[serde(skip_serializing_if = "is_default")]
    pub mercy: Mercy,
    /// The pegs of each colour that begin at the back of home.
    #[serde(skip_serializing_if = "is_default")]
    pub pegs_home: PegsHome,
    /// Each colour begins with a peg on its come-out.
    #[serde(skip_serializing_if = "is_default")]
    pub one_out: bool,
}

named_values!(
    /// How far J, Q and K move.
    pub Faces {
        Ten: "10 each.",
        Ranked: "11, 12 and 13.",
    }
);
named_values!(
    /// What a 9 does.
    pub Nine {
        Forward: "9 forward.",
        MaySplit: "9 forward, or split over two pegs, one forward and one backward.",
        MustSplit: "Only the split.",
    }
);
named_values!(
    /// What a 2 does.
    pub Two {
        Forward: "2 forward.",
        MaySwap: "2 forward, or a swap with another colour's peg on the track.",
    }
);
named_values!(
    /// Whether a joker must be played.
    pub JokerRule {
        Optional: "Never.",
        Forced: "A playable joker forbids a discard.",
    }
);
named_values!(
    /// Whether a peg must turn into home.
    pub HomeEntry {
        Optional: "It may carry on along the track.",
        Automatic: "If it can turn in, it does.",
    }
);
named_values!(
    /// Hitting a teammate that stands on its own in-spot.
    pub PartnerOnInSpot {
        Blocks: "The move is illegal.",
        Bounces: "The teammate stays, and the peg that hit it goes to its own in-spot.",
    }
);
named_values!(
    /// When cards are drawn.
    pub DrawTime {
        Before: "Up to 6, as the turn begins.",
        After: "Back to 5, after playing or discarding.",
    }
);

small_number!(
    /// The number of teams: 2, half the seats or all of them.
    pub Teams, 2 | 3 | 4 | 6 | 8, "a number of teams (2, half the seats or all of them)"
);
small_number!(
    /// The discards in a row that earn mercy; 0 for never.
    #[derive(Default)]
    pub Mercy, 0 | 2..=5, "a count for mercy (0, or 2 to 5)"
);
small_number!(
    /// The pegs that begin in home.
    #[derive(Default)]
    pub PegsHome, 0..=3, "a number of pegs at home (0 to 3)"
);

numbered_values!(Teams, Mercy, PegsHome);

impl Default for Teams {
    fn default() -> Self {
        Self(2)
    }
}

impl Teams {
    /// The team of a seat.
    pub const fn of(self, seat: Seat) -> Team {
        Team(seat.0 % self.0)
    }

    /// The teams, in order.
    pub fn all(self) -> impl Iterator<Item = Team> + Clone {
        (0..self.0).map(Team)
    }

    /// The numbers of teams that a table of this size divides into, the fewest first.
    pub fn choices(size: TableSize) -> impl Iterator<Item = Self> {
        (2..=size as u8).map(Self).filter(move |teams| teams.fit(size))
    }

    /// Whether a table of this size divides into these teams.
    pub const fn fit(self, size: TableSize) -> bool {
        self.0 == 2 || self.0 == size as u8 / 2 || self.0 == size as u8
    }
}

impl Mercy {
    pub(crate) const fn is_due(self, discards_in_a_row: u8) -> bool {
        self.0 != 0 && discards_in_a_row >= self.0
    }
}

impl Rules {
    /// The standard game, a quick one of about half the turns, and the common variant, by name.
    pub fn presets() -> [(&'static str, Self); 3] {
        let standard = Self::default();
        [
            ("standard", standard),
            ("quick", Self::quick()),
            ("ranked", Self { faces: Faces::Ranked, nine: Nine::MaySplit, ..standard }),
        ]
    }

    /// The preset for a short game.
    pub fn quick() -> Self {
        Self { pegs_home: PegsHome(2), one_out: true, mercy: Mercy(3), ..Self::default() }
    }

    /// Every key with the values it can take at a table of this size, the standard one first.
    pub fn choices(size: TableSize) -> [(&'static str, Vec<Value>); 13] {
        [
            ("teams", Teams::choices(size).map(|teams| teams.0.into()).collect()),
            ("faces", Faces::as_json()),
            ("nine", Nine::as_json()),
            ("two", Two::as_json()),
            ("joker", JokerRule::as_json()),
            ("home_entry", HomeEntry::as_json()),
            ("partner_on_in_spot", PartnerOnInSpot::as_json()),
            ("split_finishes", bool::as_json()),
            ("team_pegs", bool::as_json()),
            ("draw", DrawTime::as_json()),
            ("mercy", Mercy::as_json()),
            ("pegs_home", PegsHome::as_json()),
            ("one_out", bool::as_json()),
        ]
    }

    /// Reads the rules that someone asked for at a table of this size. `null` is the standard game.
    pub fn from_json(asked: &Value, size: TableSize) -> Result<Self, RulesError> {
        let keys = object(asked)?;
        check_keys(&keys, &Self::choices(size), &[], Some(size))?;
        Ok(Self::deserialize(keys)?)
    }
}
