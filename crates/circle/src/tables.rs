//! A circle's tables: which are in use, and where a member should go.

use pegs_engine::Teams;
use pegs_protocol::{
    CreateTable, Error, ErrorCode, MemberId, Reason, Status, TableCode,
    circle::{CircleCode, NewCircleTable, NextStep},
};
use pegs_table::{Arrival, CircleInput, Millis, Presence, Shown, Table, TokenHash, table_info};

use crate::{
    Circle, DAY, HOUR, SeatToken, SignedIn,
    circle::{Member, OpenedTable},
};

/// How many of its tables a circle remembers.
pub const MAX_TABLES: usize = 32;
/// How many of its seats a device is signed out of.
const SEATS_KEPT: usize = 4;
/// A table that has changed within this time is tonight's.
const EVENING: Millis = 6 * HOUR;
/// A game without a move for this long is no longer shown.
const GAME_LIFE: Millis = 30 * DAY;
/// How long others wait for whoever is opening tonight's table, and meanwhile open it under the same code.
const OPENING: Millis = 60_000;

/// A table as it is now.
#[derive(Debug, Clone)]
pub struct TableInUse {
    /// What is stored.
    pub table: Table,
    /// Who is there.
    pub presence: Presence,
}

impl TableInUse {
    /// Whether a table with this status, which last changed then, is still shown.
    pub const fn is_recent(status: Status, changed_at: Millis, now: Millis) -> bool {
        now < changed_at + if matches!(status, Status::Playing) { GAME_LIFE } else { EVENING }
    }

    /// Whether it is recent, and not a game that everyone has left.
    pub fn is_shown(&self, now: Millis) -> bool {
        let (status, has_people) = (self.table.status(), self.table.sitters().any(|(_, it)| it.member.is_some()));
        Self::is_recent(status, self.table.changed_at(), now) && (has_people || status == Status::Lobby)
    }

    pub(crate) const fn shown(&self) -> Shown<'_> {
        Shown { table: &self.table, presence: self.presence }
    }
}

impl Circle {
    /// A circle of the people at a table, who each get in with their token there.
    pub fn of_table(code: CircleCode, title: &str, at: &TableInUse, founder: MemberId) -> Result<Self, Error> {
        let (mut circle, info) = (Self::new(code, title)?, table_info(at.shown()));
        (circle.seats, circle.rules, circle.call_link) = (info.size, info.rules, info.call_link);
        circle.tables.push(OpenedTable { code: info.code, at: at.table.changed_at(), grows: false });
        circle.kept_table = Some(info.code);

        let mut people: Vec<_> = at.table.sitters().filter_map(|(_, it)| Some((it.member?, it.name))).collect();
        people.sort_by_key(|&(id, _)| (id != founder, id));
        people.dedup();
        for (at_table, name) in people {
            let id = circle.add_namesake(&name)?;
            let member = circle.member_mut(id)?;
            (member.has_sat, member.passes) = (true, at.table.tokens_of(at_table).collect());
        }
        Ok(circle)
    }

    /// The people at the table whose group this was: each one's id there, and here.
    pub fn members_at(&self, table: &Table) -> Vec<(MemberId, MemberId)> {
        let there = |member: &Member| {
            let redeemed = member.devices.iter().flat_map(|device| &device.seats).map(|(_, token)| token);
            member.passes.iter().chain(redeemed).find_map(|token| table.player_with(token))
        };
        self.members.iter().filter_map(|(&id, member)| Some((there(member)?, id))).collect()
    }

