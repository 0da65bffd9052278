//! A club night: members check in, and play rounds at numbered tables, online or on wooden boards.
//!
//! The types here are also its stored form: add defaulted fields, and rename nothing. A table's result is stored apart
//! from the circle, and [taken in](Circle::take_in) by whoever next reads it.

mod actions;
mod bracket;
mod fixed_pairs;
mod mixing;
mod opening;
mod page;
mod results;
mod rounds;

use std::collections::{BTreeMap, BTreeSet};

use pegs_engine::TableSize;
use pegs_protocol::{
    Error, MemberId, Reason, TableCode,
    circle::{Fill, NightFormat, NightStatus},
};
use pegs_table::{Millis, TokenHash};
use serde::{Deserialize, Serialize};

pub use self::{actions::Orders, page::Company};
use crate::{Circle, HOUR};

/// A night at which nothing has happened for this long is over, or if it is a knock-out adjourned.
const LAPSES_AFTER: Millis = 12 * HOUR;
/// A night may be opened the day before, for people to check in.
const WAITS_TO_BEGIN: Millis = 36 * HOUR;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Night {
    /// Of the request that opened it. It also seeds the pairings, so that they can be shown beforehand.
    key: TokenHash,
    format: NightFormat,
    seats: TableSize,
    fill: Fill,
    /// A round's time limit; 0 for none.
    minutes: u16,
    /// Every table is wooden.
    wooden: bool,
    opened_at: Millis,
    /// When it last got further: by a round, a result, or something that an organiser did.
    active_at: Millis,
    status: NightStatus,
    /// In the order of checking in.
    present: Vec<MemberId>,
    /// The device on which each member checked themselves in.
    devices: BTreeMap<MemberId, u64>,
    /// Those who have a device, but not with them.
    on_wood: Vec<MemberId>,
    /// The player who started the latest round for want of an organiser, until one does something again.
    deputy: Option<MemberId>,
    /// Who would like to be a fixed pair.
    wishes: Vec<[MemberId; 2]>,
    /// The fixed pairs. At a table of six or eight, a pair is a whole team.
    pairs: Vec<Vec<MemberId>>,
    /// The places in `pairs` of those who have given up a knock-out.
    forfeits: Vec<usize>,
    rounds: Vec<Round>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Round {
    /// Of the request that started it.
    key: TokenHash,
    ends_at: Option<Millis>,
    tables: Vec<Table>,
    byes: Vec<MemberId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    /// A wooden table has one too, by which its results name it.
    code: TableCode,
    /// The two teams sit alternately.
    seats: Vec<Option<MemberId>>,
    /// The places in `pairs` of the two teams.
    sides: Option<[usize; 2]>,
    wooden: bool,
    /// The round goes on without its result.
    given_up: bool,
    outcome: Option<Outcome>,
    /// How many results have been entered for it by hand.
    entries: u32,
}

/// The result that counts for a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Outcome {
    /// Its number in the circle's history.
    game: u64,
    at: Millis,
    winner: usize,
    /// Those whom the result credits, who may not be the ones that sit there now.
    teams: Vec<Vec<MemberId>>,
    on_time: bool,
    entered_by: Option<MemberId>,
}

impl Night {
    fn status(&self, now: Millis) -> NightStatus {
        match (self.status, self.format) {
            (NightStatus::Open, _) if now < self.lapses_at() => NightStatus::Open,
            (NightStatus::Open, NightFormat::Knockout) if !self.rounds.is_empty() => NightStatus::Adjourned,
            (NightStatus::Open, _) => NightStatus::Ended,
            (status, _) => status,
        }
    }

    const fn lapses_at(&self) -> Millis {
        self.active_at + if self.rounds.is_empty() { WAITS_TO_BEGIN } else { LAPSES_AFTER }
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        self.rounds.iter().flat_map(|round| &round.tables)
    }

    /// The latest round's tables that still wait for a result.
    fn unfinished(&self) -> impl Iterator<Item = &Table> {
        self.rounds.last().into_iter().flat_map(|round| &round.tables).filter(|table| !table.is_over())
    }

    const fn team_size(&self) -> usize {
        self.seats.count() / 2
    }
}

impl Table {
    const fn is_over(&self) -> bool {
        self.given_up || self.outcome.is_some()
    }

    fn team(&self, team: usize) -> impl Iterator<Item = MemberId> {
        self.seats.iter().skip(team).step_by(2).flatten().copied()
    }
}

impl Circle {
    fn open_night_now(&self, now: Millis) -> Result<&Night, Error> {
        self.night.as_ref().filter(|it| it.status(now) == NightStatus::Open).ok_or_else(|| Reason::NoNight.into())
    }

    fn night_mut(&mut self) -> Result<&mut Night, Error> {
        self.night.as_mut().ok_or_else(|| Reason::NoNight.into())
    }

    /// Those who have checked in and are still members, each once.
    fn present(&self, night: &Night) -> Vec<MemberId> {
        let mut seen = BTreeSet::new();
        let ids = night.present.iter().map(|&id| self.resolve(id));
        ids.filter(|id| self.members.contains_key(id) && seen.insert(*id)).collect()
    }

    fn sharing_tonight(&self, night: &Night, members: &[MemberId]) -> Vec<[MemberId; 2]> {
        let in_use: BTreeSet<_> = night.devices.values().collect();
        self.sharing_devices(members, |device| in_use.contains(&device.id))
    }

    fn needs_wood(&self, night: &Night, member: MemberId) -> bool {
        self.has_no_device(member) || night.on_wood.contains(&member)
    }

    /// A table's result, unless it has been struck.
    fn counted<'a>(&self, table: &'a Table) -> Option<&'a Outcome> {
        table.outcome.as_ref().filter(|outcome| !self.struck.contains(&outcome.game))
    }

    /// The place in the night's pairs of a member's fixed pair.
    fn pair_of(&self, night: &Night, member: MemberId) -> Option<usize> {
        night.pairs.iter().position(|pair| pair.iter().any(|&id| self.resolve(id) == member))
    }

    /// A member's table in a round and their seat there, as places from 0.
    fn place_in(&self, round: &Round, member: MemberId) -> Option<(usize, usize)> {
        let is_theirs = |seat: &Option<MemberId>| seat.is_some_and(|id| self.resolve(id) == member);
        round.tables.iter().enumerate().find_map(|(place, it)| Some((place, it.seats.iter().position(is_theirs)?)))
    }
}
