//! Making a table, and arranging it: seats, colours, bots and settings.

use std::ops::RangeInclusive;

use pegs_engine::{Rules, Seat, TableSize, Teams};
use pegs_protocol::{
    Colour, Error, ErrorCode, JoinTable, Level, NewTable, NoticeKind, Reason, Settings, Status, clean_name,
};
use rand::{Rng, seq::SliceRandom};

use super::{
    Change, Decided, Decision, Table,
    room::{Occupant, Player, Room},
};
use crate::token::{Token, TokenHash};

const TURN_SECONDS: RangeInclusive<u16> = 5..=3600;

impl Table {
    /// A new table's first change, which seats its host.
    pub(crate) fn create(asked: &NewTable, host: TokenHash) -> Result<Change, Error> {
        let mut room = Room::new(asked.seats, Rules::from_json(&asked.rules, asked.seats)?, asked.public);
        room.seat_person(Seat::FIRST, &asked.name, asked.colour, host)?;
        room.ensure_host();
        Ok(Change::Room(Box::new(room), None))
    }

    pub(crate) fn join(&self, asked: &JoinTable, token: Token) -> Decided {
        let decision = self.edit_room(|room| {
            clean_name(&asked.name)?;
            let lowest = room.free_seats().next().ok_or(Error::new(ErrorCode::TableFull, "every seat is taken"))?;
            let seat = asked.seat.unwrap_or(lowest);
            if room.slot(seat)?.is_some() {
                return Err(Error::new(ErrorCode::SeatTaken, format!("seat {seat} is taken")));
            }
            room.seat_person(seat, &asked.name, asked.colour, token.hash())?;
            Ok(Some(room.note(NoticeKind::Joined, seat)))
        })?;
        Ok(Decision { token: Some(token), ..decision })
    }

    pub(super) fn sit(&self, me: Seat, seat: Seat) -> Decided {
        if seat != me && self.room.occupant(seat).is_some() {
            return Err(Reason::SeatTaken.into());
        }
        self.trade_seats(me, seat)
    }

    pub(super) fn trade_seats(&self, one: Seat, other: Seat) -> Decided {
        self.edit_room(|room| {
            room.slot(one)?;
            room.slot(other)?;
            room.seats.swap(one.index(), other.index());
            Ok(None)
        })
    }

    pub(super) fn shuffle_seats(&self, rng: &mut impl Rng) -> Decided {
        self.edit_room(|room| {
            room.seats.shuffle(rng);
            Ok(None)
        })
    }

    pub(super) fn set_name(&self, me: Seat, name: &str) -> Decided {
        self.edit_room(|room| {
            room.occupant_mut(me)?.name = clean_name(name)?;
            Ok(None)
        })
    }

    pub(super) fn set_colour(&self, me: Seat, colour: Colour) -> Decided {
        self.edit_room(|room| room.dress(me, colour).map(|()| None))
    }

    pub(super) fn add_bot(&self, seat: Seat, level: Level) -> Decided {
        self.edit_room(|room| {
            let bot = room.new_bot(room.free_colour(seat), level);
            match &mut room.slot(seat)?.get_or_insert(bot).player {
                Player::Bot(old) => *old = level,
                Player::Person(_) => return Err(Reason::SeatTaken.into()),
            }
            Ok(None)
        })
    }

    pub(super) fn configure(&self, settings: &Settings) -> Decided {
        if settings.seats.is_some() || settings.rules.is_some() {
            self.only_when(Status::Lobby)?;
        }
        if settings.turn_seconds.is_some_and(|seconds| seconds != 0 && !TURN_SECONDS.contains(&seconds)) {
            let (least, most) = TURN_SECONDS.into_inner();
            return Err(Error::bad_request(format!("turn_seconds is 0 for no timer, or {least} to {most}")));
        }
        self.edit_room(|room| {
            if let Some(size) = settings.seats {
                room.resize(size)?;
            }
            if let Some(rules) = &settings.rules {
                room.rules = Rules::from_json(rules, room.size)?;
            }
            room.public = settings.public.unwrap_or(room.public);
            room.hints = settings.hints.unwrap_or(room.hints);
            room.turn_seconds = settings.turn_seconds.unwrap_or(room.turn_seconds);
            Ok(None)
        })
    }

    pub(super) fn back_to_lobby(&self, me: Seat) -> Decision {
        Change::Lobby(self.room.note(NoticeKind::Lobby, me)).into()
    }
}

impl Room {
    fn seat_person(&mut self, seat: Seat, name: &str, colour: Option<Colour>, token: TokenHash) -> Result<(), Error> {
        let person =
            Occupant { name: clean_name(name)?, colour: self.free_colour(seat), player: Player::person(token) };
        *self.slot(seat)? = Some(person);
        let dressed = colour.map_or(Ok(()), |colour| self.dress(seat, colour));
        dressed.map_err(|error| Error { code: ErrorCode::ColourTaken, ..error })
    }

    /// Gives a seat a colour. A bot that has it takes the seat's old one.
    fn dress(&mut self, seat: Seat, colour: Colour) -> Result<(), Error> {
        let old = self.occupant_mut(seat)?.colour;
        match self.wearer_of(colour) {
            Some(other) if other != seat && self.person(other).is_some() => return Err(Reason::ColourTaken.into()),
            Some(other) => self.occupant_mut(other)?.colour = old,
            None => {}
        }
        self.occupant_mut(seat)?.colour = colour;
        Ok(())
    }

    /// People whose seats go move to the free ones, then to the bots'.
    fn resize(&mut self, size: TableSize) -> Result<(), Error> {
        let unseated = self.seats.split_off(size.count().min(self.seats.len()));
        self.seats.resize(size.count(), None);
        self.size = size;
        for person in unseated.into_iter().flatten().filter(|occupant| matches!(occupant.player, Player::Person(_))) {
            let bots_seat = || size.seats().find(|&seat| self.person(seat).is_none());
            let seat = self.free_seats().next().or_else(bots_seat).ok_or(Reason::TooManyPlayers)?;
            *self.slot(seat)? = Some(person);
        }
        self.requests.retain(|request| size.has(request.seat));
        if !self.rules.teams.fit(size) {
            self.rules.teams = Teams::default();
        }
        Ok(())
    }
}
