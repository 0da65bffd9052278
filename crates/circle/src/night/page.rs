//! What is shown of a club night.

use std::collections::{BTreeMap, BTreeSet};

use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason, TableCode,
    circle::{self as wire, CirclePermission, GameCount, NightFormat, NightNow, NightPage, NightStatus},
};
use pegs_table::Millis;

use super::{Night, Round, Table};
use crate::{
    Circle, SignedIn, TableNow, Visit,
    standings::{count_game, leaders},
};

/// Who is about at one moment: on the circle's page, and at the tables of the round.
#[derive(Debug, Clone)]
pub struct Company {
    pub(super) time: Millis,
    pub(super) here: BTreeSet<MemberId>,
    tables: Vec<TableNow>,
}

impl Company {
    pub(super) fn at(&self, code: TableCode) -> Option<&TableNow> {
        self.tables.iter().find(|table| table.code() == code)
    }
}

impl Circle {
    /// Who is about, given those of the [`round_tables`](Self::round_tables) that exist.
    pub fn company(&self, tables: Vec<TableNow>, visits: &[Visit], time: Millis) -> Company {
        Company { time, here: self.here(&tables, visits, time), tables }
    }

    /// The latest night as it stands.
    pub fn night_page(&self, me: SignedIn, company: &Company) -> Result<NightPage, Error> {
        let night = self.night.as_ref().ok_or(Error::new(ErrorCode::NotFound, "this circle has had no club night"))?;
        Ok(self.page_of(night, me, company))
    }

    /// The knock-out that waits for its next night.
    pub fn knockout_page(&self, me: SignedIn, now: Millis) -> Result<NightPage, Error> {
        let night = self.waiting_knockout(now).ok_or(Error::new(ErrorCode::NotFound, "no knock-out is adjourned"))?;
        Ok(self.page_of(night, me, &self.company(Vec::new(), &[], now)))
    }

    fn page_of(&self, night: &Night, me: SignedIn, company: &Company) -> NightPage {
        let (status, present) = (self.status_of(night, company.time), self.present(night));
        let pairs = if night.format == NightFormat::Mixed { Vec::new() } else { self.pairs_now(night) };
        let (is_open, is_between_rounds) = (status == NightStatus::Open, night.unfinished().next().is_none());
        let champions = self.champions(night).map(|pair| pairs[pair].clone());
        let have_all_met = night.format == NightFormat::Pairs
            && is_between_rounds
            && self.have_all_met(night, pairs.len(), &Self::pairs_here(&pairs, &present));
        let standings = self.night_standings(night);
        let has_winners = night.format != NightFormat::Knockout
            && (status == NightStatus::Ended && is_between_rounds || have_all_met);
        let rounds = night.rounds.iter().zip(1..).map(|(round, number)| self.shown_round(round, number, Some(company)));
        NightPage {
            status,
            format: night.format,
            seats: night.seats,
            fill: night.fill,
            minutes: night.minutes,
            wooden: night.wooden,
            opened_at: night.opened_at,
            time: company.time,
            present,
            on_wood: night.on_wood.clone(),
            may_check_in: is_open
                && (night.deputy == Some(me.member)
                    || self.allows(me, CirclePermission::Organise, company.time).is_ok()),
            bracket: self.bracket(night, pairs.len()),
            pairs,
            forfeits: night.forfeits.clone(),
            rounds: rounds.collect(),
            is_complete: have_all_met || champions.is_some(),
            may_start_round: is_open
                && is_between_rounds
                && champions.is_none()
                && self.may_lead(me, night, company).is_ok(),
            may_end_round: is_open && !is_between_rounds && self.may_end_round(me, night, company).is_ok(),
            winners: champions.unwrap_or_else(|| if has_winners { leaders(&standings) } else { Vec::new() }),
            standings,
        }
    }

    /// A round of the latest night, by its number.
    pub fn round(&self, number: usize) -> Option<wire::Round> {
        Some(self.shown_round(self.night.as_ref()?.rounds.get(number.checked_sub(1)?)?, number, None))
    }

