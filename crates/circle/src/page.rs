//! What a member is shown first. Its cost depends on the number of members, and not on that of games.

use std::collections::{BTreeMap, BTreeSet};

use pegs_protocol::{
    MemberId,
    circle::{CircleNow, CirclePage, CircleSeat, CircleSettings, CircleTable, CircleYou, DeviceInfo, WaitingDevice},
};
use pegs_table::{Millis, table_info};

use crate::{Circle, SignedIn, Standings, TableInUse, Totals};

/// A member is here for this long after a visit.
const HERE_FOR: Millis = 45_000;

/// A device's id, and when it last asked for the page.
pub type Visit = (u64, Millis);

impl Circle {
    /// The whole page.
    pub fn page(&self, you: SignedIn, totals: &Standings<Totals>, visits: &[Visit], now: CircleNow) -> CirclePage {
        let (seen, sees_all) = (BTreeMap::from_iter(visits.iter().copied()), self.as_organiser(you.member).is_ok());
        let devices = self.devices().filter(|&(member, _)| sees_all || member == you.member).map(|(member, it)| {
            let (label, seen_at) = (it.label.clone(), seen.get(&it.id).copied());
            DeviceInfo { id: it.id, member, label, added_at: it.added_at, seen_at }
        });
        let has_link = self.member(you.member).is_ok_and(|member| member.link.is_some());
        CirclePage {
            code: self.code,
            title: self.title.clone(),
            closed: self.closed,
            version: now.version.clone(),
            settings: CircleSettings {
                seats: self.seats,
                rules: self.rules,
                teams: self.teams,
                call_link: self.call_link.clone(),
                next_night: self.next_night(now.time),
                utc_offset: self.utc_offset,
            },
            year: self.year_of(now.time),
            games: totals.games(),
            members: self.standings(totals, now.time),
            former: self.former_standings(totals, now.time),
            unclaimed: self.unclaimed().collect(),
            records: self.records(totals),
            you: CircleYou { member: you.member, device: you.device, has_link },
            devices: devices.collect(),
            now,
        }
    }

    /// The part that changes from one moment to the next. `version` is passed on as it is.
    pub fn now(
        &self,
        you: MemberId,
        tables: &[TableInUse],
        visits: &[Visit],
        version: String,
        time: Millis,
    ) -> CircleNow {
        let next = self.next_step(you, tables, time);
        let tables: Vec<_> = tables.iter().map(|table| self.table(table)).collect();
        let visiting: BTreeSet<_> = visits.iter().filter(|(_, at)| time < at + HERE_FOR).map(|&(id, _)| id).collect();
        let on_page = self.devices().filter(|(_, device)| visiting.contains(&device.id)).map(|(member, _)| member);
        let seated =
            tables.iter().flat_map(|table| &table.players).filter(|it| it.connected).filter_map(|it| it.member);
        let here = Vec::from_iter(on_page.chain(seated).chain([you]).collect::<BTreeSet<_>>());
        let requests = self.waiting(time).map(|(member, it)| WaitingDevice {
            id: it.id,
            member,
            label: it.label.clone(),
            at: it.added_at,
        });
        CircleNow { version, time, here, tables, next, requests: requests.collect() }
    }

    fn table(&self, at: &TableInUse) -> CircleTable {
        let (info, game) = (table_info(at.shown()), pegs_table::view(at.shown(), None).game);
        let player = |(seat, sitter): (_, pegs_table::Sitter)| {
            let shown = info.seats.get(&seat)?;
            let member = sitter.circle_member.map(|id| self.resolve(id)).filter(|id| self.members.contains_key(id));
            Some(CircleSeat {
                seat,
                team: shown.team,
                name: sitter.name,
                kind: shown.kind,
                member,
                connected: shown.connected,
            })
        };
        CircleTable {
            code: info.code,
            status: info.status,
            size: info.size,
            free: info.size.count() - info.seats.len(),
            opened_at: self.opened(info.code).map_or(0, |table| table.at),
            players: at.table.sitters().filter_map(player).collect(),
            progress: game.as_ref().map(|game| game.progress.to_vec()),
            turn: game.filter(|game| game.seed.is_none()).map(|game| game.turn),
        }
    }
}
