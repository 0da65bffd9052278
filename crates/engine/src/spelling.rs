//! How the small types are written in JSON, and what is said when they are miswritten.

/// Text or a number that is not the card, place, seat or peg it was meant to be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{found} is not {expected}")]
pub struct Misspelt {
    found: String,
    expected: &'static str,
}

impl Misspelt {
    pub(crate) fn new(found: impl std::fmt::Debug, expected: &'static str) -> Self {
        Self { found: format!("{found:?}"), expected }
    }
}

/// Makes a type with a `spelling` and `FromStr` a JSON string. That bypasses `fmt`, which is slow for so short a text.
macro_rules! spelt_as_text {
    ($type:ident, $pattern:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.spelling())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Text;
                impl serde::de::Visitor<'_> for Text {
                    type Value = $type;
                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str(concat!("a ", stringify!($type), " as a string"))
                    }
                    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<$type, E> {
                        text.parse().map_err(E::custom)
                    }
                }
                deserializer.deserialize_str(Text)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.spelling())
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }
            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "pattern": $pattern })
            }
        }
    };
}

/// Declares a JSON number that can only hold the values matching `$valid`.
macro_rules! small_number {
    ($(#[$doc:meta])* $visibility:vis $type:ident, $valid:pat, $expected:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(try_from = "u8")]
        $visibility struct $type(pub(crate) u8);

        impl $type {
            /// The number, for indexing and counting.
            $visibility const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl TryFrom<u8> for $type {
            type Error = $crate::Misspelt;
            fn try_from(number: u8) -> Result<Self, Self::Error> {
                match number {
                    $valid => Ok(Self(number)),
                    _ => Err($crate::Misspelt::new(number, $expected)),
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

pub(crate) use {small_number, spelt_as_text};

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
