//! What seated people do apart from playing: talking, going, coming back, standing in, and being host.

use pegs_engine::Seat;
use pegs_protocol::{Error, Level, MemberId, NoticeKind, Permission, Reason, Status, clean_chat, clean_name};

use super::{Context, Decided, Draft, devices};
use crate::{
    Millis,
    attendance::Players,
    chat::Line,
    rights::Actor,
    room::{Departure, RoomState, StandIn},
    schedule::timer,
    stored::{AsStored, Change, Notice, Said},
};

/// The most lines stored between one deal and the next.
const CHAT_PER_GAME: usize = 2000;
const MAX_CHAT_KEY_BYTES: usize = 32;

pub(super) fn chat(me: MemberId, cx: Context<'_>, text: &str, key: Option<&str>) -> Decided {
    let text = clean_chat(text)?;
    if key.is_some_and(|key| key.len() > MAX_CHAT_KEY_BYTES) {
        return Err(Error::bad_request(format!("a chat key has at most {MAX_CHAT_KEY_BYTES} bytes")));
    }
    let is_repeated = |(_, line): (u64, &Line)| line.shown.member == Some(me) && line.key.as_deref() == key;
    if key.is_some() && cx.table.chat.lines.iter().any(is_repeated) {
        return Ok(Draft::default());
    }
    if cx.table.chat.since_deal >= CHAT_PER_GAME {
        return Err(Reason::ChatFull.into());
    }
    let seat = AsStored(cx.room().seating.seat_of(me).ok_or(Reason::PlayersOnly)?);
    Ok(Draft::default().with(Change::Chat(Said { seat, text, key: key.map(str::to_owned), name: None })))
}

pub(super) fn set_name(me: Actor<'_>, cx: Context<'_>, name: &str) -> Decided {
    me.on_full_device()?;
    let name = clean_name(name)?;
    cx.edit(|room| room.member_mut(me.id).map(|member| member.name = name))
}

/// Why someone loses their seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Going {
    Left,
    Removed,
    /// A table among strangers has waited for them long enough.
    Lost,
}

/// A provisional device can't give up its person's seat, so only the device goes.
pub(super) fn leave(me: Actor<'_>, cx: Context<'_>) -> Decided {
    match me.may(Permission::Leave) {
        Ok(()) => unseat(cx, me.id, Going::Left),
        // Its token is not kept as revoked, which is how a circle tells that someone else signed a device out.
        Err(_) => devices::sign_out(me, cx, me.device.seq)?.and_edit(cx, |room| {
            room.revoked.retain(|token| *token != me.device.token);
            Ok(())
        }),
    }
}

pub(super) fn remove(me: Actor<'_>, cx: Context<'_>, seat: Seat) -> Decided {
    if let Some(person) = cx.room().seating.member_at(seat) {
        return cx.may_put_out(me, person).and_then(|()| unseat(cx, person, Going::Removed));
    }
    me.may(Permission::Manage)?;
    cx.room().seating.filled(seat)?;
    if cx.table.status() != Status::Lobby {
        return Err(Reason::NotAPerson.into());
    }
    cx.players_own()?.edit(|room| room.seating.slot(seat).map(|it| *it = None))
}

/// The server's operator puts someone out, whether they sit, wait or have gone. No notice shows the name once more.
pub(super) fn expel(cx: Context<'_>, person: MemberId) -> Decided {
    let draft = cx.edit(|room| {
        vacate(cx, room, person, Going::Removed)?;
        room.members.remove(&person);
        Ok(())
    })?;
    Ok(draft.with(Change::HideChat { member: AsStored(person) }))
}

pub(super) fn unseat(cx: Context<'_>, person: MemberId, why: Going) -> Decided {
    let told = if why == Going::Removed { NoticeKind::Removed } else { NoticeKind::Left };
    // The table was never told of someone who didn't come.
    let has_come = cx.room().members.get(&person).is_some_and(|it| it.stand_in != Some(StandIn::Expected));
    Ok(cx.edit(|room| vacate(cx, room, person, why))?.telling(cx.notice(told, person).filter(|_| has_come)))
}

/// Frees a person's seats, or once the game has begun gives them to bots.
pub(super) fn vacate(cx: Context<'_>, room: &mut RoomState, person: MemberId, why: Going) -> Result<(), Error> {
    if let Some(member) = cx.room().members.get(&person).filter(|_| !room.policy().has_host) {
        let name = (why == Going::Left).then(|| cx.table.fingerprint_of_name(&member.name));
        room.departures.push(Departure { member: person, address: member.address, name });
    }
    cx.room().seating.seats_of(person).try_for_each(|seat| match cx.table.status() {
        Status::Lobby => room.seating.slot(seat).map(|slot| *slot = None),
        Status::Playing | Status::Finished => room.seating.place_bot(seat, Level::Normal),
    })
}

