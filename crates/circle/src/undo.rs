//! Undoing a listed change. Only that change is reversed: whatever has happened since stays.

use std::collections::HashMap;

use pegs_access::provisional_until;
use pegs_protocol::{Error, MemberId, Reason, name_key};
use pegs_table::{Millis, TokenHash};

use crate::{
    Circle, SeatToken, SignedIn,
    changes::{Removal, Twin, Undo},
    circle::Member,
};

impl Circle {
    /// Returns the tokens at tables that are to stop counting.
    pub(crate) fn undo(&mut self, me: SignedIn, id: u64, now: Millis) -> Result<Vec<SeatToken>, Error> {
        let (by, name) = (me.member, self.member(me.member)?.name.clone());
        let change = self.changes.iter_mut().find(|change| change.id == id && change.is_listed(now));
        let change = change.ok_or(Reason::NothingToUndo)?;
        if change.undone_by.is_some() {
            return Ok(Vec::new());
        }
        match change.take_to_undo(name) {
            Undo::Name { member, .. } | Undo::Role { member, .. } if self.member(member).is_err() => {
                return Err(Reason::UndoLaterFirst.into());
            }
            Undo::Line { member, .. } if self.name_of(self.resolve(member)).is_none() => {
                return Err(Reason::UndoLaterFirst.into());
            }
            Undo::Deletion => {}
            Undo::SeasonEnd(season) | Undo::SeasonRemoval(season) => self.put_season(season),
            Undo::Removal(removal) => self.restore_member(*removal)?,
            Undo::Merge(twin) => return self.restore_twin(*twin, id, me, now),
            Undo::Name { member, name, .. } => self.member_mut(member)?.name = self.name_back(&name, member),
            Undo::Role { member, .. } => self.member_mut(member)?.organiser = true,
            Undo::Strike(game) => self.recounts += u64::from(self.struck.remove(&game)),
            Undo::Line { line: name, member, .. } => {
                let (owner, key) = (Some(self.resolve(member)), name_key(&name));
                let given = self.tally.iter_mut().filter(|line| line.member == owner && name_key(&line.name) == key);
                given.for_each(|line| line.member = None);
            }
            // These two replace what is there now, so they are listed in their turn.
            Undo::Tally(lines) => self.restore_tally(by, lines, id, now)?,
            Undo::Settings { before, after } => {
                let (replaced, game_night) = (self.settings(), self.game_nights(now).next());
                self.restore_settings(&before, &after);
                if replaced.moves_game_night(&self.settings()) {
                    self.follow_game_night(game_night, now);
                }
                self.list_settings(by, true, replaced, now);
            }
        }
        Ok(Vec::new())
    }

    /// Whether this is the token of a member whose removal can still be undone.
    pub(crate) fn undo_would_restore(&self, token: &TokenHash) -> bool {
        let has_token = |member: &Member| member.devices.iter().any(|device| device.token == *token);
        let mut open = self.changes.iter().filter(|change| change.undone_by.is_none());
        open.any(|change| matches!(&change.undo, Undo::Removal(it) if it.member.as_ref().is_some_and(has_token)))
    }

    fn restore_member(&mut self, Removal { id, name, member, lines, .. }: Removal) -> Result<(), Error> {
        if self.merged.contains_key(&id) {
            return Err(Reason::UndoLaterFirst.into());
        }
        if !self.members.contains_key(&id) {
            self.put_back(id, name, member);
        }
        let places: HashMap<_, _> = self.tally.iter().map(|line| name_key(&line.name)).zip(0..).collect();
        for line in lines {
            match places.get(&name_key(&line.name)) {
                Some(&place) => _ = self.tally[place].member.get_or_insert(id),
                None => self.tally.push(line),
            }
        }
        Ok(())
    }

    /// A device, pass or link that has been signed out since the merge, whose id is `since`, stays so. The twin's devices
    /// could act as the other member meanwhile, so the seats that they took go, as does that member's newer link; and
    /// that member's newer devices become provisional.
    fn restore_twin(&mut self, mut twin: Twin, since: u64, me: SignedIn, now: Millis) -> Result<Vec<SeatToken>, Error> {
        let (id, into, mut seats) = (twin.id, self.resolve(twin.into), Vec::new());
        let kept = self.members.get_mut(&into).ok_or(Reason::UndoLaterFirst)?;
        if let Some(member) = &mut twin.member {
            let then = std::mem::take(&mut member.devices);
            for mut device in kept.devices.extract_if(.., |device| then.iter().any(|it| it.id == device.id)) {
                let had = |seat: &SeatToken| then.iter().any(|it| it.id == device.id && it.seats.contains(seat));
                let (earlier, later): (Vec<_>, Vec<_>) = device.seats.iter().copied().partition(had);
                device.seats = earlier;
                seats.extend(later);
                member.devices.push(device);
            }
            for device in kept.devices.iter_mut().filter(|device| device.id > since && device.id != me.device) {
                device.provisional_until = provisional_until(false, now);
            }
            member.passes = kept.passes.extract_if(.., |pass| member.passes.contains(pass)).collect();
            member.link = member.link.filter(|_| kept.link == twin.into_link.or(member.link));
            kept.link = kept.link.filter(|&link| Some(link) == twin.into_link);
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
        Ok(seats)
    }

    /// Without `member`, as a former one.
    fn put_back(&mut self, id: MemberId, name: String, member: Option<Member>) {
        let Some(member) = member else { return drop(self.former.insert(id, name)) };
        self.revoked.retain(|token| member.devices.iter().all(|device| device.token != *token));
        self.former.remove(&id);
        let name = self.name_back(&name, id);
        self.members.insert(id, Member { name, ..member });
    }

    /// A member's earlier name. If someone who is not known has taken it meanwhile, he is the one to become "Ann 2".
    fn name_back(&mut self, name: &str, id: MemberId) -> String {
        let (key, numbered) = (name_key(name), self.free_name(name, id));
        match self.members.iter_mut().find(|(other, it)| **other != id && name_key(&it.name) == key) {
            Some((_, namesake)) if !namesake.is_known() => {
                namesake.name = numbered;
                name.to_owned()
            }
            _ => numbered,
        }
    }
}
