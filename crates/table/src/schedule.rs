//! What a table does by itself, and when.

use arrayvec::ArrayVec;
use pegs_protocol::{Level, MemberId, Pace, Status};

use crate::{
    Attendance, Millis, Table,
    attendance::Players,
    room::{Holder, Member, StandIn, Topic},
    strangers, take_back,
};

/// Lets the last to come see who is there.
const START_AFTER: Millis = 3_000;
/// Long enough to talk it over, and too short for a vote to outlast the mood that it was cast in.
pub(crate) const VOTES_OPEN_FOR: Millis = 5 * 60_000;

/// Something that a table does once it has waited. Two are equal for as long as the same wait goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScheduledAction {
    /// A bot, or a stand-in, takes this turn.
    BotTurn {
        /// The turn.
        turn_id: u64,
        /// How well it plays.
        level: Level,
    },
    /// The timer, which runs out at this time, seats a stand-in.
    TimeOut(Millis),
    /// The request for a take-back, which is open until this time, ends without an opponent's answer.
    LapseTakeBack(Millis),
    /// This player stands in for a host who is offline.
    AppointDeputy(MemberId),
    /// A lobby that starts by itself deals, at this time.
    Start(Millis),
    /// Among strangers or in a round, a bot stands in for this player, who is offline.
    StandInFor(MemberId),
    /// Among strangers, this player has been gone for too long, and loses their seat.
    Unseat(MemberId),
    /// The votes to end the game, a request, or a device's time as provisional, which last until this time, are over.
    Lapse(Millis),
}

/// An action and its time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Due {
    /// When it is to be [decided](crate::Input::Due), which may be in the past.
    pub at: Millis,
    /// What is to be done.
    pub action: ScheduledAction,
}

/// All that is waiting to happen. While nobody is connected to this node, only the bots' turns up to the next
/// person's are, and what a lobby among strangers does.
///
/// The timer runs from the `turn_since` that is stored and shown, so a page and every node agree on it.
pub fn schedule(table: &Table, attendance: &Attendance) -> ArrayVec<Due, 2> {
    let game = match (attendance.watched_since, table.room.proposals.get(&Topic::TakeBack)) {
        (None, _) => unattended_turn(table, attendance),
        (Some(_), Some(asked)) => take_back::settled_at(&table.room, asked, attendance)
            .map(|at| Due { at, action: ScheduledAction::LapseTakeBack(at) }),
        (Some(watched_since), None) => turn(table, attendance, watched_since),
    };
    let absence = if table.room.policy().has_host { succession } else { strangers::due };
    let people = [start, absence, stand_in, lapse].map(|due| due(table, attendance));
    game.into_iter().chain(people.into_iter().flatten().min_by_key(|due| due.at)).collect()
}

/// While a node can't be heard, someone who is missing here may be connected there.
fn start(table: &Table, attendance: &Attendance) -> Option<Due> {
    let (room, full_since) = (&table.room, table.games.turn_since);
    let is_here = |id| attendance.is_online(id);
    let is_ready = room.policy().plays_without_absent || room.seating.free_seats().next().is_none();
    if !(room.policy().starts_itself
        && table.status() == Status::Lobby
        && is_ready
        && room.seating.people().any(is_here))
    {
        return None;
    }
    let mut at = full_since + START_AFTER;
    for missing in room.seating.people().filter(|&id| !attendance.connections().unknown && !is_here(id)) {
        at = at.max(attendance.absent_at(missing).filter(|_| room.policy().plays_without_absent)?);
    }
    Some(Due { at, action: ScheduledAction::Start(at) })
}

