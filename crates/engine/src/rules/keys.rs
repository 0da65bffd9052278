//! Every key of a rule sheet but `cards`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Values, named_values, numbered_values};
use crate::{
    DrawTime, Faces, HomeEntry, JokerRule, Mercy, Nine, PartnerOnInSpot, PegsHome, Rules, Teams, Two,
    spelling::{is_default, small_number},
};

/// Declares the keys together with the list of their values, so that none can be missing from it.
macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident: $type:ty,)+) => {
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default)]
        pub(crate) struct Keys {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub(crate) $key: $type,)+
        }

        impl Keys {
            pub(super) fn choices() -> Vec<(&'static str, Vec<Value>)> {
                vec![$((stringify!($key), <$type>::as_json())),+]
            }
        }
    };
}

keys! {
    /// How many teams there are.
    teams: Teams,
    /// How far J, Q and K move.
    faces: Faces,
    /// Whether a 9 splits.
    nine: Nine,
    /// Whether a 2 swaps.
    two: Two,
    /// Whether a playable joker forbids a discard.
    joker: JokerRule,
    /// Whether a peg may pass its home.
    home_entry: Entry,
    /// What happens on landing on a teammate.
    partner_hit: PartnerHit,
    /// What happens when a hit teammate's in-spot holds its own colour.
    partner_on_in_spot: TakenInSpot,
    /// A split that finishes a colour goes on with the next.
    split_finishes: bool,
    /// A player may move any peg of the team.
    team_pegs: bool,
    /// When cards are drawn.
    draw: DrawTime,
    /// The discards in a row after which any card brings a peg out.
    mercy: Mercy,
    /// The pegs of each colour that begin at the back of home.
    pegs_home: PegsHome,
    /// Each colour begins with a peg on its come-out.
    one_out: bool,
    /// How many decks are shuffled together.
    decks: Decks,
    /// The jokers in each deck.
    jokers: Jokers,
    /// The cards that a player chooses from.
    hand: HandSize,
    /// What the players call the start and the home. No move depends on it.
    words: Words,
    /// What the players move. No move depends on it.
    pieces: Pieces,
}

named_values!(
    /// Whether a peg may pass its home.
    pub(crate) Entry {
        Optional: "It may carry on along the track.",
        Automatic: "If it can turn in, it does.",
        Wait: "It never goes forward beyond its own in-spot.",
    }
);
named_values!(
    /// Landing on a teammate.
    pub(crate) PartnerHit {
        InSpot: "The teammate goes to its own in-spot.",
        Start: "The teammate goes to start, as an opponent would.",
        Forbidden: "The move is illegal.",
    }
);
named_values!(
    /// Hitting a teammate whose in-spot holds its own colour.
    pub(crate) TakenInSpot {
        Blocks: "The move is illegal.",
        Bounces: "If that is the teammate itself, it stays, and the peg that hit it goes to its own in-spot.",
        Start: "The teammate goes to start.",
    }
);
named_values!(
    /// The names of the place where pegs begin and of the place where they finish.
    pub(crate) Words {
        StartHome: "Start and home.",
        HomeCastle: "Home and castle.",
        HomeSafe: "Home and safe.",
    }
);
named_values!(
    /// What the players move.
    pub(crate) Pieces {
        Pegs: "Pegs.",
        Marbles: "Marbles.",
    }
);

small_number!(
    /// The jokers in each deck.
    pub(crate) Jokers, 0..=4, "a number of jokers (0 to 4)"
);
small_number!(
    /// The cards that a player chooses from; 0 for the standard 6, or 5 when drawing after.
    #[derive(Default)]
    pub(crate) HandSize, 0 | 3..=6, "a size of hand (0, or 3 to 6)"
);
small_number!(
    /// A number of decks; 0 for the standard 3, or 4 at eight seats.
    pub(crate) DeckCount, 0..=8, "a number of decks (0 to 8)"
);
numbered_values!(Jokers, HandSize);

impl Default for Jokers {
    fn default() -> Self {
        Self(2)
    }
}

/// How many decks are shuffled together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Decks {
    /// One for each seat.
    Each,
    /// That many.
    #[serde(untagged)]
    Count(DeckCount),
}

impl Default for Decks {
    fn default() -> Self {
        Self::Count(DeckCount(0))
    }
}

impl Values for Decks {
    fn all() -> Vec<Self> {
        (0..=8).map(|count| Self::Count(DeckCount(count))).chain([Self::Each]).collect()
    }
}

impl From<Rules> for Keys {
    fn from(rules: Rules) -> Self {
        let Rules {
            teams, faces, nine, two, joker, split_finishes, team_pegs, draw, mercy, pegs_home, one_out, ..
        } = rules;
        let home_entry = match rules.home_entry {
            HomeEntry::Optional => Entry::Optional,
            HomeEntry::Automatic => Entry::Automatic,
        };
        let partner_on_in_spot = match rules.partner_on_in_spot {
            PartnerOnInSpot::Blocks => TakenInSpot::Blocks,
            PartnerOnInSpot::Bounces => TakenInSpot::Bounces,
        };
        #[rustfmt::skip]
        let keys = Self {
            teams, faces, nine, two, joker, home_entry, partner_on_in_spot, split_finishes, team_pegs, draw, mercy,
            pegs_home, one_out, ..Self::default()
        };
        keys
    }
}

impl From<Keys> for Rules {
    /// A value that `Rules` lacks becomes the nearest that it has.
    fn from(keys: Keys) -> Self {
        let Keys { teams, faces, nine, two, joker, split_finishes, team_pegs, draw, mercy, pegs_home, one_out, .. } =
            keys;
        let home_entry = match keys.home_entry {
            Entry::Optional => HomeEntry::Optional,
            Entry::Automatic | Entry::Wait => HomeEntry::Automatic,
        };
        let partner_on_in_spot = match keys.partner_on_in_spot {
            TakenInSpot::Blocks | TakenInSpot::Start => PartnerOnInSpot::Blocks,
            TakenInSpot::Bounces => PartnerOnInSpot::Bounces,
        };
        #[rustfmt::skip]
        let rules = Self {
            teams, faces, nine, two, joker, home_entry, partner_on_in_spot, split_finishes, team_pegs, draw, mercy,
            pegs_home, one_out,
        };
        rules
    }
}
