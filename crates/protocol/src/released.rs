//! Names from earlier releases, kept so that programs which use them still compile.

use pegs_engine::{RuleSet, Rules};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The earlier name of [`ClientMessage`](crate::ClientMessage).
pub use crate::ClientMessage as Request;
/// The earlier name of [`PhaseName`](crate::PhaseName).
pub use crate::PhaseName as Phase;
/// The earlier name of [`TokenHolder`](crate::circle::TokenHolder).
pub use crate::circle::TokenHolder as Visitor;

/// A [`Record`](crate::Record) of a game under house rules.
pub type GameRecord = crate::Record<Rules>;
/// A [`ServedRecord`](crate::ServedRecord) of a game under house rules.
pub type CreditedRecord = crate::ServedRecord<Rules>;

/// Reads any sheet as the house rules that are part of it.
pub(crate) fn house_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
    RuleSet::deserialize(deserializer).map(|rules| *rules.house_rules())
}

/// On the wire these types have their `sheet` under the name `rules`. Reading one also fills the released field `rules`.
macro_rules! with_house_rules {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(deserializer).map(|read| Self { rules: *read.sheet.rules.house_rules(), ..read })
            }
        }
    )+};
}
with_house_rules!(crate::TableInfo, crate::circle::CircleSettings);
