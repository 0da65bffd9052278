//! What members and organisers do to their circle.

use pegs_engine::{Rules, Teams};
use pegs_protocol::{
    Error, ErrorCode, MemberId, Reason,
    circle::{CircleAction, CircleChanges},
    clean_link, clean_title, same_name,
};
use pegs_table::Millis;

use crate::{Circle, DAY, SeatToken, SignedIn};

const FURTHEST_NIGHT: Millis = 400 * DAY;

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
        let me = by.member;
        match *action {
            CircleAction::SignOut { device } => return self.sign_out(by, device),
            CircleAction::AnswerRequest { request, accept } => self.answer_request(request, accept, now),
            CircleAction::Rename { member, ref name } => {
                self.as_self_or_organiser(me, member).and_then(|()| self.set_name(member, name))
            }
            CircleAction::ClaimTally { member, ref name } => {
                self.as_self_or_organiser(me, member).and_then(|()| self.claim_line(member, name))
            }
            CircleAction::Remove { member, erase } => {
                self.as_self_or_organiser(me, member).and_then(|()| self.remove(member, erase))
            }
            CircleAction::Merge { member, into } => self.as_organiser(me).and_then(|()| self.merge(member, into)),
            CircleAction::SetOrganiser { member, on } => self.as_organiser(me).and_then(|()| self.appoint(member, on)),
            CircleAction::Strike { game, on } => self.as_organiser(me).and_then(|()| self.strike(game, on, games)),
            CircleAction::Configure(ref changes) => self.configure(me, changes, now),
        }
        .map(|()| Vec::new())
    }

    /// Sets how many minutes east of UTC the circle's year begins, and its dates are written.
    pub fn set_utc_offset(&mut self, minutes: i16) -> Result<(), Error> {
        if !(-14 * 60..=14 * 60).contains(&minutes) {
            return Err(Error::bad_request("utc_offset: give minutes east of UTC, from -840 to 840"));
        }
        self.recounts += u64::from(minutes != self.utc_offset);
        self.utc_offset = minutes;
        Ok(())
    }

    fn claim_line(&mut self, member: MemberId, name: &str) -> Result<(), Error> {
        self.member(member)?;
        let line = self.tally.iter_mut().find(|line| same_name(&line.name, name));
        let line = line.ok_or(Error::bad_request("name: the opening tally has no such line"))?;
        if *line.member.get_or_insert(member) == member {
            Ok(())
        } else {
            Err(Error::new(ErrorCode::NameTaken, "that line of the tally is another member's"))
        }
    }

    /// Their seats at tables stay theirs, since those are for each table's host to take.
    fn remove(&mut self, id: MemberId, erase: bool) -> Result<(), Error> {
        if id.0 > self.last_id {
            return Err(Reason::NoSuchMember.into());
        }
        if let Some(member) = self.members.remove(&id) {
            let waiting = self.requests.remove(&id);
            self.revoke(member.devices.into_iter().chain(waiting));
            if member.has_sat || self.tally.iter().any(|line| line.member == Some(id)) {
                self.former.insert(id, member.name);
            }
        }
        if erase {
            self.former.remove(&id);
            self.tally.retain(|line| line.member != Some(id));
        }
        if !self.has_organiser() {
            // Someone without a device could do nothing with the role.
            let heir = self.members.values_mut().min_by_key(|member| member.devices.is_empty());
            heir.into_iter().for_each(|heir| heir.organiser = true);
        }
        Ok(())
    }

    fn merge(&mut self, twin: MemberId, into: MemberId) -> Result<(), Error> {
        self.member(into)?;
        if self.resolve(twin) == into {
            return Ok(());
        }
        let gone = self.members.remove(&twin).or_else(|| self.former.remove(&twin).map(|_| Default::default()));
        let gone = gone.ok_or(Reason::NoSuchMember)?;
        let kept = self.member_mut(into)?;
        (kept.organiser, kept.has_sat) = (kept.organiser || gone.organiser, true);
        kept.link = kept.link.or(gone.link);
        kept.passes.extend(gone.passes);
        self.add_devices(into, gone.devices)?;
        if let Some(waiting) = self.requests.remove(&twin) {
            self.requests.insert(into, waiting);
        }
        let lines = self.tally.iter_mut().filter_map(|line| line.member.as_mut());
        lines.chain(self.merged.values_mut()).filter(|id| **id == twin).for_each(|id| *id = into);
        self.merged.insert(twin, into);
        self.recounts += 1;
        Ok(())
    }

    fn appoint(&mut self, member: MemberId, on: bool) -> Result<(), Error> {
        self.member_mut(member)?.organiser = on;
        if self.has_organiser() { Ok(()) } else { Err(Reason::LastOrganiser.into()) }
    }

    fn has_organiser(&self) -> bool {
        self.members.values().any(|member| member.organiser)
    }

    fn strike(&mut self, game: u64, on: bool, games: u64) -> Result<(), Error> {
        if !(1..=games).contains(&game) {
            return Err(Error::bad_request(format!("game: this circle has had no game {game}")));
        }
        self.recounts += u64::from(if on { self.struck.insert(game) } else { self.struck.remove(&game) });
        Ok(())
    }

    fn configure(&mut self, by: MemberId, changes: &CircleChanges, now: Millis) -> Result<(), Error> {
        let CircleChanges { title, closed, utc_offset, seats, rules, teams, call_link, next_night } = changes;
        if title.is_some() || closed.is_some() || utc_offset.is_some() {
            self.as_organiser(by)?;
        }
        if let Some(title) = title {
            self.title = clean_title(title)?;
        }
        self.closed = closed.unwrap_or(self.closed);
        self.set_utc_offset(utc_offset.unwrap_or(self.utc_offset))?;
        self.seats = seats.unwrap_or(self.seats);
        match rules {
            Some(rules) => self.rules = Rules::from_json(rules, self.seats)?,
            None if !self.rules.teams.fit(self.seats) => self.rules.teams = Teams::default(),
            None => {}
        }
        self.teams = teams.unwrap_or(self.teams);
        if let Some(link) = call_link {
            self.call_link = (!link.trim().is_empty()).then(|| clean_link(link)).transpose()?;
        }
        match *next_night {
            None => {}
            Some(0) => self.next_night = None,
            Some(at) if (now.saturating_sub(DAY)..now + FURTHEST_NIGHT).contains(&at) => self.next_night = Some(at),
            Some(_) => return Err(Error::bad_request("next_night: give a time in the next 400 days, in milliseconds")),
        }
        Ok(())
    }
}
