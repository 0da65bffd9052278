//! A rule sheet: a table's rules, and what its players call them.

use std::collections::BTreeMap;

use pegs_engine::{CardPowers, Draft, Fault, Rank, RuleSet, TableSize};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, RankPowers, clean_title};

/// The `rules` of a table or a circle: the keys that differ from the standard game, and the sheet's name.
///
/// ```
/// use pegs_engine::TableSize;
/// use pegs_protocol::Sheet;
/// use serde_json::json;
///
/// let sheet = Sheet::from_json(&json!({"name": " Friday ", "hand": 4, "jokers": 2}), TableSize::Four)?;
/// assert_eq!(json!(sheet), json!({"name": "Friday", "hand": 4}));
/// # Ok::<(), pegs_protocol::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sheet {
    /// What its players call it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The rules.
    #[serde(flatten)]
    pub rules: RuleSet,
}

impl Sheet {
    /// A sheet from its parts. The name must be clean.
    pub const fn new(name: Option<String>, rules: RuleSet) -> Self {
        Self { name, rules }
    }

    /// Reads the sheet that someone asked for at a table of this size. `null` is the standard game.
    pub fn from_json(asked: &Value, size: TableSize) -> Result<Self, Error> {
        Ok(Self { rules: RuleSet::from_json(asked, size)?, name: name_in(asked)? })
    }

    /// Whether both are the same sheet. The teams depend on who has come, so they are no part of that.
    pub fn is_same_apart_from_teams(&self, other: &Self) -> bool {
        self.rules.with_teams(other.rules.teams()) == other.rules
    }

    /// Falls back to two teams unless a table of this size divides into the sheet's.
    pub fn fit_teams_to(&mut self, size: TableSize) {
        self.rules = self.rules.fitted_to(size);
    }
}

fn name_in(asked: &Value) -> Result<Option<String>, Error> {
    match &asked["name"] {
        Value::Null => Ok(None),
        Value::String(name) => (!name.trim().is_empty()).then(|| clean_title(name)).transpose(),
        _ => Err(Error::bad_request("the name of a rule sheet must be a string")),
    }
}

/// The answer to `POST /api/sheets`: what a sheet comes to, so that a page can show it and know no rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SheetReading {
    /// The sheet, with only what differs from the standard game.
    #[schemars(with = "Sheet")]
    pub rules: Value,
    /// By rank, every power as a sheet writes it.
    pub cards: BTreeMap<String, CardPowers>,
    /// The same, as a table's view has it.
    pub powers: BTreeMap<String, RankPowers>,
    /// Why it can't be played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
}

impl SheetReading {
    /// Reads a sheet for a table of any size. Only a miswritten one is an error.
    pub fn new(asked: &Value) -> Result<Self, Error> {
        let draft = Draft::from_json(asked)?;
        let mut rules = serde_json::json!(draft);
        if let Some(name) = name_in(asked)? {
            rules["name"] = name.into();
        }
        let cards = BTreeMap::from(Rank::ALL.map(|rank| (rank.to_string(), *draft.powers(rank))));
        let powers = cards.iter().map(|(rank, powers)| (rank.clone(), powers.into())).collect();
        Ok(Self { rules, cards, powers, fault: draft.fault() })
    }
}
