//! Who is there to answer a request for a take-back.

use pegs_protocol::MemberId;

use crate::{
    Attendance, Millis,
    room::{Proposal, RoomState, StandIn, Topic},
};

/// How long the bots and the timer wait for an opponent's answer.
pub(crate) const OPEN_FOR: Millis = 30_000;

/// Whether bots answer for every opponent. They always allow it.
pub(crate) fn is_left_to_bots(room: &RoomState, asked: &Proposal) -> bool {
    // Someone who was given a stand-in by others, or by the timer, has not agreed that it speaks for them.
    let chose_a_bot = |id| matches!(stand_in(room, id), Some(StandIn::Chosen | StandIn::LeftOver));
    asked.missing(Topic::TakeBack, &room.seating).all(chose_a_bot)
}

/// From when every opponent is absent or has a stand-in; none while one of them is connected and plays.
pub(crate) fn unheard_from(room: &RoomState, asked: &Proposal, attendance: &Attendance) -> Option<Millis> {
    let mut playing = asked.missing(Topic::TakeBack, &room.seating).filter(|&id| stand_in(room, id).is_none());
    playing.try_fold(0, |latest, id| Some(latest.max(attendance.absent_at(id)?)))
}

/// When the table stops waiting for an answer.
pub(crate) fn settled_at(room: &RoomState, asked: &Proposal, attendance: &Attendance) -> Option<Millis> {
    let lapses_at = asked.lapses_at?;
    let unheard = unheard_from(room, asked, attendance).unwrap_or(lapses_at);
    Some(unheard.clamp(lapses_at.saturating_sub(OPEN_FOR), lapses_at))
}

fn stand_in(room: &RoomState, person: MemberId) -> Option<StandIn> {
    room.members.get(&person)?.stand_in
}
