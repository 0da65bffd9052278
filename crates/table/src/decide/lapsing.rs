//! What ends with time alone: votes, requests, and a device's week as provisional.

use pegs_protocol::NoticeKind;

use super::{Context, Decided};
use crate::{
    Millis,
    room::{RoomState, Topic},
    schedule::votes_lapse_at,
    stored::Notice,
};

/// Ends all that lasted until `time`.
pub(super) fn lapse(cx: Context<'_>, time: Millis) -> Decided {
    let (before, is_over) = (cx.room(), |at: Option<Millis>| at.is_some_and(|at| at <= time));
    let votes_at = cx.attendance.watched_since.and_then(|since| votes_lapse_at(cx.table, since));
    let votes = before.proposals.get(&Topic::End).filter(|_| is_over(votes_at));
    let draft = cx.edit(|room| {
        room.proposals.retain(|&topic, _| topic != Topic::End || votes.is_none());
        drop_lapsed_requests(room, time);
        for device in room.members.values_mut().flat_map(|member| &mut member.devices) {
            device.provisional_until.take_if(|until| *until <= time);
        }
        Ok(())
    })?;
    let request = before.requests().find(|(id, _)| is_over(before.members[id].request_lapses_at()));
    let about_request = request.map(|(id, it)| Notice::new(NoticeKind::RequestLapsed, before.seat_shown_for(&it), id));
    Ok(draft.telling(votes.and_then(|votes| cx.notice(NoticeKind::EndLapsed, votes.by)).or(about_request)))
}

pub(super) fn drop_lapsed_requests(room: &mut RoomState, now: Millis) {
    room.members.retain(|_, member| member.request_lapses_at().is_none_or(|at| now < at));
}
