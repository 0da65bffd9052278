//! Ending a game by agreement, and taking a turn back.

use pegs_access::Device as _;
use pegs_protocol::{MemberId, NoticeKind, Reason};

use super::{Context, Decided, Draft, game::running_game};
use crate::{
    rights::Actor,
    room::{Ended, Proposal, Topic},
    schedule::VOTES_OPEN_FOR,
    stored::{Change, Notice},
    take_back::{OPEN_FOR, is_left_to_bots, unheard_from},
};

pub(super) fn play_on(me: MemberId, cx: Context<'_>) -> Decided {
    Ok(withdraw(cx, Topic::End)?.telling(cx.notice(NoticeKind::EndDeclined, me)))
}

/// Only a vote ends a game, and it passes over only those who are absent and whom the voter `would_pass_over`.
pub(super) fn agree_to_end(me: Actor<'_>, cx: Context<'_>, would_pass_over: impl Fn(MemberId) -> bool) -> Decided {
    let (room, connected) = (cx.room(), &cx.attendance.connections().players);
    // A person who is here on a full device speaks for themselves.
    if me.other_devices().any(|device| !device.is_provisional(cx.now) && connected.contains(&device.token)) {
        me.on_full_device()?;
    }
    let open = room.proposals.get(&Topic::End).filter(|votes| votes.is_open(cx.now)).cloned();
    let mut votes = open.unwrap_or_else(|| Proposal::new(me.id, Some(cx.now + VOTES_OPEN_FOR)));
    if !votes.agreed.contains(&me.id) {
        votes.agreed.push(me.id);
    }
    let missing: Vec<_> = votes.missing(Topic::End, &room.seating).collect();
    if !missing.iter().all(|&person| cx.attendance.is_absent(person, cx.now) && would_pass_over(person)) {
        return Ok(propose(cx, Topic::End, votes)?.telling(cx.notice(NoticeKind::EndProposed, me.id)));
    }
    if !missing.is_empty() {
        me.on_full_device()?;
    }
    // Passing someone over is the voter's doing. Merely agreeing last is not.
    let by = if missing.is_empty() { votes.by } else { me.id };
    let named = |id| (id, cx.table.name_of(id).unwrap_or_default().to_owned());
    let draft = cx.edit(|room| {
        room.ended = Some(Ended { by: named(by), without: missing.into_iter().map(named).collect() });
        Ok(())
    })?;
    Ok(draft.with(Change::End).telling(cx.notice(NoticeKind::Ended, by)))
}

pub(super) fn ask_take_back(me: MemberId, cx: Context<'_>) -> Decided {
    let room = cx.room();
    if !room.setup.take_backs {
        return Err(Reason::TakeBacksOff.into());
    }
    running_game(cx)?;
    if room.proposals.get(&Topic::TakeBack).is_some_and(|proposal| proposal.by == me) {
        return Ok(Draft::default());
    }
    cx.table.undoable().filter(|undo| undo.member == me).ok_or(Reason::NothingToTakeBack)?;
    let proposal = Proposal::new(me, Some(cx.now + OPEN_FOR));
    if is_left_to_bots(room, &proposal) {
        return take_back(cx, me);
    }
    if is_unheard(cx, &proposal) {
        return Err(Reason::OpponentsAway.into());
    }
    Ok(propose(cx, Topic::TakeBack, proposal)?.telling(cx.notice(NoticeKind::TakeBackAsked, me)))
}

pub(super) fn answer_take_back(me: MemberId, cx: Context<'_>, accept: bool) -> Decided {
    let proposal = cx.room().proposals.get(&Topic::TakeBack).ok_or(Reason::NoProposal)?;
    let is_opponent = proposal.missing(Topic::TakeBack, &cx.room().seating).any(|person| person == me);
    let why = match (is_opponent, accept) {
        (true, true) => return take_back(cx, proposal.by),
        (true, false) => NoticeKind::TakeBackDeclined,
        (false, false) if me == proposal.by => NoticeKind::TakeBackWithdrawn,
        (false, _) => return Err(Reason::OpponentsOnly.into()),
    };
    Ok(withdraw(cx, Topic::TakeBack)?.telling(cx.notice(why, me)))
}

/// The time is up, or the last opponent who could have answered has stepped away.
pub(super) fn lapse_take_back(cx: Context<'_>) -> Decided {
    let asked = cx.room().proposals.get(&Topic::TakeBack).ok_or(Reason::NoProposal)?;
    if is_left_to_bots(cx.room(), asked) && cx.table.own_last_turn().is_some() {
        return take_back(cx, asked.by);
    }
    let why = if is_unheard(cx, asked) { NoticeKind::TakeBackUnheard } else { NoticeKind::TakeBackLapsed };
    Ok(withdraw(cx, Topic::TakeBack)?.telling(cx.notice(why, asked.by)))
}

/// What the table is told if this person's move comes while a take-back is being asked for.
pub(super) fn overtaken_by(mover: MemberId, cx: Context<'_>) -> Option<Notice> {
    let is_own = cx.room().proposals.get(&Topic::TakeBack)?.by == mover;
    cx.notice(if is_own { NoticeKind::TakeBackWithdrawn } else { NoticeKind::TakeBackOvertaken }, mover)
}

fn is_unheard(cx: Context<'_>, asked: &Proposal) -> bool {
    unheard_from(cx.room(), asked, cx.attendance).is_some_and(|at| at <= cx.now)
}

fn take_back(cx: Context<'_>, asker: MemberId) -> Decided {
    let undo = cx.table.own_last_turn().filter(|undo| undo.member == asker).ok_or(Reason::NothingToTakeBack)?;
    let draft = cx.edit(|room| {
        room.proposals.remove(&Topic::TakeBack);
        // Or a bot would play the turn that they wanted back.
        room.member_mut(asker).map(|member| member.stand_in = None)
    })?;
    Ok(draft.with(Change::TakeBack { turn_id: undo.turn_id }).telling(cx.notice(NoticeKind::TakenBack, asker)))
}

fn propose(cx: Context<'_>, topic: Topic, proposal: Proposal) -> Decided {
    cx.edit(|room| {
        room.proposals.insert(topic, proposal);
        Ok(())
    })
}

fn withdraw(cx: Context<'_>, topic: Topic) -> Decided {
    cx.edit(|room| {
        room.proposals.remove(&topic);
        Ok(())
    })
}
