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
    /// Which of a history of so many `games` must still be given to [`vet`](Self::vet), if any.
    pub fn games_to_vet(&self, games: u64) -> Option<RangeInclusive<u64>> {
        let numbers = self.games_vetted.unwrap_or(0) + 1..=games;
        (!numbers.is_empty() && self.members.values().any(|member| member.has_sat && !member.is_known()))
            .then_some(numbers)
    }

    /// Makes known the members who played a game to its win in person, if a known member did so too. Otherwise an outsider
    /// could play against the stand-ins of people who have gone to bed, or leave a stand-in to play with them.
    pub fn vet(&mut self, result: &GameResult) {
        let members = result.teams.iter().flatten().filter_map(Participant::member_id);
        let players: Vec<_> = members.filter(|id| !result.absent.contains(id)).collect();
        let vouches = |id: &MemberId| self.member(self.resolve(*id)).is_ok_and(Member::is_known);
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
}