pub(super) fn stand_in(me: Actor<'_>, cx: Context<'_>, seat: Seat, on: bool) -> Decided {
    let is_own = cx.room().seating.member_at(seat) == Some(me.id);
    let presence = cx.presence().seats[seat.index()];
    let has_one = cx.room().person_at(seat).is_some_and(|person| person.stand_in.is_some());
    if !is_own && !(on && (presence.absent || presence.idle || has_one)) {
        me.may(Permission::Manage)?;
    }
    if !on {
        return set_stand_in(cx, seat, None, NoticeKind::Returned);
    }
    cx.during(Status::Playing)?;
    match (is_own, has_one) {
        (true, _) => set_stand_in(cx, seat, Some(StandIn::Chosen), NoticeKind::StandIn),
        (false, false) => set_stand_in(cx, seat, Some(StandIn::Imposed), NoticeKind::StandIn),
        // Two players have pressed at once.
        (false, true) => Ok(Draft::default()),
    }
}

pub(super) fn time_out(cx: Context<'_>) -> Decided {
    let seat = cx.table.seat_on_turn().ok_or(Reason::GameOnly)?;
    set_stand_in(cx, seat, Some(StandIn::Imposed), NoticeKind::TimedOut)
}

pub(super) fn stand_in_for(cx: Context<'_>, person: MemberId) -> Decided {
    let seat = cx.room().seating.seat_of(person).ok_or(Reason::NotAPerson)?;
    set_stand_in(cx, seat, Some(StandIn::Imposed), NoticeKind::StandIn)
}

pub(super) fn set_stand_in(cx: Context<'_>, seat: Seat, why: Option<StandIn>, told: NoticeKind) -> Decided {
    let person = cx.room().seating.person_at(seat)?;
    let draft = cx.edit(|room| room.member_mut(person).map(|member| member.stand_in = why))?;
    Ok(draft.telling(Notice::new(told, seat, person)))
}

/// Gives a player back what was taken while they were away: their seat, the host's role, the time on the timer.
pub(super) fn connect(me: MemberId, cx: Context<'_>) -> Decided {
    let room = cx.room();
    let draft = match room.seating.seat_of(me).zip(room.members.get(&me).and_then(|person| person.stand_in)) {
        Some((seat, StandIn::Imposed)) => set_stand_in(cx, seat, None, NoticeKind::Returned)?,
        Some((seat, StandIn::Expected)) => set_stand_in(cx, seat, None, NoticeKind::Replaced)?,
        _ if room.host == Some(me) => appoint_deputy(cx, me)?,
        _ => Draft::default(),
    };
    Ok(Draft { clock: clock_after_absence(cx), ..draft })
}

/// The timer doesn't count the time in which no player was connected. If this node didn't see that begin, as after
/// a restart, a timer that has almost run out starts again.
fn clock_after_absence(cx: Context<'_>) -> Option<Millis> {
    let ((period, runs_out), began) = (timer(cx.table)?, cx.table.games.turn_since);
    match cx.attendance.players {
        Players::HereSince(_) => None,
        Players::GoneSince(gone) => Some(began + cx.now.saturating_sub(gone.max(began))).filter(|&it| it != began),
        Players::NotSeen | Players::GoneEarlier => (runs_out < cx.now + period / 4).then_some(cx.now),
    }
}

/// Only the host gives the role away for good. Anyone else who may, names a deputy.
pub(super) fn make_host(me: Actor<'_>, cx: Context<'_>, seat: Seat) -> Decided {
    let room = cx.room();
    let host_is_absent = room.acting_host().is_some_and(|id| cx.attendance.is_absent(id, cx.now));
    if !(room.seating.member_at(seat) == Some(me.id) && (host_is_absent || cx.presence().host_idle)) {
        me.may(Permission::Manage)?;
    }
    let person = room.seating.person_at(seat)?;
    if room.host != Some(me.id) || person == me.id || me.on_full_device().is_err() {
        return appoint_deputy(cx, person);
    }
    let draft = cx.edit(|room| {
        (room.host, room.deputy) = (Some(person), None);
        room.member_mut(person).map(|member| member.newcomer &= !me.accepts_newcomers())
    })?;
    Ok(draft.telling(Notice::new(NoticeKind::Host, seat, person)))
}

/// Appointing the host ends the need for a deputy.
pub(super) fn appoint_deputy(cx: Context<'_>, person: MemberId) -> Decided {
    let draft = cx.edit(|room| {
        room.deputy = Some(person);
        Ok(())
    })?;
    let kind = if cx.room().host == Some(person) { NoticeKind::HostReturned } else { NoticeKind::Deputy };
    Ok(draft.telling(cx.notice(kind, person)))
}

/// A program says that it is one, so that the others know. It keeps a person's seat and rights.
pub(super) fn declare_bot(me: Actor<'_>, cx: Context<'_>, on: bool) -> Decided {
    me.on_full_device()?;
    cx.edit(|room| room.member_mut(me.id).map(|member| member.is_program = on))
}
