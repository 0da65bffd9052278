//! A table's rules, in the form that the engine reads.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{
    CardPowers, Draft, RulesError,
    keys::{Decks, Keys},
    powers::CardChanges,
};
use crate::{Card, DrawTime, Rank, Rules, TableSize, Teams};

/// All the rules of a table, with a table of powers by rank. Every value is a game that can be played.
/// The default is the standard game, and JSON holds only what differs from it.
///
/// ```
/// use pegs_engine::{Rank, RuleSet, TableSize};
/// use serde_json::json;
///
/// let rules = RuleSet::from_json(&json!({"decks": "each", "cards": {"4": {"walk": [-4]}}}), TableSize::Six)?;
/// assert!(rules.powers(Rank::Four).walk.iter().eq([-4]));
/// assert_eq!(rules.deck(TableSize::Six).len(), 6 * 54);
///
/// let refused = RuleSet::from_json(&json!({"cards": {"7": {"swap": true}}}), TableSize::Six).unwrap_err();
/// assert_eq!(refused.to_string(), "the 7 can't both swap and split");
/// # Ok::<(), pegs_engine::RulesError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleSet {
    pub(crate) keys: Keys,
    /// Follows from `keys`. It is stored because [`Board::rules`](crate::Board::rules) returns a reference.
    house_rules: Rules,
    pub(super) powers: [CardPowers; Rank::ALL.len()],
}

impl Default for RuleSet {
    fn default() -> Self {
        Self::of(Keys::default())
    }
}

impl From<Rules> for RuleSet {
    fn from(rules: Rules) -> Self {
        Self::of(rules.into())
    }
}

impl RuleSet {
    pub(super) fn of(keys: Keys) -> Self {
        Self { keys, house_rules: keys.into(), powers: Rank::ALL.map(|rank| CardPowers::usual(rank, &keys)) }
    }

    /// Reads the rules that someone asked for at a table of this size. `null` is the standard game.
    pub fn from_json(asked: &Value, size: TableSize) -> Result<Self, RulesError> {
        Draft::read(asked, Some(size))?.finish()
    }

    /// Every key but `cards`, with the values that it can take at a table of this size, the standard one first.
    pub fn choices(size: TableSize) -> Vec<(&'static str, Vec<Value>)> {
        let mut choices = Keys::choices();
        for (_, values) in choices.iter_mut().filter(|(key, _)| *key == "teams") {
            values.retain(|value| Teams::deserialize(value).is_ok_and(|teams| teams.fit(size)));
        }
        choices
    }

    /// What a card of this rank may do.
    pub const fn powers(&self, rank: Rank) -> &CardPowers {
        &self.powers[rank as usize]
    }

    /// The part that [`Rules`] can say. A value that it lacks becomes the nearest that it has.
    pub const fn house_rules(&self) -> &Rules {
        &self.house_rules
    }

    /// Whether [`house_rules`](Self::house_rules) says all of it.
    pub fn is_house_rules(&self) -> bool {
        *self == self.house_rules.into()
    }

    /// Whether `cards` changes any power.
    pub fn changes_cards(&self) -> bool {
        self.powers != Self::of(self.keys).powers
    }

    /// How many teams there are.
    pub const fn teams(&self) -> Teams {
        self.keys.teams
    }

    /// The same rules for another number of teams.
    #[must_use]
    pub const fn with_teams(mut self, teams: Teams) -> Self {
        (self.keys.teams, self.house_rules.teams) = (teams, teams);
        self
    }

    /// The same rules at a table of this size: with two teams, unless it divides into theirs.
    #[must_use]
    pub fn fitted_to(self, size: TableSize) -> Self {
        if self.teams().fit(size) { self } else { self.with_teams(Teams::default()) }
    }

    /// Whether a peg waits at its in-spot until a card takes it home.
    pub fn waits(&self) -> bool {
        self.keys.home_entry == super::Entry::Wait
    }

    /// The cards that a player chooses from.
    pub const fn hand_on_turn(&self) -> usize {
        match (self.keys.hand.index(), self.keys.draw) {
            (0, DrawTime::Before) => 6,
            (0, DrawTime::After) => 5,
            (cards, _) => cards,
        }
    }

    /// The cards that each player is dealt.
    pub const fn hand_dealt(&self) -> usize {
        self.hand_on_turn() - matches!(self.keys.draw, DrawTime::Before) as usize
    }

    /// How many decks are shuffled together at a table of this size.
    pub const fn decks(&self, size: TableSize) -> usize {
        match self.keys.decks {
            Decks::Each => size.count(),
            Decks::Count(count) if count.index() == 0 => size.decks(),
            Decks::Count(count) => count.index(),
        }
    }

    /// The jokers in each deck.
    pub const fn jokers(&self) -> usize {
        self.keys.jokers.index()
    }

    /// Every card in play at a table, unshuffled: deck after deck, each suit from ace to king, then the deck's jokers.
    pub fn deck(&self, size: TableSize) -> Vec<Card> {
        Card::deck(self.jokers()).repeat(self.decks(size))
    }
}

/// The rules of a table: the keys that differ from the standard game.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Written {
    #[serde(flatten)]
    keys: Keys,
    /// By rank, the powers that differ from what the other keys give it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    cards: BTreeMap<String, CardChanges>,
}

impl Serialize for RuleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let changes = Rank::ALL.into_iter().filter_map(|rank| {
            let (usual, powers) = (CardPowers::usual(rank, &self.keys), *self.powers(rank));
            (usual != powers).then(|| (rank.to_string(), CardChanges::between(usual, powers)))
        });
        Written { keys: self.keys, cards: changes.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::Object(Deserialize::deserialize(deserializer)?);
        Draft::from_json(&json).and_then(Draft::finish).map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for RuleSet {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Written::json_schema(generator)
    }
}
