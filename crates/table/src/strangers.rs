//! A table among strangers: whom it takes, and what it does by itself, having no host.

use pegs_engine::Seat;
use pegs_protocol::Status;

use crate::{Attendance, Due, Millis, ScheduledAction, Table, attendance::Offline};

/// A visitor may take a bot's seat for this many turns.
const EARLY_TURNS: u64 = 60;
/// Lets the last to come see who is there.
const START_AFTER: Millis = 3_000;
/// The least and the most that a lobby waits for a newcomer's page to connect.
const TO_CONNECT: (Millis, Millis) = (2_000, 10_000);
/// The most that it waits for a page to connect again.
const TO_RECONNECT: Millis = 5_000;

impl Table {
    /// The seat that [Play now](crate::Input::Play) would give a visitor here.
    pub fn seat_for_visitor(&self) -> Option<Seat> {
        let (room, seating) = (&self.room, &self.room.seating);
        match self.status() {
            _ if !room.setup.among_strangers || seating.people().next().is_none() => None,
            Status::Lobby => seating.free_seats().next(),
            // Such a table has one game, so `turn_id` counts its turns.
            Status::Playing if self.games.turn_id <= EARLY_TURNS && !room.paused => seating.bots_seats().next(),
            Status::Playing | Status::Finished => None,
        }
    }
}

/// The next thing that a table among strangers does about its people.
pub(crate) fn due(table: &Table, attendance: &Attendance) -> Option<Due> {
    let offline = attendance.offline.iter();
    match table.status() {
        Status::Lobby if table.room.seating.free_seats().next().is_none() => {
            let full_since = table.games.turn_since;
            Some(Due { at: full_since + START_AFTER, action: ScheduledAction::Start(full_since) })
        }
        Status::Lobby => offline.filter_map(|player| leaves_lobby(attendance, player)).min_by_key(|due| due.at),
        Status::Playing => offline.filter_map(|player| is_replaced(table, attendance, player)).min_by_key(|due| due.at),
        Status::Finished => None,
    }
}

fn leaves_lobby(attendance: &Attendance, player: &Offline) -> Option<Due> {
    let usual = attendance.waits.offline;
    let wait = if player.was_here { usual.min(TO_RECONNECT) } else { usual.clamp(TO_CONNECT.0, TO_CONNECT.1) };
    Some(Due { at: attendance.offline_since(player.id)? + wait, action: ScheduledAction::Unseat(player.id) })
}

/// First by a stand-in, which coming back undoes, and much later for good. Neither while nobody is kept waiting.
fn is_replaced(table: &Table, attendance: &Attendance, &Offline { id, .. }: &Offline) -> Option<Due> {
    let for_good = attendance.watched_since.and(attendance.idle_at(attendance.offline_since(id)?))?;
    Some(match table.room.members.get(&id)?.stand_in {
        None => Due { at: attendance.absent_at(id)?, action: ScheduledAction::StandInFor(id) },
        Some(_) => Due { at: for_good, action: ScheduledAction::Unseat(id) },
    })
}
