//! The rules that a table plays by. The engine reads only a [`RuleSet`].
//!
//! To add a rule, declare its key in `keys.rs` or its power in `powers.rs`, and read it in the one place that it affects.

mod draft;
mod house;
mod keys;
mod named;
mod powers;
mod set;

pub use draft::{Draft, Fault, RulesError};
pub use house::{DrawTime, Faces, HomeEntry, JokerRule, Mercy, Nine, PartnerOnInSpot, PegsHome, Rules, Teams, Two};
pub(crate) use keys::{Entry, PartnerHit, TakenInSpot};
pub use powers::{CardPowers, Jump, SplitKind, Walks};
pub use set::RuleSet;

/// Declares a rule with named values, the standard one first.
macro_rules! named_values {
    (
        $(#[$meta:meta])* $visibility:vis $name:ident
        { $standard:ident: $standard_doc:literal, $($other:ident: $other_doc:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        $visibility enum $name {
            #[doc = $standard_doc]
            #[default]
            $standard,
            $(#[doc = $other_doc] $other,)+
        }

        impl $crate::rules::Values for $name {
            fn all() -> Vec<Self> {
                vec![Self::$standard, $(Self::$other),+]
            }
        }
    };
}
use named_values;

/// A rule that has few enough values to list them.
trait Values: serde::Serialize + Sized {
    /// Every value, the standard one first.
    fn all() -> Vec<Self>;

    fn as_json() -> Vec<serde_json::Value> {
        Self::all().iter().map(|value| serde_json::json!(value)).collect()
    }
}

impl Values for bool {
    fn all() -> Vec<Self> {
        vec![false, true]
    }
}

/// Lists the values of rules that are small numbers.
macro_rules! numbered_values {
    ($($name:ident),+) => {$(
        impl $crate::rules::Values for $name {
            fn all() -> Vec<Self> {
                let others = (0..=8).filter_map(|number| Self::try_from(number).ok());
                [Self::default()].into_iter().chain(others.filter(|&other| other != Self::default())).collect()
            }
        }
    )+};
}
use numbered_values;
