//! What a table does by itself, once it has waited long enough.

use pegs_engine::{Action, Seat};
use pegs_protocol::{Level, NoticeKind};

use super::{
    Change, Decided, Decision, Presence, Table,
    room::{Player, StandIn},
};

/// What the game is waiting to do. Two duties are equal for as long as the same wait goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Duty {
    /// A bot is on turn.
    Play { turn_id: u64, level: Level },
    /// A person is on turn, against the timer.
    TimeOut { turn_id: u64, seconds: u16 },
    /// The last person who hadn't agreed to end the game has gone.
    End,
}

impl Table {
    pub(crate) fn duty(&self) -> Option<Duty> {
        if self.room.end_votes().next().is_some() && self.room.holdouts().next().is_none() {
            return Some(Duty::End);
        }
        self.turn_clock()
    }

    /// The duty of the turn; when it changes, the turn's time starts again.
    pub(super) fn turn_clock(&self) -> Option<Duty> {
        let turn_id = self.turn_id;
        match (&self.room.occupant(self.running_game()?.turn())?.player, self.room.turn_seconds) {
            (&Player::Bot(level), _) => Some(Duty::Play { turn_id, level }),
            (Player::Person(person), _) if person.stand_in.is_some() => {
                Some(Duty::Play { turn_id, level: Level::Normal })
            }
            (Player::Person(_), 0) => None,
            (Player::Person(_), seconds) => Some(Duty::TimeOut { turn_id, seconds }),
        }
    }

    /// Carries out a duty unless it has lapsed, as when another node was quicker. `Play` needs the bot's action.
    pub(crate) fn perform(&self, duty: Duty, action: Option<&Action>) -> Decided {
        let Some(game) = self.game.as_ref().filter(|_| self.duty() == Some(duty)) else {
            return Ok(Decision::default());
        };
        match (duty, action) {
            (Duty::Play { turn_id, .. }, Some(action)) => self.act(game.turn(), turn_id, action, true),
            (Duty::Play { .. }, None) => Ok(Decision::default()),
            (Duty::TimeOut { .. }, _) => self.set_stand_in(game.turn(), Some(StandIn::Imposed), NoticeKind::TimedOut),
            (Duty::End, _) => {
                let proposer = self.room.end_votes().next().unwrap_or(game.turn());
                Ok(Change::End(self.room.note(NoticeKind::Ended, proposer)).into())
            }
        }
    }

    /// Who would become host, if the host is known to be offline and another person is not.
    pub(crate) fn heir(&self, presence: &Presence) -> Option<Seat> {
        let connected = || self.room.people().filter(|(_, person)| presence.players.contains(&person.token));
        if presence.unknown || connected().any(|(_, person)| person.host) {
            return None;
        }
        connected().min_by_key(|(_, person)| person.stand_in.is_some()).map(|(seat, _)| seat)
    }

    pub(crate) fn succeed_host(&self, presence: &Presence) -> Decided {
        self.heir(presence).map_or_else(|| Ok(Decision::default()), |heir| self.appoint_host(heir))
    }
}
