//! Undoing a listed change. Only that change is reversed: whatever has happened since stays.

use pegs_protocol::{Error, MemberId, Reason, same_name};
use pegs_table::{Millis, TokenHash};

use crate::{
    Circle,
    changes::{Removal, Twin, Undo},
    circle::{Line, Member},
};

impl Circle {
    pub(crate) fn undo(&mut self, by: MemberId, id: u64, now: Millis) -> Result<(), Error> {
        let name = self.member(by)?.name.clone();
        let change = self.changes.iter_mut().find(|change| change.id == id && change.is_listed(now));
        let change = change.ok_or(Reason::NothingToUndo)?;
        if change.undone_by.is_some() {
            return Ok(());
        }
        change.undone_by = Some(name);
        match change.undo.clone() {
            Undo::Deletion => {}
            Undo::Removal(removal) => self.restore_member(*removal)?,
            Undo::Merge(twin) => self.restore_twin(*twin),
            Undo::Name { member, name, .. } => self.member_mut(member)?.name = self.free_name(&name, member),
            Undo::Role { member, .. } => self.member_mut(member)?.organiser = true,
            Undo::Strike(game) => self.recounts += u64::from(self.struck.remove(&game)),
            Undo::Line { line: name, member, .. } => {
                let owner = Some(self.resolve(member));
                let given = self.tally.iter_mut().filter(|line| line.member == owner && same_name(&line.name, &name));
                given.for_each(|line| line.member = None);
            }
            // These two replace what is there now, so they are listed in their turn.
            Undo::Tally(lines) => self.set_tally(by, self.without_erased(lines), now),
            Undo::Settings { before, after } => {
                let replaced = self.settings();
                self.restore_settings(&before, &after);
                self.list_settings(by, true, replaced, now);
            }
        }
        Ok(())
    }

    /// Whether this is the token of a member whose removal can still be undone.
    pub(crate) fn undo_would_restore(&self, token: &TokenHash) -> bool {
        let has_token = |member: &Member| member.devices.iter().any(|device| device.token == *token);
        let mut open = self.changes.iter().filter(|change| change.undone_by.is_none());
        open.any(|change| matches!(&change.undo, Undo::Removal(it) if it.member.as_ref().is_some_and(has_token)))
    }

    fn restore_member(&mut self, Removal { id, name, member, lines, .. }: Removal) -> Result<(), Error> {
        if self.merged.contains_key(&id) {
            let message = format!("{name} has since been merged with someone; undo that first").into();
            return Err(Error { message, ..Reason::NothingToUndo.into() });
        }
        if !self.members.contains_key(&id) {
            self.put_back(id, name, member);
        }
        for line in lines {
            match self.tally.iter_mut().find(|other| same_name(&other.name, &line.name)) {
                Some(other) => _ = other.member.get_or_insert(id),
                None => self.tally.push(line),
            }
        }
        Ok(())
    }

    /// A device, pass or link that has been signed out since the merge stays so.
    fn restore_twin(&mut self, mut twin: Twin) {
        let (id, into) = (twin.id, self.resolve(twin.into));
        let mut nobody = Member::default();
        let kept = self.members.get_mut(&into).unwrap_or(&mut nobody);
        if let Some(member) = &mut twin.member {
            let was_theirs = |id| member.devices.iter().any(|device| device.id == id);
            member.devices = kept.devices.extract_if(.., |device| was_theirs(device.id)).collect();
            member.passes = kept.passes.extract_if(.., |pass| member.passes.contains(pass)).collect();
            member.link = kept.link.take_if(|link| Some(*link) == member.link);
            kept.organiser &= twin.into_was_organiser || !member.organiser;
            kept.known &= twin.into_was_known || !member.is_known() || kept.organiser;
        }
        self.merged
            .iter_mut()
            .filter(|(from, to)| twin.twins.contains(from) && **to == into)
            .for_each(|(_, to)| *to = id);
        self.merged.remove(&id);
        let lines = self.tally.iter_mut().filter(|line| line.member == Some(into) && twin.lines.contains(&line.name));
        lines.for_each(|line| line.member = Some(id));
        self.put_back(id, twin.name, twin.member);
        self.recounts += 1;
        self.ensure_organiser();
    }

    /// Without `member`, as a former one.
    fn put_back(&mut self, id: MemberId, name: String, member: Option<Member>) {
        let Some(member) = member else { return drop(self.former.insert(id, name)) };
        self.revoked.retain(|token| member.devices.iter().all(|device| device.token != *token));
        self.former.remove(&id);
        self.members.insert(id, Member { name: self.free_name(&name, id), ..member });
    }

    /// An earlier tally, with its lines following their members through merges and erasures since.
    fn without_erased(&self, lines: Vec<Line>) -> Vec<Line> {
        let lines = lines.into_iter().map(|line| Line { member: line.member.map(|id| self.resolve(id)), ..line });
        lines.filter(|line| line.member.is_none_or(|id| self.name_of(id).is_some())).collect()
    }
}
