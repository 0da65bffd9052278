//! What the public lists and the television know of a table.

use pegs_protocol::Status;
use serde::{Deserialize, Serialize};

use crate::{Attendance, Millis, Table};

/// What a game gains in interest from each person who plays, and at most from its spectators.
const PER_PERSON: u16 = 10;
const FROM_SPECTATORS: usize = 10;

/// What is going on at a public table that is worth going to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Activity {
    /// How many connected people play for themselves.
    pub people: u16,
    /// How well worth watching the game is; none in the lobby, while it is paused, and while only bots play.
    pub interest: Option<u16>,
    /// When the game will have stood still for too long, unless someone moves. A node of an earlier release doesn't say.
    #[serde(default)]
    stalls_at: Option<Millis>,
}

impl Activity {
    /// Its [`interest`](Self::interest), unless the turn has by then lasted as long as a table waits for anyone.
    pub fn interest_at(&self, now: Millis) -> Option<u16> {
        self.interest.filter(|_| self.stalls_at.is_none_or(|at| now < at))
    }
}

impl Table {
    /// None unless the table is [listed](Self::is_listed), a player is connected, and a lobby has a free seat.
    pub fn activity(&self, attendance: &Attendance) -> Option<Activity> {
        let (room, seating) = (&self.room, &self.room.seating);
        let is_full_lobby = || self.status() == Status::Lobby && seating.free_seats().next().is_none();
        if !self.is_listed() || attendance.connections().players.is_empty() || is_full_lobby() {
            return None;
        }
        let plays = |id| attendance.is_online(id) && room.members.get(&id).is_some_and(|it| it.stand_in.is_none());
        let people = seating.people().filter(|&id| plays(id)).count() as u16;
        let interest = self.running_game().filter(|_| people > 0).map(|game| {
            let mut progress = game.board().progress();
            progress.sort_unstable();
            // The team in second place is far along only in a game that is both late and close.
            let runner_up = progress.iter().rev().nth(1).map_or(0, |&percent| u16::from(percent) / 5);
            PER_PERSON * people + runner_up + attendance.connections().spectators.min(FROM_SPECTATORS) as u16
        });
        let stalls_at = interest.map(|_| self.games.turn_since + attendance.waits.offline);
        Some(Activity { people, interest, stalls_at })
    }
}
