//! Who is connected, and since when. It is shown, and it decides who may do what, but it is never stored.

use pegs_engine::{MAX_SEATS, Seat};
use pegs_protocol::{MemberId, Status};

use crate::{Millis, Table, TokenHash};

/// How many times longer a table waits for someone who is connected but does nothing.
const IDLE_FACTOR: Millis = 5;

/// How long a server's tables wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Waits {
    /// Before a bot moves at the normal pace.
    pub bot: Millis,
    /// For a player who is offline.
    pub offline: Millis,
}

/// The sockets of a table, at every node.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Connections {
    /// The tokens of connected players.
    pub players: Vec<TokenHash>,
    /// How many others are connected.
    pub spectators: usize,
    /// Some node can't be heard, so whoever is not listed may be connected all the same.
    pub unknown: bool,
    /// Someone is connected to this node, which therefore plays the bots' turns and runs the timers.
    pub any_here: bool,
}

/// What one node has seen of a table's connections.
#[derive(Debug, Clone)]
pub struct Attendance {
    pub(crate) waits: Waits,
    connections: Connections,
    /// The tokens of those in the call; none unless the server offers voice.
    callers: Option<Vec<TokenHash>>,
    pub(crate) offline: Vec<Offline>,
    /// Since when someone has been connected to this node.
    pub(crate) watched_since: Option<Millis>,
    pub(crate) players: Players,
}

/// A player who is not connected.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Offline {
    pub(crate) id: MemberId,
    /// Since when that is known.
    since: Millis,
    /// This node has seen them connected, so they are not merely on their way.
    pub(crate) was_here: bool,
}

/// Whether any player is connected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Players {
    NotSeen,
    /// They may have left just before this node started.
    GoneEarlier,
    HereSince(Millis),
    GoneSince(Millis),
}

/// What a view shows of the attendance at one moment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Presence {
    pub(crate) seats: [SeatPresence; MAX_SEATS],
    /// Whoever acts as host has kept the table waiting for too long.
    pub(crate) host_idle: bool,
    pub(crate) spectators: usize,
    pub(crate) unknown: bool,
    /// Which seats are in the call, if the table has one.
    pub(crate) call: Option<[bool; MAX_SEATS]>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct SeatPresence {
    pub(crate) offline: bool,
    /// Offline for longer than the table waits.
    pub(crate) absent: bool,
    /// On turn for longer than the table waits.
    pub(crate) idle: bool,
}

impl Attendance {
    /// For a table that has just been loaded.
    pub fn new(waits: Waits) -> Self {
        let (connections, offline) = Default::default();
        Self { waits, connections, callers: None, offline, watched_since: None, players: Players::NotSeen }
    }

    /// To be called whenever the connections change, or [the room does](crate::Applied::room_changed).
    pub fn update(&mut self, table: &Table, connections: Connections, now: Millis) {
        let is_among = |id, all: &Connections| all.players.iter().any(|token| table.member_with(token) == Some(id));
        let is_online = |id| is_among(id, &connections);
        let offline = |id| Offline {
            id,
            // While a node can't be heard, the time doesn't count.
            since: self.offline_since(id).unwrap_or(now),
            was_here: is_among(id, &self.connections) || self.offline.iter().any(|it| it.id == id && it.was_here),
        };
        let seating = &table.room.seating;
        self.offline = seating.people().filter(|&id| !is_online(id)).map(offline).collect();
        self.players = match (self.players, seating.people().any(is_online)) {
            (Players::NotSeen | Players::GoneEarlier | Players::GoneSince(_), true) => Players::HereSince(now),
            (Players::HereSince(_), false) => Players::GoneSince(now),
            (unchanged, _) => unchanged,
        };
        self.watched_since = connections.any_here.then(|| self.watched_since.unwrap_or(now));
        self.connections = connections;
    }

    /// Says who is in the call. Until this is first called, the table has none.
    pub fn set_callers(&mut self, tokens: Vec<TokenHash>) {
        self.callers = Some(tokens);
    }

    /// Whether the seated players may talk.
    pub fn has_call(&self, table: &Table) -> bool {
        self.callers.is_some() && table.room.policy().has_call && !table.room.setup.public
    }

