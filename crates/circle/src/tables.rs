//! A circle's tables: which are in use, and where a member should go.

use pegs_engine::{Seat, Teams};
use pegs_protocol::{
    CreateTable, Error, MemberId, Reason, Status, TableCode,
    circle::{CircleCode, NewCircleTable},
};
use pegs_table::{
    Arrival, CircleInput, GivenPerson, Millis, Origin, Overview, Presence, Shown, Table, TokenHash, table_info,
};

use crate::{
    Circle, DAY, HOUR, SeatToken, SignedIn,
    circle::{Member, OpenedTable},
};

/// How many of its tables a circle remembers.
pub const MAX_TABLES: usize = 32;
/// How many of a full device's seats are remembered, to sign it out of, besides those at tables in use.
const SEATS_KEPT: usize = 4;
/// A table that has changed within this time is tonight's.
pub(crate) const EVENING: Millis = 6 * HOUR;
/// A game without a move for this long is no longer shown.
const GAME_LIFE: Millis = 30 * DAY;
/// How long others wait for whoever is opening tonight's table, and meanwhile open it under the same code.
const OPENING: Millis = 60_000;

/// A loaded table, and who is at it.
#[derive(Debug, Clone)]
pub struct TableWithPresence {
    /// What is stored.
    pub table: Table,
    /// Who is there.
    pub presence: Presence,
}

impl TableWithPresence {
    /// Whether a table with this status, last changed at `changed_at`, is recent enough for its circle's page.
    pub const fn is_recent(status: Status, changed_at: Millis, now: Millis) -> bool {
        now < changed_at + if matches!(status, Status::Playing) { GAME_LIFE } else { EVENING }
    }

    /// Whether it is recent, and not a game that everyone has left.
    pub fn is_shown(&self, now: Millis) -> bool {
        TableNow::from(self).is_shown(now)
    }

    pub(crate) const fn shown(&self) -> Shown<'_> {
        Shown { table: &self.table, presence: self.presence }
    }
}

/// What a circle needs to know of a table. It can be had without loading the table.
#[derive(Debug, Clone)]
pub struct TableNow {
    pub(crate) table: Overview,
    pub(crate) connected: Vec<Seat>,
}

impl TableNow {
    /// A table at which the people in these seats are connected.
    pub const fn new(table: Overview, connected: Vec<Seat>) -> Self {
        Self { table, connected }
    }

    /// The table's code.
    pub const fn code(&self) -> TableCode {
        self.table.code
    }

    /// Whether it is recent, and not a game that everyone has left.
    pub fn is_shown(&self, now: Millis) -> bool {
        let Overview { status, changed_at, ref seats, .. } = self.table;
        TableWithPresence::is_recent(status, changed_at, now)
            && (status == Status::Lobby || seats.iter().any(|it| it.is_person))
    }
}

impl From<&TableWithPresence> for TableNow {
    fn from(at: &TableWithPresence) -> Self {
        Self::new(at.table.overview(), at.presence.connected_seats(&at.table))
    }
}

impl Circle {
    /// A circle of the people at a table, who each get in with their token there. The `founder` is its organiser.
    pub fn of_table(code: CircleCode, title: &str, at: &TableWithPresence, founder: MemberId) -> Result<Self, Error> {
        let (mut circle, info) = (Self::new(code, title)?, table_info(at.shown()));
        (circle.seats, circle.rules, circle.call_link) = (info.size, info.sheet, info.call_link);
        circle.tables.push(OpenedTable { code: info.code, at: at.table.changed_at(), grows: false, apart: false });
        circle.kept_table = Some(info.code);

        let mut people: Vec<_> = at.table.sitters().filter_map(|(_, it)| Some((it.member?, it.name))).collect();
        people.sort_by_key(|&(id, _)| (id != founder, id));
        people.dedup();
        for (at_table, name) in people {
            let id = circle.add_member(&circle.free_name(&name, MemberId(0)))?;
            let member = circle.member_mut(id)?;
            (member.has_sat, member.known, member.passes) = (true, true, at.table.tokens_of(at_table).collect());
            let provisional = |pass| Some((pass, at.table.provisional_until(&pass)?));
            circle.provisional_passes.extend(at.table.tokens_of(at_table).filter_map(provisional));
        }
        Ok(circle)
    }

