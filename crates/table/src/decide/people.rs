//! What seated people do apart from playing: talking, going, coming back, standing in, and being host.

use pegs_engine::Seat;
use pegs_protocol::{Error, Level, MemberId, NoticeKind, Reason, Status, clean_chat, clean_name};

use super::{Context, Decided, Draft, arrivals::drop_request};
use crate::{
    Millis, Token,
    attendance::Players,
    chat::Line,
    room::{Device, StandIn, Topic},
    schedule::timer,
    stored::{Change, Notice, Said, Spelt},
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
    let seat = Spelt(cx.room().seating.seat_of(me).ok_or(Reason::PlayersOnly)?);
    Ok(Draft::default().with(Change::Chat(Said { seat, text, key: key.map(str::to_owned), name: None })))
}

pub(super) fn set_name(me: MemberId, cx: Context<'_>, name: &str) -> Decided {
    let name = clean_name(name)?;
    cx.edit(|room| room.member_mut(me).map(|member| member.name = name))
}

/// For someone who is waiting, it withdraws their request.
pub(super) fn leave(me: MemberId, cx: Context<'_>) -> Decided {
    match cx.room().members.get(&me).and_then(|member| member.request) {
        Some(request) => drop_request(cx, me, &request, NoticeKind::Withdrawn),
        None => vacate(cx, me, NoticeKind::Left),
    }
}

pub(super) fn remove(me: MemberId, cx: Context<'_>, seat: Seat) -> Decided {
    cx.room().seating.filled(seat)?;
    match cx.room().seating.member_at(seat) {
        Some(person) => cx.protect_host(me, person).and_then(|()| vacate(cx, person, NoticeKind::Removed)),
        None if cx.table.status() == Status::Lobby => cx.edit(|room| room.seating.slot(seat).map(|it| *it = None)),
        None => Err(Reason::NotAPerson.into()),
    }
}

/// The server's operator puts someone out, or if they have gone, only takes their lines out of the view.
pub(super) fn expel(cx: Context<'_>, person: MemberId) -> Decided {
    // Without a notice, which would show the name once more.
    let draft = unseat(cx, person, NoticeKind::Removed)?.telling(None);
    Ok(draft.with(Change::HideChat { member: Spelt(person) }))
}

/// If the last who hadn't agreed to end the game goes, it ends.
fn vacate(cx: Context<'_>, person: MemberId, why: NoticeKind) -> Decided {
    let draft = unseat(cx, person, why)?;
    let all_agree_to_end = draft.room.as_ref().is_some_and(|room| {
        room.proposals.get(&Topic::End).is_some_and(|it| it.missing(Topic::End, &room.seating).next().is_none())
    });
    Ok(if all_agree_to_end { draft.with(Change::End) } else { draft })
}

pub(super) fn unseat(cx: Context<'_>, person: MemberId, why: NoticeKind) -> Decided {
    let draft = cx.edit(|room| {
        cx.room().seating.seats_of(person).try_for_each(|seat| match cx.table.status() {
            Status::Lobby => room.seating.slot(seat).map(|slot| *slot = None),
            Status::Playing | Status::Finished => room.seating.place_bot(seat, Level::Normal),
        })
    })?;
    Ok(draft.telling(cx.notice(why, person)))
}

pub(super) fn reissue(me: MemberId, cx: Context<'_>, seat: Seat, token: Token) -> Decided {
    let person = cx.room().seating.person_at(seat)?;
    cx.protect_host(me, person)?;
    let device = Device { token: token.hash(), seq: cx.table.seq + 1 };
    let draft = cx.edit(|room| room.member_mut(person).map(|member| member.devices = vec![device]))?;
    Ok(Draft { token: Some(token), ..draft }.telling(Notice::new(NoticeKind::Reissued, seat, person)))
}

pub(super) fn stand_in(me: MemberId, cx: Context<'_>, seat: Seat, on: bool) -> Decided {
    let is_own = cx.room().seating.member_at(seat) == Some(me);
    let presence = cx.presence().seats[seat.index()];
    let has_one = cx.room().person_at(seat).is_some_and(|person| person.stand_in.is_some());
    if !is_own && !(on && (presence.absent || presence.idle || has_one)) {
        cx.as_host(me)?;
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

fn set_stand_in(cx: Context<'_>, seat: Seat, why: Option<StandIn>, told: NoticeKind) -> Decided {
    let person = cx.room().seating.person_at(seat)?;
    let draft = cx.edit(|room| room.member_mut(person).map(|member| member.stand_in = why))?;
    Ok(draft.telling(Notice::new(told, seat, person)))
}

/// Gives a player back what was taken while they were away: their seat, the host's role, the time on the timer.
pub(super) fn connect(me: MemberId, cx: Context<'_>) -> Decided {
    let room = cx.room();
    let draft = match room.seating.seat_of(me) {
        Some(seat) if room.person_at(seat).is_some_and(|person| person.stand_in == Some(StandIn::Imposed)) => {
            set_stand_in(cx, seat, None, NoticeKind::Returned)?
        }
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
pub(super) fn make_host(me: MemberId, cx: Context<'_>, seat: Seat) -> Decided {
    let room = cx.room();
    let host_is_absent = room.acting_host().and_then(|id| cx.attendance.absent_at(id)).is_some_and(|at| at <= cx.now);
    if !(room.seating.member_at(seat) == Some(me) && (host_is_absent || cx.presence().host_idle)) {
        cx.as_host(me)?;
    }
    let person = room.seating.person_at(seat)?;
    if room.host != Some(me) || person == me {
        return appoint_deputy(cx, person);
    }
    let draft = cx.edit(|room| {
        (room.host, room.deputy) = (Some(person), None);
        Ok(())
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
