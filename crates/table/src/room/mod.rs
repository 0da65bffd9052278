//! All of a table but its games and its chat: who is there, who sits where, and the settings.

mod bot_names;
mod member;
mod past;
mod proposal;
mod score;
mod seating;
mod state;
mod teams;

use std::{ops::Deref, sync::Arc};

use pegs_protocol::{Error, MemberId};

pub(crate) use self::{
    bot_names::is_bots_name,
    member::{Device, FIRST_GIVEN_ID, Member, Request, StandIn, Wish},
    past::{Departure, Ended, shown_name},
    proposal::{Proposal, Topic},
    score::{LineUp, Teammate},
    seating::{Holder, Occupant, Seating},
    state::{RoomState, Setup},
    teams::{fit_people_to_teams, give_second_colours, keep_people_on_one_team, shuffle},
};

/// A [`RoomState`] that keeps these invariants, and can't be changed in place:
///
/// - Every member either sits, on one team, or waits with a request, and every seated person is a member.
/// - There is a host exactly when someone sits, and then someone who can answer each request.
/// - The host, the deputy and everyone named in a proposal sit.
/// - The seats, the teams and the score fit the table's size.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Room(Arc<RoomState>);

impl Deref for Room {
    type Target = RoomState;

    fn deref(&self) -> &RoomState {
        &self.0
    }
}

impl Room {
    /// Checks a state, such as a stored one, and says which invariant it breaks.
    pub(crate) fn new(state: RoomState) -> Result<Self, &'static str> {
        let seating = &state.seating;
        let sits = |id: &MemberId| seating.sits(*id);
        let in_proposals = state.proposals.values().flat_map(|proposal| proposal.agreed.iter().chain([&proposal.by]));
        if !seating.is_sound() || state.score.current.len() != seating.rules.teams().index() {
            Err("its seats and rules don't fit")
        } else if !seating.people().all(|id| state.members.contains_key(&id))
            || state.members.iter().any(|(id, member)| sits(id) == member.request.is_some())
        {
            Err("its members and seats don't match")
        } else if teams::person_on_two_teams(seating).is_some() {
            Err("someone sits on two teams")
        } else if state.host.is_none() && seating.people().next().is_some() {
            Err("it has players but no host")
        } else if !state.host.iter().chain(&state.deputy).chain(in_proposals).all(sits) {
            Err("it names a host or a voter who has no seat")
        } else {
            Ok(Self(Arc::new(state)))
        }
    }

    /// The room after `change` and all that follows from it, with what `change` returned.
    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut RoomState) -> Result<T, Error>) -> Result<(Self, T), Error> {
        let mut state = RoomState::clone(self);
        let result = change(&mut state)?;
        drop_unseated(&mut state);
        if state.seating.people().next().is_none() {
            let_everyone_in(&mut state);
        }
        ensure_host(&mut state);
        state.proposals.retain(|_, proposal| proposal.keep_seated(&state.seating));
        state.score.follow(&self.seating, &state.seating);
        for token in self.tokens().filter(|token| state.member_with(token).is_none()).collect::<Vec<_>>() {
            state.revoke(token);
        }
        let room = Self::new(state).map_err(|why| Error::bad_request(format!("the table can't be so: {why}")))?;
        Ok((room, result))
    }
}

/// Whoever has lost their last seat is gone, and a request for their seat becomes one for a bot's.
fn drop_unseated(state: &mut RoomState) {
    let seating = &state.seating;
    state.members.retain(|&id, member| member.request.is_some() || seating.sits(id));
    for request in state.members.values_mut().filter_map(|member| member.request.as_mut()) {
        if request.wish.target().is_some_and(|target| !seating.sits(target)) {
            request.wish = Wish::Bot;
        }
    }
}

/// With nobody seated there is nobody to ask, or to open a closed table again.
fn let_everyone_in(state: &mut RoomState) {
    state.setup.closed = false;
    for id in state.requests().map(|(id, _)| id).collect::<Vec<_>>() {
        // Whoever finds no seat goes on waiting, now for the first of the others.
        state.seat_asker(id).ok();
    }
}

fn ensure_host(state: &mut RoomState) {
    let seated = |id: Option<MemberId>| id.filter(|&id| state.seating.sits(id));
    let (host, deputy) = (seated(state.host), seated(state.deputy));
    let heir = |is_eligible: &dyn Fn(MemberId) -> bool| {
        deputy.filter(|&id| is_eligible(id)).or(state.fittest_host(is_eligible))
    };
    let is_accepted = |id| !state.is_newcomer(id);
    state.host = host.or_else(|| heir(&is_accepted)).or_else(|| heir(&|_| true));
    state.deputy = deputy.filter(|_| deputy != state.host);
    // At a circle's table it is for the circle to say who is known.
    if let Some(host) = state.host.filter(|_| state.circle.is_none()).and_then(|id| state.members.get_mut(&id)) {
        host.newcomer = false;
    }
}
