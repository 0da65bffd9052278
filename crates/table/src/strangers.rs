//! A table among strangers: whom it takes, and what it does by itself, having no host.

use pegs_access::Fingerprint;
use pegs_engine::Seat;
use pegs_protocol::{Status, name_key};

use crate::{Attendance, Due, Millis, ScheduledAction, Table, attendance::Offline, room::StandIn};

/// A visitor may take a bot's seat for this many turns.
const EARLY_TURNS: u64 = 60;
/// Each is remembered, so after this many the table takes no more people.
const MAX_DEPARTURES: usize = 64;
/// The least and the most that a lobby waits for a newcomer's page to connect.
const TO_CONNECT: (Millis, Millis) = (2_000, 10_000);
/// The most that it waits for a page to connect again.
const TO_RECONNECT: Millis = 5_000;

impl Table {
    /// The seat that [Play now](crate::Input::Play) would give a visitor here.
    pub fn seat_for_visitor(&self) -> Option<Seat> {
        let (room, seating) = (&self.room, &self.room.seating);
        match self.status() {
            _ if room.policy().has_host || self.keeps_out(None) || seating.people().next().is_none() => None,
            Status::Lobby => seating.free_seats().next(),
            // Such a table has one game, so `turn_id` counts its turns.
            Status::Playing if self.games.turn_id <= EARLY_TURNS && !room.paused => seating.bots_seats().next(),
            Status::Playing | Status::Finished => None,
        }
    }

    /// Whether Play now must not seat a visitor here: someone of their name has left, or at their address been removed.
    pub fn turns_away(&self, name: &str, address: Option<Fingerprint>) -> bool {
        let name = Some(self.fingerprint_of_name(name));
        self.keeps_out(address) || self.room.departures.iter().any(|gone| gone.name == name)
    }

    /// Whether someone at this address can't have a seat here by any way.
    pub(crate) fn keeps_out(&self, address: Option<Fingerprint>) -> bool {
        let (departures, removed) = (&self.room.departures, &self.room.removed);
        departures.len() >= MAX_DEPARTURES
            || address.is_some()
                && departures.iter().any(|gone| gone.address == address && removed.contains(&gone.member))
    }

    pub(crate) fn fingerprint_of_name(&self, name: &str) -> Fingerprint {
        Fingerprint::of(self.code, &name_key(name))
    }
}

/// The next thing that a table among strangers does about its people.
pub(crate) fn due(table: &Table, attendance: &Attendance) -> Option<Due> {
    let offline = attendance.offline.iter();
    match table.status() {
        Status::Lobby => offline.filter_map(|player| stays_away(attendance, player)).min_by_key(|due| due.at),
        Status::Playing => offline.filter_map(|player| is_replaced(table, attendance, player)).min_by_key(|due| due.at),
        Status::Finished => None,
    }
}

/// Someone who has no cards yet is not waited for long.
fn stays_away(attendance: &Attendance, player: &Offline) -> Option<Due> {
    let usual = attendance.waits.offline;
    let wait = if player.was_here { usual.min(TO_RECONNECT) } else { usual.clamp(TO_CONNECT.0, TO_CONNECT.1) };
    Some(Due { at: attendance.offline_since(player.id)? + wait, action: ScheduledAction::Unseat(player.id) })
}

/// First by a stand-in, which coming back undoes, and much later for good. Neither while nobody is kept waiting.
fn is_replaced(table: &Table, attendance: &Attendance, player @ &Offline { id, .. }: &Offline) -> Option<Due> {
    if table.room.members.get(&id)?.stand_in == Some(StandIn::Expected) {
        return stays_away(attendance, player);
    }
    let for_good = attendance.watched_since.and(attendance.idle_at(attendance.offline_since(id)?))?;
    Some(match table.room.members.get(&id)?.stand_in {
        None => Due { at: attendance.absent_at(id)?, action: ScheduledAction::StandInFor(id) },
        Some(_) => Due { at: for_good, action: ScheduledAction::Unseat(id) },
    })
}
