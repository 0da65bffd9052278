//! What a member is shown first. Its cost depends on the number of members, and not on that of games.

use std::collections::{BTreeMap, BTreeSet};

use pegs_access::Device as _;
use pegs_protocol::{
    Kind, MemberId,
    circle::{
        CircleNow, CirclePage, CirclePermission, CircleSeat, CircleSettings, CircleTable, CircleYou, WaitingDevice,
    },
};
use pegs_table::{Millis, OverviewSeat};

use crate::{Circle, SignedIn, Standings, TableNow, TableWithPresence, Totals, seasons::Season};

/// A member is here for this long after a visit.
const HERE_FOR: Millis = 45_000;

/// A device's id, and when it last asked for the page.
pub type Visit = (u64, Millis);

impl Circle {
    /// The whole page.
    pub fn page(&self, you: SignedIn, totals: &Standings<Totals>, visits: &[Visit], now: CircleNow) -> CirclePage {
        let permissions = [CirclePermission::OwnAffairs, CirclePermission::Vouch, CirclePermission::Organise];
        let may: Vec<_> = permissions.into_iter().filter(|&what| self.allows(you, what, now.time).is_ok()).collect();
        let is_listed = |member| member == you.member || may.contains(&CirclePermission::Organise);
        let (mut devices, links) = (self.device_list(you, is_listed, now.time), self.link_list(is_listed));
        let seen = BTreeMap::from_iter(visits.iter().copied());
        devices.iter_mut().for_each(|device| device.seen_at = seen.get(&device.id).copied());
        let provisional_until = self.device(you).ok().and_then(|it| it.provisional_until).filter(|&at| now.time < at);
        let has_link = self.member(you.member).is_ok_and(|member| member.link.is_some());
        CirclePage {
            code: self.code,
            title: self.title.clone(),
            closed: self.closed,
            version: now.version.clone(),
            settings: CircleSettings {
                seats: self.seats,
                sheet: self.rules.clone(),
                rules: *self.rules.rules.house_rules(),
                rules_locked: self.rules_locked,
                teams: self.teams,
                call_link: self.call_link.clone(),
                next_night: self.next_night(now.time),
                utc_offset: self.offset_at(now.time),
                time_zone: self.time_zone.clone(),
                largest_table: self.largest_table,
                weekly: self.weekly,
                ladder: self.ladder,
            },
            year: self.year_of(now.time),
            games: totals.games(),
            members: self.standings(totals, now.time),
            former: self.former_standings(totals, now.time),
            unclaimed: self.unclaimed().collect(),
            records: self.records(totals),
            you: CircleYou { member: you.member, device: you.device, has_link, may, provisional_until },
            devices,
            links,
            seasons: self.seasons.iter().rev().map(Season::shown).collect(),
            has_night: self.night.is_some(),
            knockout_waits: self.waiting_knockout(now.time).is_some(),
            now,
        }
    }

    /// The part that changes from one moment to the next. `version` is passed on as it is.
    pub fn now_for(
        &self,
        you: SignedIn,
        tables: &[TableNow],
        visits: &[Visit],
        version: String,
        time: Millis,
    ) -> CircleNow {
        let requests = self.requests(time).map(|(member, it)| WaitingDevice {
            id: it.id,
            member,
            label: it.label.clone(),
            at: it.added_at,
            word: it.word().as_str().to_owned(),
            may_answer: self.may_answer(you, member, time).is_ok(),
            as_unknown: self.member(member).is_ok_and(|member| !member.is_known()),
        });
        let may = |what| self.allows(you, what, time).is_ok();
        let has_unconfirmed =
            self.member(you.member).is_ok_and(|it| it.devices.iter().any(|it| it.is_provisional(time)));
        let mut unconfirmed = Vec::new();
        if has_unconfirmed && may(CirclePermission::OwnAffairs) {
            unconfirmed = self.device_list(you, |member| member == you.member, time);
            unconfirmed.retain(|device| device.provisional_until.is_some());
        }
        let mut here = self.here(tables, visits, time);
        here.insert(you.member);
        let (watch, latecomers) = self.latecomers(tables, &here, time).unzip();
        let latecomers = latecomers.unwrap_or_default();
        let next = self.next_step_with(you.member, tables, &here, time);
        let shown = |it: &TableNow| CircleTable { is_earlier: self.is_earlier(it, time), ..self.table(it) };
        CircleNow {
            version,
            time,
            tables: tables.iter().filter(|table| table.people() > 0).map(shown).collect(),
            is_late: latecomers.contains(&you.member) || self.makes_late(&next, &latecomers, tables, time),
            next,
            watch,
            latecomers,
            regrouping: self.regrouping(you, tables, &here, time),
            night: self.night_now(you.member, time),
            here: here.into_iter().collect(),
            requests: requests.collect(),
            unconfirmed,
            line_requests: self.line_requests(|member| member == you.member || may(CirclePermission::Vouch)),
        }
    }

    /// As [`now_for`](Self::now_for), from whole tables and for the member's oldest device.
    pub fn now(
        &self,
        you: MemberId,
        tables: &[TableWithPresence],
        visits: &[Visit],
        version: String,
        time: Millis,
    ) -> CircleNow {
        let device = self.member(you).ok().and_then(|member| member.devices.first()).map_or(0, |device| device.id);
        let tables: Vec<_> = tables.iter().map(TableNow::from).collect();
        self.now_for(SignedIn { member: you, device }, &tables, visits, version, time)
    }

    /// The members who have the page open, or are connected at one of these tables.
    pub fn here(&self, tables: &[TableNow], visits: &[Visit], time: Millis) -> BTreeSet<MemberId> {
        let visiting: BTreeSet<_> = visits.iter().filter(|(_, at)| time < at + HERE_FOR).map(|&(id, _)| id).collect();
        let on_page = self.devices().filter(|(_, device)| visiting.contains(&device.id)).map(|(member, _)| member);
        let seated = tables.iter().flat_map(|at| at.table.seats.iter().filter(|it| at.connected.contains(&it.seat)));
        on_page.chain(seated.filter_map(|seat| self.member_at(seat))).collect()
    }

    pub(crate) fn member_at(&self, seat: &OverviewSeat) -> Option<MemberId> {
        seat.circle_member.map(|id| self.resolve(id)).filter(|id| self.members.contains_key(id))
    }

    /// Members have the names that they have today.
    pub(crate) fn table(&self, TableNow { table, connected }: &TableNow) -> CircleTable {
        let name = |it: &OverviewSeat| match it.circle_member {
            Some(id) => self.name_of(self.resolve(id)).unwrap_or_default().to_owned(),
            None => it.name.clone(),
        };
        let player = |it: &OverviewSeat| CircleSeat {
            seat: it.seat,
            team: it.team,
            name: name(it),
            seated_as: self.member_at(it).map(|_| it.name.clone()).filter(|there| *there != name(it)),
            stand_in: it.stand_in,
            kind: if it.is_person { Kind::Human } else { Kind::Bot },
            member: self.member_at(it),
            connected: !it.is_person || connected.contains(&it.seat),
        };
        CircleTable {
            code: table.code,
            status: table.status,
            size: table.size,
            free: table.size.count().saturating_sub(table.seats.len()),
            opened_at: self.opened(table.code).map_or(0, |opened| opened.at),
            players: table.seats.iter().map(player).collect(),
            progress: table.progress.clone(),
            turn: table.turn,
            changed_at: table.changed_at,
            is_earlier: false,
            paused: table.paused,
        }
    }
}
