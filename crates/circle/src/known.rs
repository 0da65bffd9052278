//! Which members the circle knows. Anyone with the link can join, so joining alone gives no say over others, and no
//! line of the paper tally.

use std::ops::RangeInclusive;

use pegs_protocol::{Error, MemberId, circle::CirclePermission};
use pegs_table::Millis;

use crate::{Circle, GameResult, Participant, SignedIn, circle::Member};

impl Member {
    pub(crate) fn is_known(&self) -> bool {
        self.known || self.organiser
    }
}

impl Circle {
    /// Which of a history of so many `games` must still be given to [`take_in`](Self::take_in), if any.
    pub fn games_to_vet(&self, games: u64) -> Option<RangeInclusive<u64>> {
        let numbers = self.games_vetted.unwrap_or(0) + 1..=games;
        let has_unknown = self.members.values().any(|member| member.has_sat && !member.is_known());
        (!numbers.is_empty() && (has_unknown || self.night.is_some())).then_some(numbers)
    }

    /// Makes known the members who played a game to its win in person, if a known member did so too. Otherwise an outsider
    /// could play against the stand-ins of people who have gone to bed, or leave a stand-in to play with them.
    pub fn vet(&mut self, result: &GameResult) {
        let members = result.teams.iter().flatten().filter_map(Participant::member_id);
        let players: Vec<_> = members.filter(|id| !result.absent.contains(id)).collect();
        let vouches = |id: &MemberId| self.member(self.resolve(*id)).is_ok_and(Member::is_known);
        // Anyone at a wooden table of a round may enter its result, which then says nothing of who was there.
        let is_sure = result.winner.is_some() && result.entered_by.iter().all(vouches);
        if self.games_vetted.is_none() || is_sure && players.iter().any(vouches) {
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
        let declines_own = me.member == id && !accept;
        self.allows(me, if declines_own { CirclePermission::OwnAffairs } else { CirclePermission::Vouch }, now)?;
        let old_place = self.old_place_of(id);
        let member = self.member_mut(id)?;
        if !accept {
            (member.wants_line, member.is_namesake) = (None, member.is_namesake || old_place.is_some());
            return Ok(());
        }
        self.make_known(me.member, id, now);
        old_place.map_or(Ok(()), |former| self.merge(me.member, former, id, now))
    }

    /// They get the line that they asked for, unless someone else has it by now.
    pub(crate) fn make_known(&mut self, by: MemberId, id: MemberId, now: Millis) {
        let Ok(member) = self.member_mut(id) else { return };
        member.known = true;
        if let Some(line) = member.wants_line.take() {
            self.give_line(by, id, &line, now).ok();
        }
    }
}
