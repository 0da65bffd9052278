//! Adding, naming, removing and merging members.

use std::collections::HashMap;

use pegs_protocol::{Error, ErrorCode, MAX_NAME_LENGTH, MemberId, Reason, clean_name, name_key};
use pegs_table::Millis;

use crate::{
    Circle, MAX_MEMBERS, SignedIn,
    changes::{Removal, Twin, Undo},
    circle::Member,
};

/// Members, former members and merged twins together.
const MAX_PEOPLE: usize = 1000;

impl Circle {
    pub(crate) fn add_member(&mut self, name: &str) -> Result<MemberId, Error> {
        if self.members.len() >= MAX_MEMBERS || self.members.len() + self.former.len() + self.merged.len() >= MAX_PEOPLE
        {
            return Err(Reason::CircleFull.into());
        }
        let (id, is_founder) = (MemberId(self.new_id()), self.members.is_empty());
        self.members.insert(id, Member { organiser: is_founder, known: is_founder, ..Member::default() });
        self.set_name(id, name).and_then(|()| self.ask_for_own_line(id)).map(|()| id)
    }

    /// Adds someone who has no device. The organiser vouches for them, so they get their line of the tally or their old
    /// place at once. Repeating it changes nothing.
    pub(crate) fn add_by_hand(&mut self, by: SignedIn, name: &str, now: Millis) -> Result<(), Error> {
        let typed = clean_name(name)?;
        if self.members().any(|(id, name)| name == typed && self.has_no_device(id)) {
            return Ok(());
        }
        self.add_member(name).and_then(|id| self.confirm_member(by, id, true, now))
    }

    pub(crate) fn has_no_device(&self, id: MemberId) -> bool {
        self.member(id).is_ok_and(|member| member.devices.is_empty() && member.passes.is_empty())
    }

    /// The former member with this member's name, unless they have been found to be two people.
    pub(crate) fn old_place_of(&self, id: MemberId) -> Option<MemberId> {
        self.old_places().into_iter().find(|&(member, _)| member == id).map(|(_, former)| former)
    }

    /// Each member who has an [old place](Self::old_place_of), and that place.
    pub(crate) fn old_places(&self) -> Vec<(MemberId, MemberId)> {
        let former: HashMap<_, _> = self.former.iter().map(|(&id, name)| (name_key(name), id)).collect();
        let open = self.members.iter().filter(|(_, member)| !former.is_empty() && !member.is_namesake);
        open.filter_map(|(&id, member)| Some((id, *former.get(&name_key(&member.name))?))).collect()
    }

    fn set_name(&mut self, id: MemberId, name: &str) -> Result<(), Error> {
        let name = clean_name(name)?;
        if let Some(taken) = self.namesake(&name, id) {
            return Err(Error::new(ErrorCode::NameTaken, format!("a member of this circle is called {taken} already")));
        }
        self.member_mut(id).map(|member| member.name = name)
    }

    /// Another member's spelling of this name.
    fn namesake(&self, name: &str, except: MemberId) -> Option<&str> {
        let key = name_key(name);
        self.members().find(|&(id, taken)| id != except && name_key(taken) == key).map(|(_, taken)| taken)
    }

    /// The name, or if another member has it, "Ann 2".
    pub(crate) fn free_name(&self, name: &str, id: MemberId) -> String {
        let shortened: String = name.chars().take(MAX_NAME_LENGTH - 2).collect();
        let numbered = (2..=9).map(|number| format!("{shortened} {number}"));
        let free = [name.to_owned()].into_iter().chain(numbered).find(|name| self.namesake(name, id).is_none());
        free.unwrap_or_else(|| format!("#{}", id.0))
    }

    pub(crate) fn rename(&mut self, by: MemberId, id: MemberId, to: &str, now: Millis) -> Result<(), Error> {
        let name = self.member(id)?.name.clone();
        self.set_name(id, to)?;
        let (to, is_known) = self.member(id).map(|member| (member.name.clone(), member.is_known()))?;
        if to == name {
            return Ok(());
        }
        if by != id {
            self.list_change(by, Undo::Name { member: id, name, to }, now);
        } else if !is_known {
            self.list_line_of_old_name(id, &name, now)?;
        }
        self.offer_own_line(by, id, now)
    }

