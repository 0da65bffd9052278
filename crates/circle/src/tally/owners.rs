//! Whose each line of the tally is.

use std::collections::{HashMap, HashSet};

use pegs_protocol::{Error, ErrorCode, MemberId, circle::LineRequest, name_key};
use pegs_table::Millis;

use crate::{Circle, SignedIn, changes::Undo, circle::Member};

impl Circle {
    pub(crate) fn claim_line(&mut self, me: SignedIn, member: MemberId, name: &str, now: Millis) -> Result<(), Error> {
        self.allows_on(me, member, now)?;
        if self.member(me.member)?.is_known() {
            return self.give_line(me.member, member, name, now);
        }
        let line = &self.tally[self.line_for(member, name)?];
        let wanted = Some(line.name.clone()).filter(|_| line.member.is_none());
        self.member_mut(member).map(|member| member.wants_line = wanted)
    }

    pub(crate) fn give_line(&mut self, by: MemberId, member: MemberId, name: &str, now: Millis) -> Result<(), Error> {
        let place = self.member(member).and_then(|_| self.line_for(member, name))?;
        if self.tally[place].member.replace(member).is_none() {
            self.list_line(by, member, place, now)?;
        }
        Ok(())
    }

    fn list_line(&mut self, by: MemberId, member: MemberId, place: usize, now: Millis) -> Result<(), Error> {
        let (line, owner) = (self.tally[place].name.clone(), self.member(member)?);
        let (to, taken) = (owner.name.clone(), by == member && !owner.organiser);
        self.list_change(by, Undo::Line { line, member, to, taken }, now);
        Ok(())
    }

    /// A file gives a new line to whoever has its name, known or not. Someone unknown who then drops that name may never
    /// have been its owner, so the line is listed as one that they took.
    pub(crate) fn list_line_of_old_name(&mut self, id: MemberId, old_name: &str, now: Millis) -> Result<(), Error> {
        let key = name_key(old_name);
        let is_same = key == name_key(&self.member(id)?.name);
        match self.line_for(id, old_name).ok().filter(|&place| self.tally[place].member.is_some()) {
            Some(place) if !is_same && !self.lines_taken_by(id, now).contains_key(&key) => {
                self.list_line(id, id, place, now)
            }
            _ => Ok(()),
        }
    }

    /// Frees the lines with other names that a member has lately taken, so that erasing him erases nobody else.
    pub(crate) fn give_back_lines(&mut self, by: MemberId, id: MemberId, now: Millis) {
        let mut taken = self.lines_taken_by(id, now);
        taken.remove(&name_key(self.name_of(id).unwrap_or_default()));
        let held = self.tally.iter_mut().filter(|line| line.member == Some(id));
        held.filter(|line| taken.contains_key(&name_key(&line.name))).for_each(|line| line.member = None);
        let (undone, by): (HashSet<_>, _) = (taken.into_values().collect(), self.name_of(by).map(str::to_owned));
        self.changes.iter_mut().filter(|it| undone.contains(&it.id)).for_each(|it| it.undone_by.clone_from(&by));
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

    /// The same, but a known member gets the line at once.
    pub(crate) fn offer_own_line(&mut self, by: MemberId, id: MemberId, now: Millis) -> Result<(), Error> {
        self.ask_for_own_line(id)?;
        if self.member(id)?.is_known() {
            self.make_known(by, id, now);
        }
        Ok(())
    }

    pub(crate) fn line_requests(&self, is_shown: impl Fn(MemberId) -> bool) -> Vec<LineRequest> {
        let is_free = |name: &String| self.tally.iter().any(|line| line.member.is_none() && line.name == *name);
        let old_places: HashMap<_, _> = self.old_places().into_iter().collect();
        let request = |(&member, it): (&MemberId, &Member)| {
            // The oldest device is the one that joined. Any later one may be the real person, let in beside an impostor.
            let word = it.devices.first().map(|device| device.word().as_str().to_owned());
            let former = old_places.get(&member).and_then(|&id| self.name_of(id)).map(str::to_owned);
            let line = former.clone().or_else(|| it.wants_line.clone().filter(is_free))?;
            Some(LineRequest { member, line, word, former: former.is_some() })
        };
        self.members.iter().filter_map(request).filter(|request| is_shown(request.member)).collect()
    }
}
