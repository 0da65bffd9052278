//! Who sits where, and whose pegs are whose.

use serde::{Deserialize, Serialize};

use crate::spelling::{Misspelt, small_number};

/// The most seats a table has.
pub const MAX_SEATS: usize = 8;
/// The pegs of one colour, and the holes of one home.
pub const PEGS_PER_SEAT: usize = 5;

pub(crate) const HOLES_PER_SIDE: u8 = 18;

small_number!(
    /// A seat, numbered clockwise from 0. It also names that player's colour and side of the board.
    pub Seat, 0..8, "a seat (0 to 7)"
);
small_number!(
    /// A peg: seat `s` owns `5s` to `5s + 4`.
    pub Peg, 0..40, "a peg (0 to 39)"
);
small_number!(
    /// A team: a seat's number modulo the number of teams.
    pub Team, 0..8, "a team (0 to 7)"
);

impl Seat {
    /// Seat 0.
    pub const FIRST: Self = Self(0);

    /// This seat's five pegs, lowest first.
    pub fn pegs(self) -> impl Iterator<Item = Peg> + Clone {
        let first = self.0 * PEGS_PER_SEAT as u8;
        (first..first + PEGS_PER_SEAT as u8).map(Peg)
    }

    /// The track hole from which this seat's home branches off.
    pub const fn in_spot(self) -> u8 {
        self.0 * HOLES_PER_SIDE + 3
    }

    /// The track hole where this seat's pegs come out of start.
    pub const fn come_out(self) -> u8 {
        self.0 * HOLES_PER_SIDE + 8
    }
}

impl Peg {
    /// The seat that owns this peg.
    pub const fn seat(self) -> Seat {
        Seat(self.0 / PEGS_PER_SEAT as u8)
    }
}

/// How many seats a table has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "u8", into = "u8")]
pub enum TableSize {
    /// A square board.
    Four = 4,
    /// A hexagon.
    Six = 6,
    /// An octagon.
    Eight = 8,
}

impl TableSize {
    /// Every size.
    pub const ALL: [Self; 3] = [Self::Four, Self::Six, Self::Eight];

    /// The number of seats.
    pub const fn count(self) -> usize {
        self as usize
    }

    /// The seats, in order.
    pub fn seats(self) -> impl Iterator<Item = Seat> + Clone {
        (0..self as u8).map(Seat)
    }

    /// Every peg on the board, in order.
    pub fn pegs(self) -> impl Iterator<Item = Peg> + Clone {
        (0..self as u8 * PEGS_PER_SEAT as u8).map(Peg)
    }

    /// Whether the table has this seat.
    pub const fn has(self, seat: Seat) -> bool {
        seat.0 < self as u8
    }

    /// The seat that plays after `seat`.
    pub const fn left_of(self, seat: Seat) -> Seat {
        Seat((seat.0 + 1) % self as u8)
    }

    /// The seat that plays before `seat`.
    pub const fn right_of(self, seat: Seat) -> Seat {
        Seat((seat.0 + self as u8 - 1) % self as u8)
    }

    /// The holes on the track.
    pub const fn track_length(self) -> u8 {
        self as u8 * HOLES_PER_SIDE
    }

    /// How many 54-card decks are shuffled together in the standard game.
    pub const fn decks(self) -> usize {
        match self {
            Self::Four | Self::Six => 3,
            Self::Eight => 4,
        }
    }

    /// The holes from `from` forward to `to`, both on the track.
    pub const fn holes_between(self, from: u8, to: u8) -> u8 {
        if to >= from { to - from } else { self.track_length() - from + to }
    }
}

impl TryFrom<u8> for TableSize {
    type Error = Misspelt;

    fn try_from(seats: u8) -> Result<Self, Misspelt> {
        let size = Self::ALL.into_iter().find(|&size| size as u8 == seats);
        size.ok_or_else(|| Misspelt::new(seats, "a number of seats (4, 6 or 8)"))
    }
}

impl From<TableSize> for u8 {
    fn from(size: TableSize) -> u8 {
        size as u8
    }
}
