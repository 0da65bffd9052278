//! What a circle's page shows of one of its tables. It is stored beside the table, so that the page need not load it.

use pegs_engine::{Seat, TableSize, Team};
use pegs_protocol::{MemberId, Status, TableCode, circle::CircleCode};
use serde::{Deserialize, Serialize};

use crate::{Millis, Presence, Table};

/// A table in brief. It can always be made again from the table, so its stored form is a cache.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overview {
    /// The table.
    pub code: TableCode,
    /// The circle that it belongs to.
    pub circle: Option<CircleCode>,
    /// When the table last changed.
    pub changed_at: Millis,
    /// What it is doing.
    pub status: Status,
    /// How many seats it has.
    pub size: TableSize,
    /// The filled ones.
    pub seats: Vec<OverviewSeat>,
    /// By team, the percentage of the way home; none in the lobby.
    pub progress: Option<Vec<u8>>,
    /// The seat on turn, during a game.
    pub turn: Option<Seat>,
    /// Whether the game is paused.
    #[serde(default)]
    pub paused: bool,
    has_room: bool,
    has_room_if_grown: bool,
}

/// A filled seat of an [`Overview`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OverviewSeat {
    /// The seat.
    pub seat: Seat,
    /// Its team.
    pub team: Team,
    /// A person's or a bot's.
    pub name: String,
    /// Whether a person holds it.
    pub is_person: bool,
    /// Their id in the circle; none for a guest.
    pub circle_member: Option<MemberId>,
    /// Whether a bot plays for its person.
    #[serde(default)]
    pub stand_in: bool,
}

impl Overview {
    /// Whether a circle's member could [sit down](crate::CircleInput::Sit) there.
    pub const fn has_room(&self, may_grow: bool) -> bool {
        if may_grow { self.has_room_if_grown } else { self.has_room }
    }

    /// Whether anything but the time is different.
    pub fn differs_from(&self, other: &Self) -> bool {
        *self != Self { changed_at: self.changed_at, ..other.clone() }
    }
}

impl Table {
    /// The table in brief.
    pub fn overview(&self) -> Overview {
        let (seating, game) = (&self.room.seating, self.games.current.as_deref());
        let seats = self.sitters().map(|(seat, sitter)| OverviewSeat {
            seat,
            team: seating.rules.teams().of(seat),
            name: sitter.name,
            is_person: sitter.member.is_some(),
            circle_member: sitter.circle_member,
            stand_in: self.room.person_at(seat).is_some_and(|person| person.stand_in.is_some()),
        });
        Overview {
            code: self.code,
            circle: self.circle(),
            changed_at: self.changed_at,
            status: self.status(),
            size: seating.size,
            seats: seats.collect(),
            progress: game.map(|game| game.board().progress().to_vec()),
            turn: game.filter(|_| self.status() == Status::Playing).map(|game| game.turn()),
            paused: self.room.paused,
            has_room: self.has_room(false),
            has_room_if_grown: self.has_room(true),
        }
    }
}

impl Presence {
    /// The seats of the people who are connected.
    pub fn connected_seats(&self, table: &Table) -> Vec<Seat> {
        let seating = &table.room.seating;
        seating
            .size
            .seats()
            .filter(|&seat| seating.member_at(seat).is_some() && !self.seats[seat.index()].offline)
            .collect()
    }
}