    /// Has the bots play on as they do after the last player has left, though this node has seen none.
    pub fn resume(&mut self) {
        if self.players == Players::NotSeen {
            self.players = Players::GoneEarlier;
        }
    }

    /// What the latest [`update`](Self::update) was given.
    pub const fn connections(&self) -> &Connections {
        &self.connections
    }

    /// What a view shows now.
    pub fn presence(&self, table: &Table, now: Millis) -> Presence {
        let has_come = |at: Option<Millis>| at.is_some_and(|at| at <= now);
        let Connections { spectators, unknown, .. } = self.connections;
        let turn_idle = self.turn_idle_at(table);
        let host_idle = has_come(self.host_idle_at(table, turn_idle));
        let call = self.has_call(table).then(|| self.seats_in_call(table));
        let mut presence = Presence { host_idle, spectators, unknown, call, ..Presence::default() };
        for &Offline { id, .. } in &self.offline {
            for seat in table.room.seating.seats_of(id) {
                presence.seats[seat.index()] =
                    SeatPresence { offline: true, absent: has_come(self.absent_at(id)), idle: false };
            }
        }
        if let Some((seat, at)) = turn_idle {
            presence.seats[seat.index()].idle = at <= now;
        }
        presence
    }

    /// When the [`presence`](Self::presence) will next change with time alone.
    pub fn next_change(&self, table: &Table, now: Millis) -> Option<Millis> {
        let absences = self.offline.iter().filter_map(|player| self.absent_at(player.id));
        let turn_idle = self.turn_idle_at(table);
        let idleness = turn_idle.map(|(_, at)| at).into_iter().chain(self.host_idle_at(table, turn_idle));
        absences.chain(idleness).filter(|&at| at > now).min()
    }

    pub(crate) fn is_online(&self, player: MemberId) -> bool {
        self.offline.iter().all(|it| it.id != player)
    }

    pub(crate) fn is_absent(&self, player: MemberId, now: Millis) -> bool {
        self.absent_at(player).is_some_and(|at| at <= now)
    }

    /// When a player who is known to be offline has been waited for long enough.
    pub(crate) fn absent_at(&self, player: MemberId) -> Option<Millis> {
        self.offline_since(player).map(|since| since + self.waits.offline)
    }

    pub(crate) fn offline_since(&self, player: MemberId) -> Option<Millis> {
        self.offline.iter().find(|it| it.id == player && !self.connections.unknown).map(|it| it.since)
    }

    fn seats_in_call(&self, table: &Table) -> [bool; MAX_SEATS] {
        let mut in_call = [false; MAX_SEATS];
        for player in self.callers.iter().flatten().filter_map(|token| table.player_with(token)) {
            table.room.seating.seats_of(player).for_each(|seat| in_call[seat.index()] = true);
        }
        in_call
    }

    /// The seat of the person who is on turn, and when they have been waited for long enough.
    fn turn_idle_at(&self, table: &Table) -> Option<(Seat, Millis)> {
        let seat = table.seat_on_turn()?;
        table.room.person_at(seat).filter(|person| person.stand_in.is_none())?;
        Some((seat, self.idle_at(table.games.turn_since)?))
    }

    /// The table needs its host outside a game, for a request, on the host's own turn, and on that of someone offline.
    fn host_idle_at(&self, table: &Table, turn_idle: Option<(Seat, Millis)>) -> Option<Millis> {
        let host = table.room.acting_host().filter(|_| table.room.policy().has_host)?;
        let on_turn = turn_idle.and_then(|(seat, _)| table.room.seating.member_at(seat));
        let is_needed =
            table.status() != Status::Playing || on_turn.is_some_and(|id| id == host || !self.is_online(id));
        let requests = table.room.requests().map(|(_, request)| request.at);
        let needed_since = requests.chain(is_needed.then_some(table.games.turn_since)).min()?;
        self.idle_at(needed_since.max(table.host_active_at))
    }

    /// Nobody is idle while no player is there to wait for them.
    pub(crate) fn idle_at(&self, waiting_since: Millis) -> Option<Millis> {
        let Players::HereSince(here_since) = self.players else { return None };
        Some(waiting_since.max(here_since) + IDLE_FACTOR * self.waits.offline)
    }
}
