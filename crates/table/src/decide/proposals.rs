//! Ending a game by agreement, and taking a turn back.

use pegs_protocol::{MemberId, NoticeKind, Reason};

use super::{Context, Decided, Draft, game::running_game};
use crate::{
    Millis,
    room::{Proposal, Topic},
    stored::Change,
};

/// How long the bots and the timer wait for an opponent's answer.
const TAKE_BACK_OPEN_FOR: Millis = 30_000;

/// Someone who is absent is passed over, but only by a vote, which may be a repeated one.
pub(super) fn vote_end(me: MemberId, cx: Context<'_>, agree: bool) -> Decided {
    if !agree {
        return Ok(withdraw(cx, Topic::End)?.telling(cx.notice(NoticeKind::EndDeclined, me)));
    }
    let mut proposal = cx.room().proposals.get(&Topic::End).cloned().unwrap_or_else(|| Proposal::new(me, None));
    if !proposal.agreed.contains(&me) {
        proposal.agreed.push(me);
    }
    let is_absent = |person| cx.attendance.absent_at(person).is_some_and(|at| at <= cx.now);
    if proposal.missing(Topic::End, &cx.room().seating).all(is_absent) {
        return Ok(Draft::default().with(Change::End).telling(cx.notice(NoticeKind::Ended, me)));
    }
    Ok(propose(cx, Topic::End, proposal)?.telling(cx.notice(NoticeKind::EndProposed, me)))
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
    let proposal = Proposal::new(me, Some(cx.now + TAKE_BACK_OPEN_FOR));
    if proposal.missing(Topic::TakeBack, &room.seating).next().is_none() {
        return take_back(cx, me);
    }
    Ok(propose(cx, Topic::TakeBack, proposal)?.telling(cx.notice(NoticeKind::TakeBackAsked, me)))
}

pub(super) fn answer_take_back(me: MemberId, cx: Context<'_>, accept: bool) -> Decided {
    let proposal = cx.room().proposals.get(&Topic::TakeBack).ok_or(Reason::NoProposal)?;
    let is_opponent = proposal.missing(Topic::TakeBack, &cx.room().seating).any(|person| person == me);
    let why = match (is_opponent, accept) {
        (true, true) => return take_back(cx, proposal.by),
        (true, false) => NoticeKind::TakeBackDeclined,
        (false, false) if me == proposal.by => NoticeKind::TakeBackLapsed,
        (false, _) => return Err(Reason::OpponentsOnly.into()),
    };
    Ok(withdraw(cx, Topic::TakeBack)?.telling(cx.notice(why, me)))
}

pub(super) fn lapse_take_back(cx: Context<'_>) -> Decided {
    let asker = cx.room().proposals.get(&Topic::TakeBack).ok_or(Reason::NoProposal)?.by;
    Ok(withdraw(cx, Topic::TakeBack)?.telling(cx.notice(NoticeKind::TakeBackLapsed, asker)))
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