    /// The round that would come next if nobody checked in or out. A knock-out's depends on the games under way.
    pub fn next_pairings(&self, now: Millis) -> Result<wire::Round, Error> {
        let night = self.open_night_now(now)?;
        if night.format == NightFormat::Knockout && night.unfinished().next().is_some() {
            return Err(Reason::RoundUnderWay.into());
        }
        let mut round = self.shown_round(&self.next_round(night, night.key)?.1, night.rounds.len() + 1, None);
        round.tables.iter_mut().for_each(|table| table.code = None);
        Ok(round)
    }

    /// A member's part in a night that is open, or has only just ended.
    pub(crate) fn night_now(&self, member: MemberId, now: Millis) -> Option<NightNow> {
        let night = self.night.as_ref().filter(|night| now < night.lapses_at())?;
        let (round, status) = (night.rounds.last(), self.status_of(night, now));
        let table = round.and_then(|round| {
            self.place_in(round, member).map(|(place, _)| self.shown_table(&round.tables[place], place + 1, None))
        });
        let pair = self.pair_of(night, member);
        let has_begun = night.format == NightFormat::Knockout && round.is_some();
        let is_under_way = night.unfinished().next().is_some();
        (status == NightStatus::Open || round.is_some()).then(|| NightNow {
            status,
            checked_in: night.present.iter().any(|&id| self.resolve(id) == member),
            round: night.rounds.len(),
            has_bye: is_under_way && round.is_some_and(|it| it.byes.iter().any(|&id| self.resolve(id) == member)),
            is_out: has_begun
                && pair.map_or(!self.pairs_now(night).concat().contains(&member), |it| self.is_out(night, it)),
            ends_at: round.and_then(|round| round.ends_at).filter(|_| is_under_way),
            table,
        })
    }

    pub(crate) fn night_placings(&self) -> Vec<wire::Placing> {
        self.night.as_ref().map(|night| self.night_standings(night)).unwrap_or_default()
    }

    fn night_standings(&self, night: &Night) -> Vec<wire::Placing> {
        let mut counts =
            BTreeMap::<_, GameCount>::from_iter(self.present(night).into_iter().map(|id| (id, GameCount::default())));
        for outcome in night.tables().filter_map(|table| self.counted(table)) {
            let teams: Vec<BTreeSet<_>> =
                outcome.teams.iter().map(|it| it.iter().map(|&id| self.resolve(id)).collect()).collect();
            for (team, members) in teams.iter().enumerate() {
                for &id in members.iter().filter(|id| teams.iter().filter(|team| team.contains(id)).count() == 1) {
                    count_game(counts.entry(id).or_default(), team == outcome.winner);
                }
            }
        }
        self.placings(counts)
    }

    fn shown_round(&self, round: &Round, number: usize, company: Option<&Company>) -> wire::Round {
        wire::Round {
            round: number,
            tables: round.tables.iter().zip(1..).map(|(it, number)| self.shown_table(it, number, company)).collect(),
            byes: round.byes.iter().map(|&id| self.resolve(id)).collect(),
            ends_at: round.ends_at,
            is_over: round.tables.iter().all(Table::is_over),
        }
    }

    fn shown_table(&self, table: &Table, number: usize, company: Option<&Company>) -> wire::RoundTable {
        let outcome = self.counted(table);
        wire::RoundTable {
            number,
            code: Some(table.code),
            teams: [0, 1].map(|team| table.team(team).map(|id| self.resolve(id)).collect()).into(),
            seats: table.seats.iter().map(|seat| seat.map(|id| self.resolve(id))).collect(),
            wooden: table.wooden,
            is_over: table.is_over(),
            winner: outcome.map(|it| it.winner),
            on_time: outcome.is_some_and(|it| it.on_time),
            entered_by: outcome.and_then(|it| it.entered_by).map(|id| self.resolve(id)),
            live: company.and_then(|company| company.at(table.code)).map(|it| self.table(it)),
        }
    }
}
