//! Table codes, made to be read out over the phone.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode};

/// No two of these look alike, and their number is prime, so the check character catches every single slip and
/// every exchange of neighbours.
const ALPHABET: &[u8; 23] = b"3479ACDEFGHJKMNPQRTUWXY";
const RANDOM_CHARACTERS: usize = 7;

/// The name of a table: seven random characters (31.7 bits) and a check character.
///
/// ```
/// use pegs_protocol::TableCode;
///
/// let code: TableCode = "ekag-k3ad".parse()?;
/// assert_eq!(code.as_str(), "EKAGK3AD");
/// assert!("EKAGK3AE".parse::<TableCode>().is_err());
/// # Ok::<(), pegs_protocol::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct TableCode([u8; RANDOM_CHARACTERS + 1]);

impl TableCode {
    /// The code that a random number stands for.
    pub fn from_random(mut number: u64) -> Self {
        let base = ALPHABET.len() as u64;
        let mut code = [0; RANDOM_CHARACTERS + 1];
        let mut check = 0;
        for (weight, character) in (1..).zip(&mut code[..RANDOM_CHARACTERS]) {
            *character = ALPHABET[(number % base) as usize];
            check += weight * (number % base);
            number /= base;
        }
        code[RANDOM_CHARACTERS] = ALPHABET[(check % base) as usize];
        Self(code)
    }

    /// The code in capitals, without separators.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl FromStr for TableCode {
    type Err = Error;

    /// Ignores letter case, spaces and hyphens.
    fn from_str(typed: &str) -> Result<Self, Error> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let typed: String = typed.chars().filter(|&c| !is_separator(c)).map(|c| c.to_ascii_uppercase()).collect();
        let number = typed.bytes().take(RANDOM_CHARACTERS).rev().try_fold(0, |number, character| {
            Some(number * ALPHABET.len() as u64 + ALPHABET.iter().position(|&known| known == character)? as u64)
        });
        number
            .map(Self::from_random)
            .filter(|code| code.as_str() == typed)
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "no table has this code; check it for a slip"))
    }
}

impl TryFrom<String> for TableCode {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<TableCode> for String {
    fn from(code: TableCode) -> Self {
        code.as_str().to_owned()
    }
}

impl fmt::Display for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_in_any_case_with_spaces_or_hyphens() {
        let code = TableCode::from_random(123_456_789_012);
        let (front, back) = code.as_str().split_at(4);
        for typed in [format!("{front}-{back}"), format!(" {front} {back}\n").to_lowercase(), format!("{front}–{back}")]
        {
            assert_eq!(typed.parse(), Ok(code), "{typed}");
        }
    }

    #[test]
    fn one_wrong_character_is_never_another_code() {
        let code = TableCode::from_random(987_654_321);
        for index in 0..code.0.len() {
            for &wrong in ALPHABET.iter().filter(|&&character| character != code.0[index]) {
                let mut slipped = code;
                slipped.0[index] = wrong;
                assert!(slipped.as_str().parse::<TableCode>().is_err(), "{slipped}");
            }
        }
        for other in ["", "3333333", "333333333", "ÇÇÇÇ"] {
            assert!(other.parse::<TableCode>().is_err(), "{other}");
        }
    }
}