    /// A table may have two Anns; the second becomes "Ann 2".
    fn add_namesake(&mut self, name: &str) -> Result<MemberId, Error> {
        let shortened: String = name.chars().take(pegs_protocol::MAX_NAME_LENGTH - 2).collect();
        let numbered = (2..=9).map(|number| format!("{shortened} {number}"));
        let is_free = |name: &String| self.members().all(|(_, taken)| !pegs_protocol::same_name(taken, name));
        let name = [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.add_member(&name)
    }

    /// The tables that it remembers, newest first.
    pub fn tables(&self) -> impl Iterator<Item = TableCode> {
        self.tables.iter().rev().map(|table| table.code)
    }

    /// Whether a full lobby here gains seats.
    pub fn grows(&self, table: TableCode) -> bool {
        self.opened(table).is_some_and(|table| table.grows)
    }

    /// Tonight's table, if someone has only just begun to open it.
    pub fn being_opened(&self, now: Millis) -> Option<TableCode> {
        self.tables.iter().rfind(|table| table.grows && now < table.at + OPENING).map(|table| table.code)
    }

    /// Notes a table that is about to be made. To make room, it forgets the oldest that is not `in_use`.
    pub fn add_table(&mut self, code: TableCode, grows: bool, in_use: &[TableCode], now: Millis) -> Result<(), Error> {
        if self.opened(code).is_some() {
            return Ok(());
        }
        if self.tables.len() >= MAX_TABLES {
            let unused = self.tables.iter().position(|table| !in_use.contains(&table.code) && table.at + OPENING < now);
            let message = format!("this circle has {MAX_TABLES} tables in use").into();
            self.tables.remove(unused.ok_or(Error { message, ..Reason::TooManyTables.into() })?);
        }
        self.tables.push(OpenedTable { code, at: now, grows });
        Ok(())
    }

    /// Notes the token that a device is about to be given at a table, and returns who arrives there.
    pub fn give_seat(&mut self, to: SignedIn, seat: SeatToken) -> Result<Arrival, Error> {
        let member = self.member_mut(to.member)?;
        member.has_sat = true;
        let device = member.devices.iter_mut().find(|device| device.id == to.device);
        let seats = &mut device.ok_or(Error::new(ErrorCode::BadToken, "this device has been signed out"))?.seats;
        if !seats.contains(&seat) {
            seats.push(seat);
            seats.drain(..seats.len().saturating_sub(SEATS_KEPT));
        }
        Ok(self.arrival(to.member, seat.1))
    }

    /// A member's id, and then those that a table may still know them by.
    pub fn ids_of(&self, member: MemberId) -> Vec<MemberId> {
        let twins = self.merged.iter().filter(|&(_, &into)| into == member).map(|(&twin, _)| twin);
        [member].into_iter().chain(twins).collect()
    }

    /// A member, as a table is told of them.
    pub fn arrival(&self, member: MemberId, token: TokenHash) -> Arrival {
        Arrival { ids: self.ids_of(member), token }
    }

    /// The first input of a table that a member opens: as asked, and otherwise as usual.
    pub fn opening(&self, by: Arrival, asked: &NewCircleTable) -> CircleInput {
        let NewCircleTable { seats, rules, public, colour, people, spare } = asked.clone();
        let mut usual = self.rules;
        if people.is_some() || !usual.teams.fit(seats.unwrap_or(self.seats)) {
            usual.teams = Teams::default();
        }
        let table = CreateTable {
            seats: seats.or(Some(self.seats)),
            name: by.ids.first().and_then(|&id| self.name_of(id)).unwrap_or_default().to_owned(),
            rules: rules.unwrap_or_else(|| serde_json::json!(usual)),
            public: public.unwrap_or(false),
            colour,
            people,
            spare,
        };
        CircleInput::Open(self.code, by, Box::new(table), self.call_link.clone())
    }

    /// What the main button does, given the tables in use, newest first. Tonight's tables come before a game that has
    /// been waiting for days.
    pub fn next_step(&self, member: MemberId, tables: &[TableInUse], now: Millis) -> NextStep {
        let ids = self.ids_of(member);
        let all = || tables.iter().map(|it| &it.table);
        let tonight = || all().filter(|table| now < table.changed_at() + EVENING);
        let is_mine = |table: &&Table| table.player_from_circle(&ids).is_some();
        let has_room = |table: &&Table| table.has_room(self.grows(table.code()));
        let back = |table: &Table| NextStep::Return { table: table.code() };
        let sit = |table: &Table| NextStep::Sit { table: table.code() };
        // Whoever has finished a game would rather join the table that the others have since opened.
        let step = tonight().filter(is_mine).find(|table| table.status() != Status::Finished).map(back);
        step.or_else(|| tonight().filter(has_room).find(|table| table.status() == Status::Lobby).map(sit))
            .or_else(|| tonight().find(is_mine).map(back))
            .or_else(|| tonight().find(has_room).map(sit))
            .or_else(|| all().find(is_mine).map(back))
            .unwrap_or(NextStep::Open)
    }

    pub(crate) fn opened(&self, code: TableCode) -> Option<&OpenedTable> {
        self.tables.iter().find(|table| table.code == code)
    }
}