    /// Their seats at tables stay theirs, since those are for each table's host to take.
    pub(crate) fn remove(&mut self, by: MemberId, id: MemberId, erase: bool, now: Millis) -> Result<(), Error> {
        if id.0 > self.last_id {
            return Err(Reason::NoSuchMember.into());
        }
        let member = self.members.get(&id).cloned();
        let Some(name) = self.name_of(id).filter(|_| erase || member.is_some()).map(str::to_owned) else {
            return Ok(());
        };
        if erase {
            self.give_back_lines(by, id, now);
        }
        let lines: Vec<_> = self.tally.iter().filter(|line| line.member == Some(id)).cloned().collect();
        let has_games = !lines.is_empty() || member.as_ref().is_none_or(|member| member.has_sat);
        // Someone who only looked in and went again has destroyed nothing.
        let is_known = member.as_ref().is_some_and(Member::is_known);
        if has_games || by != id || is_known {
            let removal = Removal {
                id,
                name: name.clone(),
                member: member.clone(),
                erased: erase,
                lines: if erase { lines } else { Vec::new() },
            };
            self.list_change(by, Undo::Removal(Box::new(removal)), now);
        }
        self.members.remove(&id);
        let waiting: Vec<_> = self.requests_mut().extract_if(.., |it| it.member == id).map(|it| it.device).collect();
        self.revoke(member.into_iter().flat_map(|member| member.devices).chain(waiting));
        if erase {
            self.former.remove(&id);
            self.tally.retain(|line| line.member != Some(id));
        } else if has_games {
            self.former.insert(id, name);
        }
        self.ensure_organiser();
        Ok(())
    }

    /// Someone without a device could do nothing with the role.
    pub(crate) fn ensure_organiser(&mut self) {
        if !self.has_organiser() {
            let heir = self.members.values_mut().min_by_key(|member| (!member.is_known(), member.devices.is_empty()));
            heir.into_iter().for_each(|heir| (heir.organiser, heir.known) = (true, true));
        }
    }

    /// No device is signed out, however many the two have, since an undo could not bring it back.
    pub(crate) fn merge(&mut self, by: MemberId, twin: MemberId, into: MemberId, now: Millis) -> Result<(), Error> {
        let kept = self.member(into)?;
        if self.resolve(twin) == into {
            return Ok(());
        }
        let undo = Twin {
            id: twin,
            name: self.name_of(twin).ok_or(Reason::NoSuchMember)?.to_owned(),
            member: self.members.get(&twin).cloned(),
            into,
            into_name: kept.name.clone(),
            into_was_organiser: kept.organiser,
            into_was_known: kept.is_known(),
            into_link: kept.link,
            lines: self.tally.iter().filter(|line| line.member == Some(twin)).map(|line| line.name.clone()).collect(),
            twins: self.ids_of(twin),
        };
        self.list_change(by, Undo::Merge(Box::new(undo)), now);
        self.former.remove(&twin);
        let (gone, kept) = (self.members.remove(&twin).unwrap_or_default(), self.member_mut(into)?);
        (kept.known, kept.has_sat) = (kept.known || gone.is_known(), true);
        kept.organiser |= gone.organiser;
        kept.link = kept.link.or(gone.link);
        kept.passes.extend(gone.passes);
        kept.devices.extend(gone.devices);
        self.requests_mut().iter_mut().filter(|it| it.member == twin).for_each(|it| it.member = into);
        let lines = self.tally.iter_mut().filter_map(|line| line.member.as_mut());
        lines.chain(self.merged.values_mut()).filter(|id| **id == twin).for_each(|id| *id = into);
        self.merged.insert(twin, into);
        self.recounts += 1;
        Ok(())
    }

    pub(crate) fn appoint(&mut self, by: MemberId, id: MemberId, on: bool, now: Millis) -> Result<(), Error> {
        let Member { name, organiser, .. } = self.member(id)?;
        if *organiser == on {
            return Ok(());
        }
        if !on {
            self.list_change(by, Undo::Role { member: id, name: name.clone() }, now);
        }
        self.make_known(by, id, now);
        self.member_mut(id)?.organiser = on;
        if self.has_organiser() { Ok(()) } else { Err(Reason::LastOrganiser.into()) }
    }

    fn has_organiser(&self) -> bool {
        self.members.values().any(|member| member.organiser)
    }
}
