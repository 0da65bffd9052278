//! The seats: who fills each, and in which colour.

use pegs_engine::{RuleSet, Seat, TableSize, Team};
use pegs_protocol::{Colour, Error, Level, MemberId, Reason};

use super::bot_names::BOT_NAMES;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Seating {
    pub(crate) size: TableSize,
    pub(crate) rules: RuleSet,
    /// One for each seat of `size`.
    pub(crate) seats: Vec<Option<Occupant>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Occupant {
    pub(crate) colour: Colour,
    pub(crate) holder: Holder,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Holder {
    Person(MemberId),
    Bot { name: String, level: Level },
}

impl Default for Seating {
    fn default() -> Self {
        Self::new(TableSize::Four, RuleSet::default())
    }
}

impl Seating {
    pub(crate) fn new(size: TableSize, rules: RuleSet) -> Self {
        Self { size, rules, seats: vec![None; size.count()] }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.seats.len() == self.size.count() && self.rules.teams().fit(self.size)
    }

    pub(crate) fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.seats.get(seat.index())?.as_ref()
    }

    pub(crate) fn occupants(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        self.size.seats().filter_map(|seat| Some((seat, self.occupant(seat)?)))
    }

    pub(crate) fn member_at(&self, seat: Seat) -> Option<MemberId> {
        match self.occupant(seat)?.holder {
            Holder::Person(id) => Some(id),
            Holder::Bot { .. } => None,
        }
    }

    /// In rising order.
    pub(crate) fn seats_of(&self, member: MemberId) -> impl Iterator<Item = Seat> {
        self.size.seats().filter(move |&seat| self.member_at(seat) == Some(member))
    }

    /// The seat that stands for a person where only one can be named: their lowest.
    pub(crate) fn seat_of(&self, member: MemberId) -> Option<Seat> {
        self.seats_of(member).next()
    }

    pub(crate) fn sits(&self, member: MemberId) -> bool {
        self.seat_of(member).is_some()
    }

    pub(crate) fn team_of(&self, member: MemberId) -> Option<Team> {
        self.seat_of(member).map(|seat| self.rules.teams().of(seat))
    }

    /// Everyone seated, each once.
    pub(crate) fn people(&self) -> impl Iterator<Item = MemberId> {
        self.size.seats().filter_map(|seat| self.member_at(seat).filter(|&id| self.seat_of(id) == Some(seat)))
    }

    pub(crate) fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.size.seats().filter(|&seat| self.occupant(seat).is_none())
    }

    pub(crate) fn bots_seats(&self) -> impl Iterator<Item = Seat> {
        self.occupants().map(|(seat, _)| seat).filter(|&seat| self.member_at(seat).is_none())
    }

    /// The seats that someone who comes may have: the free ones first, and then the bots'.
    pub(crate) fn seats_at_hand(&self) -> impl Iterator<Item = Seat> {
        self.free_seats().chain(self.bots_seats())
    }

    /// The seats that people hold beyond their first.
    pub(crate) fn extra_seats(&self) -> impl Iterator<Item = Seat> {
        self.size.seats().filter(|&seat| self.member_at(seat).is_some_and(|id| self.seat_of(id) != Some(seat)))
    }

    /// The free seat of `seat`'s team that is most nearly opposite it.
    pub(crate) fn free_partner_seat(&self, seat: Seat) -> Option<Seat> {
        let teams = self.rules.teams();
        let partners = self.free_seats().filter(|&other| other != seat && teams.of(other) == teams.of(seat));
        partners.min_by_key(|other| other.index().abs_diff(seat.index()).abs_diff(self.size.count() / 2))
    }

    pub(crate) fn slot(&mut self, seat: Seat) -> Result<&mut Option<Occupant>, Error> {
        self.seats.get_mut(seat.index()).ok_or_else(|| Reason::NoSuchSeat.into())
    }

    /// The person at a seat, for a command that needs one.
    pub(crate) fn person_at(&self, seat: Seat) -> Result<MemberId, Error> {
        let why = if self.size.has(seat) { Reason::NotAPerson } else { Reason::NoSuchSeat };
        self.member_at(seat).ok_or_else(|| why.into())
    }

    /// The occupant of a seat, for a command that needs one.
    pub(crate) fn filled(&self, seat: Seat) -> Result<&Occupant, Error> {
        let why = if self.size.has(seat) { Reason::SeatFree } else { Reason::NoSuchSeat };
        self.occupant(seat).ok_or_else(|| why.into())
    }

    /// Puts someone in a seat, in its colour if it has one.
    pub(crate) fn place(&mut self, seat: Seat, holder: Holder) -> Result<(), Error> {
        let colour = self.occupant(seat).map_or_else(|| self.free_colour(seat), |occupant| occupant.colour);
        *self.slot(seat)? = Some(Occupant { colour, holder });
        Ok(())
    }

    pub(crate) fn place_bot(&mut self, seat: Seat, level: Level) -> Result<(), Error> {
        let named = |wanted: &str| {
            self.occupants().any(|(_, it)| matches!(&it.holder, Holder::Bot { name, .. } if name == wanted))
        };
        let name = match self.occupant(seat).map(|occupant| &occupant.holder) {
            Some(Holder::Bot { name, .. }) => name,
            _ => BOT_NAMES.into_iter().find(|name| !named(name)).unwrap_or("Bot"),
        };
        self.place(seat, Holder::Bot { name: name.to_owned(), level })
    }

    pub(crate) fn fill_with_bots(&mut self, level: Level) -> Result<(), Error> {
        let free: Vec<Seat> = self.free_seats().collect();
        free.into_iter().try_for_each(|seat| self.place_bot(seat, level))
    }

    /// Gives a seat a colour. A bot that has it, or another seat of the same person, takes the seat's old one.
    pub(crate) fn assign_colour(&mut self, seat: Seat, colour: Colour) -> Result<(), Error> {
        let old = self.filled(seat)?.colour;
        let other = self.seat_with(colour);
        if other.and_then(|other| self.member_at(other)).is_some_and(|owner| Some(owner) != self.member_at(seat)) {
            return Err(Reason::ColourTaken.into());
        }
        for (seat, colour) in other.map(|other| (other, old)).into_iter().chain([(seat, colour)]) {
            self.slot(seat)?.iter_mut().for_each(|occupant| occupant.colour = colour);
        }
        Ok(())
    }

    /// People whose only seats go move to the free ones, then to the bots', then to others' second colours.
    pub(crate) fn resize(&mut self, size: TableSize) -> Result<(), Error> {
        let unseated = self.seats.split_off(size.count().min(self.seats.len()));
        self.seats.resize(size.count(), None);
        self.size = size;
        for occupant in unseated.into_iter().flatten() {
            if matches!(occupant.holder, Holder::Person(id) if !self.sits(id)) {
                let seat = self.seats_at_hand().chain(self.extra_seats()).next();
                *self.slot(seat.ok_or(Reason::TooManyPlayers)?)? = Some(occupant);
            }
        }
        self.rules = self.rules.fitted_to(size);
        Ok(())
    }

    fn seat_with(&self, colour: Colour) -> Option<Seat> {
        self.occupants().find(|(_, occupant)| occupant.colour == colour).map(|(seat, _)| seat)
    }

    /// The seat's customary colour, or else the first that nobody has.
    fn free_colour(&self, seat: Seat) -> Colour {
        let customary = Colour::ALL[seat.index()];
        let mut colours = [customary].into_iter().chain(Colour::ALL.iter().copied());
        colours.find(|&colour| self.seat_with(colour).is_none()).unwrap_or(customary)
    }
}
