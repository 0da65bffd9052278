//! What organisers do during a club night, and who may stand in for them.

use pegs_engine::Seat;
use pegs_protocol::{
    Error, MemberId, Reason, TableCode,
    circle::{CirclePermission, HostCommand, NightAction, NightFormat, NightStatus},
};
use pegs_table::{CircleInput, Millis};

use super::{Company, Night, Table, rounds::seat_at};
use crate::{Circle, GameResult, MINUTE, SignedIn};

/// How long a night waits for an organiser who is away, and for one whose page is open, before a player may go on.
const ORGANISER_AWAY: Millis = 2 * MINUTE;
const ORGANISER_IDLE: Millis = 10 * MINUTE;

/// What must be done besides storing the changed circle.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Orders {
    /// For tables, before the circle is stored. If a table refuses, the circle is to stay as it was.
    pub before: Vec<(TableCode, CircleInput)>,
    /// A result to add to the history next, unless it has one under this table's code and game's number.
    pub result: Option<(TableCode, u32, GameResult)>,
    /// For tables, last.
    pub after: Vec<(TableCode, CircleInput)>,
}

impl Circle {
    /// Carries out an action. `spare` is an unused table code, for a wooden table that goes online.
    pub fn act_at_night(
        &mut self,
        by: SignedIn,
        action: &NightAction,
        spare: TableCode,
        company: &Company,
    ) -> Result<Orders, Error> {
        let (now, mut orders) = (company.time, Orders::default());
        let night = self.night.as_ref().ok_or(Reason::NoNight)?;
        let organises = self.allows(by, CirclePermission::Organise, now);
        match *action {
            NightAction::Result { round, table, winner: Some(winner) } => {
                return self.enter_result(by, (night, night.table(round, table)?), winner, now);
            }
            NightAction::EndRound { round } if round != night.rounds.len() || night.unfinished().next().is_none() => {
                return Ok(orders);
            }
            NightAction::EndRound { .. } => self.may_end_round(by, night, company)?,
            _ => organises.clone()?,
        }
        let is_open = night.status(now) == NightStatus::Open;
        match *action {
            NightAction::Result { round, table, .. } => {
                let table = self.night_mut()?.table_mut(round, table)?;
                table.given_up = true;
                orders.after.extend((!table.wooden).then_some((table.code, CircleInput::Abandon)));
                if let Some(game) = table.outcome.as_ref().map(|outcome| outcome.game) {
                    self.strike(by.member, game, true, game, now)?;
                }
            }
            NightAction::End | NightAction::Adjourn => {
                let may_adjourn = night.format == NightFormat::Knockout && !night.rounds.is_empty();
                if night.unfinished().next().is_some() && is_open {
                    return Err(Reason::RoundUnderWay.into());
                }
                let adjourns = *action == NightAction::Adjourn && may_adjourn;
                self.night_mut()?.status = if adjourns { NightStatus::Adjourned } else { NightStatus::Ended };
            }
            _ if !is_open => return Err(Reason::NoNight.into()),
            NightAction::Configure(options) => self.night_mut()?.configure(options)?,
            NightAction::EndRound { .. } => orders = self.night_mut()?.end_round(true),
            // Calling time brings a result, which is taken in before this is decided for the second time.
            NightAction::Host { round, table, command: HostCommand::CallTime }
                if night.table(round, table)?.is_over() => {}
            NightAction::Host { round, table: number, command } => {
                let table = night.in_play(round, number).and_then(|table| table.online())?;
                self.night_mut()?.table_mut(round, number)?.given_up |= command == HostCommand::CallTime;
                orders.before.push((table, CircleInput::AsHost(command)));
            }
            NightAction::Wooden { round, table, on } => orders = self.set_wooden((round, table), on, spare)?,
            NightAction::Swap { round, table, seat, member } => orders = self.swap((round, table), seat, member)?,
            NightAction::Forfeit { member, on } => {
                let pair = self.pair_of(night, member);
                let (pair, forfeits) = (pair.ok_or(Reason::NoSuchMember)?, &mut self.night_mut()?.forfeits);
                forfeits.retain(|&other| other != pair);
                forfeits.extend(on.then_some(pair));
            }
        }
        if is_open && organises.is_ok() {
            let night = self.night_mut()?;
            (night.active_at, night.deputy) = (now, None);
        }
        Ok(orders)
    }

