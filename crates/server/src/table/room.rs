//! All of a table but its game: the settings and who sits where. Stored whole whenever it changes, so a new field
//! needs `#[serde(default)]`.

use pegs_engine::{Rules, Seat, TableSize};
use pegs_protocol::{Colour, Error, Kind, Level, Reason};
use serde::{Deserialize, Serialize};

use crate::token::TokenHash;

/// Bots are named for the woods that boards are made of.
const BOT_NAMES: [&str; 8] = ["Maple", "Oak", "Birch", "Cedar", "Walnut", "Alder", "Cherry", "Elm"];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub(super) size: TableSize,
    pub(super) rules: Rules,
    pub(super) public: bool,
    pub(super) hints: bool,
    pub(super) turn_seconds: u16,
    pub(super) paused: bool,
    /// One for each seat of `size`.
    pub(super) seats: Vec<Option<Occupant>>,
    /// One for each team of `rules`.
    pub(super) score: Vec<u32>,
    pub(super) requests: Vec<Request>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Occupant {
    pub(super) name: String,
    pub(super) colour: Colour,
    pub(super) player: Player,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Player {
    Person(Person),
    Bot(Level),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Person {
    pub(super) token: TokenHash,
    pub(super) host: bool,
    pub(super) stand_in: Option<StandIn>,
    pub(super) wants_end: bool,
}

/// Why a bot is playing for a person.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StandIn {
    /// They asked for it, so only they or the host end it.
    Chosen,
    /// The host or the timer found them gone; it also ends when they connect anew.
    Imposed,
}

/// A newcomer who has asked for a filled seat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) id: u64,
    pub(super) name: String,
    pub(super) seat: Seat,
    pub(super) token: TokenHash,
}

impl Player {
    pub(super) const fn person(token: TokenHash) -> Self {
        Self::Person(Person { token, host: false, stand_in: None, wants_end: false })
    }

    pub(super) const fn kind(&self) -> Kind {
        match self {
            Self::Person(_) => Kind::Human,
            Self::Bot(_) => Kind::Bot,
        }
    }
}

impl Room {
    pub(super) fn new(size: TableSize, rules: Rules, public: bool) -> Self {
        let (seats, score) = (vec![None; size.count()], vec![0; rules.teams.index()]);
        Self { size, rules, public, hints: true, turn_seconds: 0, paused: false, seats, score, requests: Vec::new() }
    }

    /// Whether the lists have the lengths that the settings call for.
    pub(super) fn is_sound(&self) -> bool {
        self.seats.len() == self.size.count()
            && self.rules.teams.fit(self.size)
            && self.score.len() == self.rules.teams.index()
    }

    pub(super) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats.get(seat.index())?.as_ref()
    }

    pub(super) fn occupants(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        self.size.seats().filter_map(|seat| Some((seat, self.occupant(seat)?)))
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        self.occupant(seat).map_or("", |occupant| &occupant.name)
    }

    pub(super) fn person(&self, seat: Seat) -> Option<&Person> {
        match &self.occupant(seat)?.player {
            Player::Person(person) => Some(person),
            Player::Bot(_) => None,
        }
    }

    pub(super) fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        self.size.seats().filter_map(|seat| Some((seat, self.person(seat)?)))
    }

    pub(super) fn host(&self) -> Option<Seat> {
        self.people().find(|(_, person)| person.host).map(|(seat, _)| seat)
    }

    pub(super) fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.size.seats().filter(|&seat| self.occupant(seat).is_none())
    }

    pub(super) fn slot(&mut self, seat: Seat) -> Result<&mut Option<Occupant>, Error> {
        self.seats.get_mut(seat.index()).ok_or_else(|| Reason::NoSuchSeat.into())
    }

    pub(super) fn occupant_mut(&mut self, seat: Seat) -> Result<&mut Occupant, Error> {
        self.slot(seat)?.as_mut().ok_or_else(|| Reason::SeatFree.into())
    }

    pub(super) fn person_mut(&mut self, seat: Seat) -> Result<&mut Person, Error> {
        match self.slot(seat)? {
            Some(Occupant { player: Player::Person(person), .. }) => Ok(person),
            _ => Err(Reason::NotAPerson.into()),
        }
    }

    pub(super) fn people_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.seats.iter_mut().flatten().filter_map(|occupant| match &mut occupant.player {
            Player::Person(person) => Some(person),
            Player::Bot(_) => None,
        })
    }

    pub(super) fn wearer_of(&self, colour: Colour) -> Option<Seat> {
        self.occupants().find(|(_, occupant)| occupant.colour == colour).map(|(seat, _)| seat)
    }

    /// The seat's customary colour, or else the first that nobody has.
    pub(super) fn free_colour(&self, seat: Seat) -> Colour {
        let customary = Colour::ALL[seat.index()];
        let mut colours = [customary].into_iter().chain(Colour::ALL.iter().copied());
        colours.find(|&colour| self.wearer_of(colour).is_none()).unwrap_or(customary)
    }

    pub(super) fn new_bot(&self, colour: Colour, level: Level) -> Occupant {
        let is_unused = |name: &&str| self.occupants().all(|(_, occupant)| occupant.name != *name);
        let name = BOT_NAMES.into_iter().find(is_unused).unwrap_or("Bot");
        Occupant { name: name.to_owned(), colour, player: Player::Bot(level) }
    }

    /// Gives the table a host if it has people but none.
    pub(super) fn ensure_host(&mut self) {
        if self.host().is_none()
            && let Some(person) = self.people_mut().min_by_key(|person| person.stand_in.is_some())
        {
            person.host = true;
        }
    }

    /// Forgets what only lasts for one game.
    pub(super) fn end_game(&mut self) {
        self.paused = false;
        self.people_mut().for_each(|person| person.wants_end = false);
    }
}
