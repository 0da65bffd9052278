//! What members and organisers do to their circle, and who may do which.

use pegs_protocol::{
    Error, MemberId,
    circle::{CircleAction, CirclePermission},
};
use pegs_table::Millis;

use crate::{Circle, SeatToken, SignedIn, changes::Undo};

impl Circle {
    /// Carries out an action at a circle whose history has so many `games`. Returns the tokens at tables that are to
    /// stop counting. Once the last member has gone, the circle is to be deleted.
    pub fn act(
        &mut self,
        by: SignedIn,
        action: &CircleAction,
        games: u64,
        now: Millis,
    ) -> Result<Vec<SeatToken>, Error> {
        let (me, organises) = (by.member, self.allows(by, CirclePermission::Organise, now));
        match *action {
            CircleAction::SignOut { device } => return self.sign_out(by, device, now),
            CircleAction::SignOutAlone { device } => return self.sign_out_alone(by, device, now),
            CircleAction::Undo { change } => return organises.and_then(|()| self.undo(by, change, now)),
            CircleAction::ConfirmDevice { device } => self.confirm_device(by, device, now),
            CircleAction::Identify { ref browser } => self.identify(by, browser),
            CircleAction::AnswerRequest { request, accept } => self.answer_request(by, request, accept, now),
            CircleAction::ConfirmMember { member, accept } => self.confirm_member(by, member, accept, now),
            CircleAction::ClaimTally { member, ref name } => self.claim_line(by, member, name, now),
            CircleAction::Rename { member, ref name } => {
                self.allows_on(by, member, now).and_then(|()| self.rename(me, member, name, now))
            }
            CircleAction::Remove { member, erase } => {
                self.allows_on(by, member, now).and_then(|()| self.remove(me, member, erase, now))
            }
            CircleAction::Merge { member, into } => organises.and_then(|()| self.merge(me, member, into, now)),
            CircleAction::SetOrganiser { member, on } => organises.and_then(|()| self.appoint(me, member, on, now)),
            CircleAction::Strike { game, on } => organises.and_then(|()| self.strike(me, game, on, games, now)),
            CircleAction::Configure(ref changes) => self.configure(by, changes, now),
            CircleAction::AddMember { ref name } => organises.and_then(|()| self.add_by_hand(by, name, now)),
            CircleAction::StartSeason { ref name, from } => {
                organises.and_then(|()| self.start_season(by, name, from, now))
            }
            CircleAction::RenameSeason { season, ref name } => {
                organises.and_then(|()| self.rename_season(season, name))
            }
            CircleAction::EndSeason { season } => organises.and_then(|()| self.end_season(by, season, now, now)),
            CircleAction::RemoveSeason { season } => organises.map(|()| self.remove_season(by, season, now)),
        }
        .map(|()| Vec::new())
    }

    /// Marks the circle as [deleted](Self::is_deleted).
    pub fn delete(&mut self, by: SignedIn, now: Millis) -> Result<(), Error> {
        self.allows(by, CirclePermission::Organise, now)?;
        if !self.is_deleted() {
            self.list_change(by.member, Undo::Deletion, now);
        }
        Ok(())
    }

    pub(crate) fn strike(&mut self, by: MemberId, game: u64, on: bool, games: u64, now: Millis) -> Result<(), Error> {
        if !(1..=games).contains(&game) {
            return Err(Error::bad_request(format!("game: this circle has had no game {game}")));
        }
        let has_changed = if on { self.struck.insert(game) } else { self.struck.remove(&game) };
        self.recounts += u64::from(has_changed);
        if has_changed && on {
            self.list_change(by, Undo::Strike(game), now);
        }
        Ok(())
    }
}