    /// Whether the round's time has run out while some of its online tables have no result.
    pub fn is_time_up(&self, now: Millis) -> bool {
        let ends_at = self.night.as_ref().and_then(|night| night.rounds.last()?.ends_at);
        ends_at.is_some_and(|at| at <= now) && !self.round_tables().is_empty()
    }

    /// Ends the online games, if [time is up](Self::is_time_up). A wooden table still has its result to enter.
    pub fn call_time(&mut self, now: Millis) -> Orders {
        let is_time_up = self.is_time_up(now);
        self.night.as_mut().filter(|_| is_time_up).map(|night| night.end_round(false)).unwrap_or_default()
    }

    /// Refuses unless `me` organises, or plays tonight and the night has waited long enough for someone who does.
    /// It waits only once.
    pub(super) fn may_lead(&self, me: SignedIn, night: &Night, company: &Company) -> Result<(), Error> {
        let (now, refusal) = (company.time, Reason::OrganiserOnly.into());
        if self.allows(me, CirclePermission::Organise, now).is_ok() {
            return Ok(());
        }
        let has_played = night.rounds.iter().any(|round| self.place_in(round, me.member).is_some());
        let is_trusted = has_played || self.allows(me, CirclePermission::Vouch, now).is_ok();
        let organiser_is_here = company.here.iter().any(|&id| self.as_organiser(id).is_ok());
        // A night that was opened early doesn't begin before its time.
        let begins_at = self.next_night(now).filter(|&at| night.rounds.is_empty() && at < now + super::LAPSES_AFTER);
        let wait = if organiser_is_here { ORGANISER_IDLE } else { ORGANISER_AWAY };
        let has_waited = night.deputy.is_some() || night.active_at.max(begins_at.unwrap_or(0)) + wait <= now;
        if is_trusted && has_waited && self.present(night).contains(&me.member) { Ok(()) } else { Err(refusal) }
    }

    /// Someone who stands in for the organisers ends no game that is being played online, and waits longer for a wooden
    /// table. That one's result can still be entered afterwards.
    pub(super) fn may_end_round(&self, me: SignedIn, night: &Night, company: &Company) -> Result<(), Error> {
        let is_given_time = |table: &Table| {
            company.time < night.active_at + if table.wooden { ORGANISER_IDLE } else { ORGANISER_AWAY }
                || company.at(table.code).is_some_and(|it| !it.connected.is_empty())
        };
        if night.unfinished().any(is_given_time) {
            return self.allows(me, CirclePermission::Organise, company.time);
        }
        self.may_lead(me, night, company)
    }

    fn set_wooden(&mut self, (round, table): (usize, usize), on: bool, spare: TableCode) -> Result<Orders, Error> {
        let (night, mut orders) = (self.night_mut()?, Orders::default());
        night.in_play(round, table)?;
        let table = night.table_mut(round, table)?;
        if on {
            orders.after.push((table.code, CircleInput::Abandon));
        } else if table.wooden {
            // The online table that it once had can't be played at again.
            table.code = spare;
        }
        table.wooden = on;
        table.has_two_teams().map(|()| orders)
    }

