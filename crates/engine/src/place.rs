//! Where a peg can stand.

use std::str::FromStr;

use arrayvec::ArrayString;

use crate::spelling::{Misspelt, spelt_as_text};

/// The deepest hole of a home.
pub(crate) const LAST_HOME: u8 = 5;

/// Where a peg stands, written `S`, `T25` or `H1`. Start and home are those of the peg's own colour.
///
/// ```
/// use pegs_engine::Place;
///
/// assert_eq!("T25".parse(), Ok(Place::Track(25)));
/// assert_eq!(Place::Home(1).to_string(), "H1");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// In the start area.
    Start,
    /// On the track, counted clockwise from seat 0's corner.
    Track(u8),
    /// In home, from 1 (next to the in-spot) to 5.
    Home(u8),
}

spelt_as_text!(Place, "^(S|T(0|[1-9][0-9]{0,2})|H[1-5])$");

impl Place {
    fn spelling(self) -> ArrayString<4> {
        let (area, hole) = match self {
            Self::Start => ('S', None),
            Self::Track(hole) => ('T', Some(hole)),
            Self::Home(hole) => ('H', Some(hole)),
        };
        let mut text = ArrayString::new();
        text.push(area);
        if let Some(hole) = hole {
            text.push_str(itoa::Buffer::new().format(hole));
        }
        text
    }
}

impl FromStr for Place {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let place = match text.as_bytes() {
            b"S" => Some(Self::Start),
            b"T0" | [b'T', b'1'..=b'9', ..] => text[1..].parse().ok().map(Self::Track),
            [b'H', digit @ b'1'..=b'5'] => Some(Self::Home(digit - b'0')),
            _ => None,
        };
        place.ok_or_else(|| Misspelt::new(text, "a place (such as S, T25 or H1)"))
    }
}
