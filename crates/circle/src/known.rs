//! Which members the circle knows. Anyone with the link can join, so joining alone gives no say over others, and no
//! line of the paper tally.

use std::ops::RangeInclusive;

use pegs_protocol::{
    Error, ErrorCode, MemberId,
    circle::{CirclePermission, LineRequest},
    name_key,
};
use pegs_table::Millis;

use crate::{Circle, GameResult, Player, SignedIn, Who, changes::Undo, circle::Member};

impl Member {
    pub(crate) fn is_known(&self) -> bool {
        self.known || self.organiser
    }
}

impl Circle {
    /// Which of a history of so many `games` must still be given to [`vet`](Self::vet), if any.
    pub fn games_to_vet(&self, games: u64) -> Option<RangeInclusive<u64>> {
        let numbers = self.games_vetted.unwrap_or(0) + 1..=games;
        (!numbers.is_empty() && self.members.values().any(|member| member.has_sat && !member.is_known()))
            .then_some(numbers)
    }

    /// Makes known the members of a game that was won, if a known member played it in person. Otherwise an outsider could
    /// play a whole game against the stand-ins of people who have gone to bed.
    pub fn vet(&mut self, result: &GameResult) {
        let member = |player: &Player| if let Who::Member(id) = player.0 { Some(id) } else { None };
        let players: Vec<_> = result.teams.iter().flatten().filter_map(member).collect();
        let vouches =
            |id: &MemberId| !result.absent.contains(id) && self.member(self.resolve(*id)).is_ok_and(Member::is_known);
        if self.games_vetted.is_none() || result.winner.is_some() && players.iter().any(vouches) {
            for id in players {
                self.make_known(self.resolve(id), self.resolve(id), result.at);
            }
        }
    }

    /// Notes that the first so many games need no more vetting.
    pub fn mark_vetted(&mut self, games: u64) {
        self.games_vetted = self.games_vetted.max(Some(games));
    }

    pub(crate) fn confirm_member(
        &mut self,
        me: SignedIn,
        id: MemberId,
        accept: bool,
        now: Millis,
    ) -> Result<(), Error> {
        self.allows(me, CirclePermission::Vouch, now)?;
        self.member_mut(id)?.wants_line.take_if(|_| !accept);
        if accept {
            self.make_known(me.member, id, now);
        }
        Ok(())
    }

    /// They get the line that they asked for, unless someone else has it by now.
    pub(crate) fn make_known(&mut self, by: MemberId, id: MemberId, now: Millis) {
        let Ok(member) = self.member_mut(id) else { return };
        member.known = true;
        if let Some(line) = member.wants_line.take() {
            self.give_line(by, id, &line, now).ok();
        }
    }

    pub(crate) fn claim_line(&mut self, me: SignedIn, member: MemberId, name: &str, now: Millis) -> Result<(), Error> {
        self.allows_on(me, member, now)?;
        if self.member(me.member)?.is_known() {
            return self.give_line(me.member, member, name, now);
        }
        let line = &self.tally[self.line_for(member, name)?];
        let wanted = Some(line.name.clone()).filter(|_| line.member.is_none());
        self.member_mut(member).map(|member| member.wants_line = wanted)
    }

    fn give_line(&mut self, by: MemberId, member: MemberId, name: &str, now: Millis) -> Result<(), Error> {
        let (to, place) = (self.member(member)?.name.clone(), self.line_for(member, name)?);
        if self.tally[place].member.replace(member).is_none() {
            self.list_change(by, Undo::Line { line: self.tally[place].name.clone(), member, to }, now);
        }
        Ok(())
    }

    /// The place of the line with this name, unless it is another member's.
    fn line_for(&self, member: MemberId, name: &str) -> Result<usize, Error> {
        let key = name_key(name);
        let place = self.tally.iter().position(|line| name_key(&line.name) == key);
        let place = place.ok_or(Error::bad_request("name: the opening tally has no such line"))?;
        if self.tally[place].member.is_some_and(|owner| owner != member) {
            return Err(Error::new(ErrorCode::NameTaken, "that line of the tally is another member's"));
        }
        Ok(place)
    }

    /// A member's name asks for the line of the tally that has it.
    pub(crate) fn ask_for_own_line(&mut self, id: MemberId) -> Result<(), Error> {
        let line = self.line_for(id, &self.member(id)?.name).ok().map(|place| &self.tally[place]);
        if let Some(name) = line.filter(|line| line.member.is_none()).map(|line| line.name.clone()) {
            self.member_mut(id)?.wants_line = Some(name);
        }
        Ok(())
    }

    pub(crate) fn line_requests(&self, is_shown: impl Fn(MemberId) -> bool) -> Vec<LineRequest> {
        let is_free = |name: &String| self.tally.iter().any(|line| line.member.is_none() && line.name == *name);
        let request = |(&member, it): (&MemberId, &Member)| {
            Some(LineRequest { member, line: it.wants_line.clone().filter(is_free)? })
        };
        self.members.iter().filter_map(request).filter(|request| is_shown(request.member)).collect()
    }
}
