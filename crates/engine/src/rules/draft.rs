//! Reading a rule sheet, and saying what is wrong with one.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{CardPowers, RuleSet, SplitKind, Walks, keys::Keys, powers::CardChanges};
use crate::{Rank, TableSize};

/// An unknown rule, an impossible value with what is allowed, or a [`Fault`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl From<serde_json::Error> for RulesError {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

/// Why a well-written sheet can't be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "cause", content = "rank", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum Fault {
    #[error("{} can't both swap and split", Named(*.0))]
    SwapsAndSplits(Rank),
    #[error("{} can't be split", Named(*.0))]
    Indivisible(Rank),
    #[error("{} has must_split, but no way to split", Named(*.0))]
    NoWayToSplit(Rank),
    #[error("a game could never finish: some card other than the joker must come out")]
    NothingComesOut,
    #[error("a game could never finish: some card other than the joker must walk 1 forward without must_split")]
    NothingWalksOne,
}

/// A rank as a sentence names it.
struct Named(Rank);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Rank::Ace => f.write_str("the ace (A)"),
            Rank::Jack => f.write_str("the jack (J)"),
            Rank::Queen => f.write_str("the queen (Q)"),
            Rank::King => f.write_str("the king (K)"),
            Rank::Joker => f.write_str("the joker (JOKER)"),
            number => write!(f, "the {number}"),
        }
    }
}

/// A sheet whose keys and values are all known, but which may have a [`Fault`]. It is for showing a sheet while it is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Draft(RuleSet);

impl Draft {
    /// Reads a sheet for a table of any size. Its `name`, if it has one, is passed over.
    pub fn from_json(asked: &Value) -> Result<Self, RulesError> {
        Self::read(asked, None)
    }

    pub(super) fn read(asked: &Value, size: Option<TableSize>) -> Result<Self, RulesError> {
        let keys = object(asked)?;
        check_keys(&keys, &size.map_or_else(Keys::choices, RuleSet::choices), &["cards", "name"], size)?;
        let mut rules = RuleSet::of(Keys::deserialize(&keys)?);
        let cards = match keys.get("cards") {
            None => return Ok(Self(rules)),
            Some(Value::Object(cards)) => cards,
            Some(_) => return Err(RulesError(r#"cards must be an object, such as {"4":{"walk":[-4]}}"#.to_owned())),
        };
        for (spelling, changes) in cards {
            let rank = spelling.parse::<Rank>().map_err(|error| RulesError(format!("in cards, {error}")))?;
            card_changes(Named(rank), changes)?.apply(&mut rules.powers[rank as usize]);
        }
        Ok(Self(rules))
    }

    /// What a card of this rank would do.
    pub const fn powers(&self, rank: Rank) -> &CardPowers {
        self.0.powers(rank)
    }

    /// The first thing that keeps the sheet from being played.
    pub fn fault(&self) -> Option<Fault> {
        let of_card = |rank| {
            let powers = self.powers(rank);
            match (rank, powers.split != SplitKind::None) {
                (Rank::Ace | Rank::Joker, true) => Some(Fault::Indivisible(rank)),
                (_, true) => powers.swap.then_some(Fault::SwapsAndSplits(rank)),
                (_, false) => powers.must_split.then_some(Fault::NoWayToSplit(rank)),
            }
        };
        let none_can = |does: fn(&CardPowers) -> bool| !self.0.powers[..Rank::Joker as usize].iter().any(does);
        let walks_one = |powers: &CardPowers| !powers.must_split && powers.walk.iter().any(|by| by == 1);
        (Rank::ALL.into_iter().find_map(of_card))
            .or_else(|| none_can(|powers| powers.out).then_some(Fault::NothingComesOut))
            .or_else(|| none_can(walks_one).then_some(Fault::NothingWalksOne))
    }

    /// The rules, unless they have a fault.
    pub fn finish(self) -> Result<RuleSet, RulesError> {
        self.fault().map_or(Ok(self.0), |fault| Err(RulesError(fault.to_string())))
    }
}

pub(super) fn object(asked: &Value) -> Result<Map<String, Value>, RulesError> {
    match asked {
        Value::Null => Ok(Map::new()),
        Value::Object(keys) => Ok(keys.clone()),
        _ => Err(RulesError(r#"rules must be an object, such as {"faces":"ranked"}"#.to_owned())),
    }
}

/// Checks each key against `choices`. The keys in `unlisted` are known too, and their values are the caller's to check.
pub(super) fn check_keys(
    keys: &Map<String, Value>,
    choices: &[(&str, Vec<Value>)],
    unlisted: &[&str],
    size: Option<TableSize>,
) -> Result<(), RulesError> {
    match first_wrong(keys, choices, unlisted) {
        None => Ok(()),
        Some(Wrong::Key(key, known)) => {
            Err(RulesError(format!("there is no house rule {key:?}; the rules are {known}")))
        }
        Some(Wrong::Value(key, value, allowed)) => {
            let seats = size.filter(|_| key == "teams").map(|size| format!(" at {} seats", size.count()));
            let seats = seats.unwrap_or_default();
            Err(RulesError(format!("the house rule {key:?} can't be {value}{seats}; allowed: {allowed}")))
        }
    }
}

fn card_changes(card: Named, changes: &Value) -> Result<CardChanges, RulesError> {
    let Value::Object(powers) = changes else {
        return Err(RulesError(format!(r#"the powers of {card} must be an object, such as {{"out":true}}"#)));
    };
    let bad_walk = powers.get("walk").filter(|&walk| Walks::deserialize(walk).is_err());
    let bad_walk = bad_walk.map(|walk| Wrong::Value("walk", walk, Walks::ALLOWED.to_owned()));
    match bad_walk.or_else(|| first_wrong(powers, &CardPowers::choices(), &["walk"])) {
        None => Ok(CardChanges::deserialize(changes)?),
        Some(Wrong::Key(key, known)) => Err(RulesError(format!("{card} has no power {key:?}; the powers are {known}"))),
        Some(Wrong::Value(key, value, allowed)) => {
            Err(RulesError(format!("the power {key:?} of {card} can't be {value}; allowed: {allowed}")))
        }
    }
}

/// A key or a value that is not among the choices, and a list of those that are.
enum Wrong<'a> {
    Key(&'a str, String),
    Value(&'a str, &'a Value, String),
}

fn first_wrong<'a>(
    keys: &'a Map<String, Value>,
    choices: &[(&str, Vec<Value>)],
    unlisted: &[&str],
) -> Option<Wrong<'a>> {
    keys.iter().filter(|(key, _)| !unlisted.contains(&key.as_str())).find_map(|(key, value)| {
        let Some((_, allowed)) = choices.iter().find(|(known, _)| known == key) else {
            let known: Vec<&str> = choices.iter().map(|&(known, _)| known).chain(unlisted.iter().copied()).collect();
            return Some(Wrong::Key(key, known.join(", ")));
        };
        let listed = || allowed.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
        (!allowed.contains(value)).then(|| Wrong::Value(key, value, listed()))
    })
}
