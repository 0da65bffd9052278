//! What a table does by itself, and when.

use arrayvec::ArrayVec;
use pegs_protocol::{Level, MemberId, Pace};

use crate::{
    Attendance, Millis, Table,
    attendance::Players,
    room::{Holder, StandIn, Topic},
    strangers,
};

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
    /// The request for a take-back, which is open until this time, lapses.
    LapseTakeBack(Millis),
    /// This player stands in for a host who is offline.
    AppointDeputy(MemberId),
    /// A lobby among strangers, which has been full since this time, starts its game.
    Start(Millis),
    /// Among strangers, a bot stands in for this player, who is offline.
    StandInFor(MemberId),
    /// Among strangers, this player has been gone for too long, and loses their seat.
    Unseat(MemberId),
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
        (Some(_), Some(asked)) => asked.lapses_at.map(|at| Due { at, action: ScheduledAction::LapseTakeBack(at) }),
        (Some(watched_since), None) => turn(table, attendance, watched_since),
    };
    let people = if table.room.setup.among_strangers {
        strangers::due(table, attendance)
    } else {
        succession(table, attendance)
    };
    game.into_iter().chain(people).collect()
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
        (_, Some(StandIn::Chosen)) => Level::Normal,
        // Nobody's game is played for them, against their will, in front of an empty room.
        _ if !matches!(attendance.players, Players::HereSince(_)) => return None,
        (_, Some(StandIn::Imposed)) => Level::Normal,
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