    /// Gives a seat to `member`, or to a bot. Whoever had it takes the member's seat, or else sits out.
    fn swap(&mut self, (number, table): (usize, usize), seat: Seat, member: Option<MemberId>) -> Result<Orders, Error> {
        let night = self.night.as_ref().ok_or(Reason::NoNight)?;
        let displaced = *night.in_play(number, table)?.seats.get(seat.index()).ok_or(Reason::NoSuchSeat)?;
        let (displaced, round) = (displaced.map(|id| self.resolve(id)), &night.rounds[number - 1]);
        let from = member.and_then(|id| self.place_in(round, id));
        if from.is_some_and(|(table, _)| round.tables[table].is_over()) {
            return Err(Reason::PlayedThisRound.into());
        }
        let moves = [Some(((table - 1, seat.index()), member)), from.map(|place| (place, displaced))];
        let mut orders = Orders::default();
        for ((table, seat), member) in moves.into_iter().flatten().filter(|((it, _), _)| !round.tables[*it].wooden) {
            let input = CircleInput::GiveSeat(seat_at(seat), member.and_then(|id| self.given(id)));
            orders.before.push((round.tables[table].code, input));
        }
        member.into_iter().try_for_each(|id| self.member_mut(id).map(|member| member.has_sat = true))?;
        let night = self.night_mut()?;
        let round = &mut night.rounds[number - 1];
        for ((table, seat), member) in moves.into_iter().flatten() {
            round.tables[table].seats[seat] = member;
        }
        // Someone who is in no fixed pair joins this one for good.
        let pair = round.tables[table - 1].sides.map(|sides| sides[seat.index() % 2]);
        if let Some((pair, member)) = pair.zip(member).filter(|(_, id)| !night.pairs.concat().contains(id)) {
            match night.pairs[pair].get_mut(seat.index() / 2) {
                Some(replaced) => *replaced = member,
                None => night.pairs[pair].push(member),
            }
        }
        round.byes.retain(|&id| Some(id) != member);
        round.byes.extend(displaced.filter(|_| from.is_none()));
        round.tables.iter().try_for_each(Table::has_two_teams)?;
        night.present.extend(member.filter(|id| !night.present.contains(id)));
        Ok(orders)
    }
}

impl Night {
    /// Rounds and tables are numbered from 1.
    fn table(&self, round: usize, table: usize) -> Result<&Table, Error> {
        let round = self.rounds.get(round.wrapping_sub(1));
        round.and_then(|round| round.tables.get(table.wrapping_sub(1))).ok_or_else(no_such_table)
    }

    fn table_mut(&mut self, round: usize, table: usize) -> Result<&mut Table, Error> {
        let round = self.rounds.get_mut(round.wrapping_sub(1));
        round.and_then(|round| round.tables.get_mut(table.wrapping_sub(1))).ok_or_else(no_such_table)
    }

    fn in_play(&self, round: usize, table: usize) -> Result<&Table, Error> {
        self.table(round, table).and_then(|it| if it.is_over() { Err(Reason::RoundOver.into()) } else { Ok(it) })
    }

    /// The results that calling time brings are taken in before the circle is changed, so only the other tables are
    /// given up.
    fn end_round(&mut self, wooden_too: bool) -> Orders {
        let (tables, mut orders) =
            (self.rounds.last_mut().into_iter().flat_map(|it| &mut it.tables), Orders::default());
        for table in tables.filter(|table| !table.is_over() && (wooden_too || !table.wooden)) {
            table.given_up = true;
            orders.before.extend((!table.wooden).then_some((table.code, CircleInput::AsHost(HostCommand::CallTime))));
        }
        orders
    }
}

impl Table {
    fn online(&self) -> Result<TableCode, Error> {
        if self.wooden { Err(Error::bad_request("that table is wooden")) } else { Ok(self.code) }
    }

    fn has_two_teams(&self) -> Result<(), Error> {
        let is_playable = !self.wooden || (0..2).all(|team| self.team(team).next().is_some());
        if is_playable { Ok(()) } else { Err(Reason::TooFewPlayers.into()) }
    }
}

fn no_such_table() -> Error {
    Error::bad_request("this night has no such round, or that round no such table")
}