/// The next player whom a table of a round stops waiting for. Coming back ends their stand-in.
fn stand_in(table: &Table, attendance: &Attendance) -> Option<Due> {
    let room = &table.room;
    let is_awaited = matches!(attendance.players, Players::HereSince(_)) && attendance.watched_since.is_some();
    if !(room.policy().plays_without_absent && table.running_game().is_some() && is_awaited) {
        return None;
    }
    let playing = room.seating.people().filter(|id| room.members.get(id).is_some_and(|it| it.stand_in.is_none()));
    let due = |id| Some(Due { at: attendance.absent_at(id)?, action: ScheduledAction::StandInFor(id) });
    playing.filter_map(due).min_by_key(|due| due.at)
}

/// Nothing need lapse while nobody is looking, since each decision checks the time itself.
fn lapse(table: &Table, attendance: &Attendance) -> Option<Due> {
    let (room, votes) = (&table.room, votes_lapse_at(table, attendance.watched_since?));
    let requests = room.members.values().filter_map(Member::request_lapses_at);
    let devices = room.devices().filter_map(|(_, device)| device.provisional_until);
    requests.chain(devices).chain(votes).min().map(|at| Due { at, action: ScheduledAction::Lapse(at) })
}

/// Format version 2 stored votes without a time, so theirs counts from when they are first seen.
pub(crate) fn votes_lapse_at(table: &Table, watched_since: Millis) -> Option<Millis> {
    table.room.proposals.get(&Topic::End).map(|votes| votes.lapses_at.unwrap_or(watched_since + VOTES_OPEN_FOR))
}

/// A player may move and leave at once. With someone in the game who plays for themselves, this ends within a round.
fn unattended_turn(table: &Table, attendance: &Attendance) -> Option<Due> {
    let room = &table.room;
    let someone_plays = room.seating.people().any(|id| room.members.get(&id).is_some_and(|it| it.stand_in.is_none()));
    let goes_on = matches!(attendance.players, Players::GoneEarlier | Players::GoneSince(_))
        && someone_plays
        && !room.proposals.contains_key(&Topic::TakeBack);
    turn(table, attendance, 0).filter(|_| goes_on)
}

fn turn(table: &Table, attendance: &Attendance, watched_since: Millis) -> Option<Due> {
    let (room, seat) = (&table.room, table.seat_on_turn()?);
    let level = match (&room.seating.occupant(seat)?.holder, room.person_at(seat).and_then(|it| it.stand_in)) {
        (&Holder::Bot { level, .. }, _) => level,
        (_, Some(StandIn::Chosen | StandIn::LeftOver)) => Level::Normal,
        // Nobody's game is played for them, against their will, in front of an empty room.
        _ if !matches!(attendance.players, Players::HereSince(_)) => return None,
        (_, Some(StandIn::Imposed | StandIn::Expected)) => Level::Normal,
        (_, None) => return timer(table).map(|(_, at)| Due { at, action: ScheduledAction::TimeOut(at) }),
    };
    let pause = match room.setup.pace {
        Pace::Slow => attendance.waits.bot * 2,
        Pace::Normal => attendance.waits.bot,
        Pace::Fast => attendance.waits.bot / 4,
    };
    let action = ScheduledAction::BotTurn { turn_id: table.games.turn_id, level };
    Some(Due { at: table.games.turn_since.max(watched_since) + pause, action })
}

/// The turn timer's period and when it runs out, if a person is on turn against it.
pub(crate) fn timer(table: &Table) -> Option<(Millis, Millis)> {
    table.room.person_at(table.seat_on_turn()?).filter(|person| person.stand_in.is_none())?;
    let period = Millis::from(table.room.setup.turn_seconds) * 1000;
    (period > 0).then_some((period, table.games.turn_since + period))
}

fn succession(table: &Table, attendance: &Attendance) -> Option<Due> {
    attendance.watched_since?;
    let at = attendance.absent_at(table.room.acting_host()?)?;
    let is_online = |id| attendance.is_online(id);
    let successor = table.room.host.filter(|&id| is_online(id)).or_else(|| table.room.fittest_host(is_online))?;
    Some(Due { at, action: ScheduledAction::AppointDeputy(successor) })
}