    /// As [`of_table`](Self::of_table), at the wish of this token's holder. A newcomer can't make himself, or other
    /// newcomers, known that way. The host organises too, so that she can undo whatever the founder does.
    pub fn kept_by(code: CircleCode, title: &str, at: &TableWithPresence, token: &TokenHash) -> Result<Self, Error> {
        let mut circle = Self::of_table(code, title, at, at.table.organiser_for(token)?)?;
        for (at_table, id) in circle.members_at(&at.table) {
            let member = circle.member_mut(id)?;
            member.known = at.table.trusts(token) || !at.table.is_newcomer(at_table);
            member.organiser |= at.table.host() == Some(at_table) && !at.table.is_newcomer(at_table);
        }
        Ok(circle)
    }

    /// The kept table, if this pass was a provisional device there. Such a pass is valid only as long as that table
    /// still accepts it.
    pub fn table_to_ask_about(&self, pass: &TokenHash) -> Option<TableCode> {
        self.pass_is_provisional_until(pass).and(self.kept_table)
    }

    /// The people at the table whose group this was: each one's id there, and here.
    pub fn members_at(&self, table: &Table) -> Vec<(MemberId, MemberId)> {
        let there = |member: &Member| {
            let redeemed = member.devices.iter().flat_map(|device| &device.seats).map(|(_, token)| token);
            member.passes.iter().chain(redeemed).find_map(|token| table.player_with(token))
        };
        self.members.iter().filter_map(|(&id, member)| Some((there(member)?, id))).collect()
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
        self.tables
            .iter()
            .rfind(|table| table.grows && !table.apart && now < table.at + OPENING)
            .map(|table| table.code)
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
        self.tables.push(OpenedTable { code, at: now, grows, apart: false });
        self.forget_old_seats(in_use);
        Ok(())
    }

    /// As [`add_table`](Self::add_table), for one that a member opens beside the others. It grows unless its size was
    /// chosen.
    pub fn add_own_table(
        &mut self,
        code: TableCode,
        asked: &NewCircleTable,
        in_use: &[TableCode],
        now: Millis,
    ) -> Result<(), Error> {
        self.add_table(code, asked.seats.is_none() && asked.people.is_none(), in_use, now)?;
        self.tables.iter_mut().filter(|table| table.code == code).for_each(|table| table.apart = true);
        Ok(())
    }

    /// A provisional device may be an outsider's, so none of its seats is forgotten here.
    fn forget_old_seats(&mut self, in_use: &[TableCode]) {
        let devices = self.members.values_mut().flat_map(|member| &mut member.devices);
        for device in devices.filter(|device| device.provisional_until.is_none()) {
            let old = ..device.seats.len().saturating_sub(SEATS_KEPT);
            device.seats.extract_if(old, |(table, _)| !in_use.contains(table)).for_each(drop);
        }
    }

    /// Notes the token that a device is about to be given at a table, and returns who arrives there.
    pub fn give_seat(&mut self, to: SignedIn, seat: SeatToken) -> Result<Arrival, Error> {
        self.member_mut(to.member)?.has_sat = true;
        let device = self.device_mut(to)?;
        if !device.seats.contains(&seat) {
            // Or leaving and sitting down at one table, again and again, would push the others' seats off the list.
            // The first token there stays, since it may be the pass from the kept table.
            let mut is_first = true;
            device.seats.retain(|earlier| earlier.0 != seat.0 || std::mem::take(&mut is_first));
            device.seats.push(seat);
            device.seats.drain(..device.seats.len().saturating_sub(2 * MAX_TABLES));
        }
        Ok(self.arrival(to.member, seat.1))
    }

    /// How far a table is to trust a member on this device.
    pub fn origin(&self, me: SignedIn, now: Millis) -> Result<Origin, Error> {
        let mut origin = Origin::default();
        origin.provisional_until = self.device(me)?.provisional_until.filter(|&until| now < until);
        origin.unknown_in_circle = !self.member(me.member)?.is_known();
        Ok(origin)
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
        let mut usual = self.rules.clone();
        usual.rules = match people {
            Some(_) => usual.rules.with_teams(Teams::default()),
            None => usual.rules.fitted_to(seats.unwrap_or(self.seats)),
        };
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

    /// A member, as a table is told of them before they come; none for one who has left the circle.
    pub(crate) fn given(&self, id: MemberId) -> Option<GivenPerson> {
        let member = self.member(id).ok()?;
        Some(GivenPerson::new(self.ids_of(id), member.name.clone(), member.is_known()))
    }

    pub(crate) fn opened(&self, code: TableCode) -> Option<&OpenedTable> {
        self.tables.iter().find(|table| table.code == code)
    }
}
