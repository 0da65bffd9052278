//! House rules. To add one: a field here, its values in [`Rules::choices`], and the one place that reads it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Seat, TableSize, Team,
    spelling::{is_default, small_number},
};

/// The house rules of a table. The default is the standard game, and JSON holds only what differs from it.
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

/// Declares a house rule with named values, the standard one first.
macro_rules! house_rule {
    ($doc:literal $name:ident { $standard:ident: $standard_doc:literal, $($other:ident: $other_doc:literal,)+ }) => {
        #[doc = $doc]
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            #[doc = $standard_doc]
            #[default]
            $standard,
            $(#[doc = $other_doc] $other,)+
        }

        impl $name {
            const ALL: &[Self] = &[Self::$standard, $(Self::$other),+];
        }
    };
}

house_rule!("How far J, Q and K move." Faces {
    Ten: "10 each.",
    Ranked: "11, 12 and 13.",
});
house_rule!("What a 9 does." Nine {
    Forward: "9 forward.",
    MaySplit: "9 forward, or split over two pegs, one forward and one backward.",
    MustSplit: "Only the split.",
});
house_rule!("What a 2 does." Two {
    Forward: "2 forward.",
    MaySwap: "2 forward, or a swap with another colour's peg on the track.",
});
house_rule!("Whether a joker must be played." JokerRule {
    Optional: "Never.",
    Forced: "A playable joker forbids a discard.",
});
house_rule!("Whether a peg must turn into home." HomeEntry {
    Optional: "It may carry on along the track.",
    Automatic: "If it can turn in, it does.",
});
house_rule!("Hitting a teammate that stands on its own in-spot." PartnerOnInSpot {
    Blocks: "The move is illegal.",
    Bounces: "The teammate stays, and the peg that hit it goes to its own in-spot.",
});
house_rule!("When cards are drawn." DrawTime {
    Before: "Up to 6, as the turn begins.",
    After: "Back to 5, after playing or discarding.",
});

small_number!(
    /// The number of teams: 2, half the seats or all of them.
    Teams, 2 | 3 | 4 | 6 | 8, "a number of teams (2, half the seats or all of them)"
);
small_number!(
    /// The discards in a row that earn mercy; 0 for never.
    #[derive(Default)]
    Mercy, 0 | 2..=5, "a count for mercy (0, or 2 to 5)"
);
small_number!(
    /// The pegs that begin in home.
    #[derive(Default)]
    PegsHome, 0..=3, "a number of pegs at home (0 to 3)"
);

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

/// An unknown house rule or an impossible value, with what is allowed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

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
        fn values<T: Serialize>(values: impl IntoIterator<Item = T>) -> Vec<Value> {
            values.into_iter().map(|value| json!(value)).collect()
        }
        fn numbers<T: TryFrom<u8>>() -> impl Iterator<Item = T> {
            (0..=8).filter_map(|number| T::try_from(number).ok())
        }
        [
            ("teams", values(Teams::choices(size))),
            ("faces", values(Faces::ALL)),
            ("nine", values(Nine::ALL)),
            ("two", values(Two::ALL)),
            ("joker", values(JokerRule::ALL)),
            ("home_entry", values(HomeEntry::ALL)),
            ("partner_on_in_spot", values(PartnerOnInSpot::ALL)),
            ("split_finishes", values([false, true])),
            ("team_pegs", values([false, true])),
            ("draw", values(DrawTime::ALL)),
            ("mercy", values(numbers::<Mercy>())),
            ("pegs_home", values(numbers::<PegsHome>())),
            ("one_out", values([false, true])),
        ]
    }

    /// Reads the rules that someone asked for at a table of this size. `null` is the standard game.
    pub fn from_json(asked: &Value, size: TableSize) -> Result<Self, RulesError> {
        let keys = match asked {
            Value::Null => return Ok(Self::default()),
            Value::Object(keys) => keys,
            _ => return Err(RulesError("rules must be an object, such as {\"faces\":\"ranked\"}".to_owned())),
        };
        let choices = Self::choices(size);
        for (key, value) in keys {
            let Some((_, allowed)) = choices.iter().find(|(known, _)| known == key) else {
                let known = choices.map(|(known, _)| known).join(", ");
                return Err(RulesError(format!("there is no house rule {key:?}; the rules are {known}")));
            };
            if !allowed.contains(value) {
                let allowed = allowed.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
                let seats = if key == "teams" { format!(" at {} seats", size.count()) } else { String::new() };
                return Err(RulesError(format!("the house rule {key:?} can't be {value}{seats}; allowed: {allowed}")));
            }
        }
        Self::deserialize(asked).map_err(|error| RulesError(error.to_string()))
    }
}
