//! Proposing better tables for those who are between games, when some of them have too few to play with.

use std::{cmp::Reverse, collections::BTreeSet};

use pegs_protocol::{
    Error, MemberId, Reason, Status, TableCode, TableKind,
    circle::{CirclePermission, Regrouping},
};
use pegs_table::{CircleInput, GivenTable, Millis, TeamWish};

use super::ENOUGH;
use crate::{Circle, SignedIn, TableNow, device::Device};

/// What regrouping does to one table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TableChange {
    table: Option<TableCode>,
    staying: Vec<MemberId>,
    joining: Vec<MemberId>,
    leaving: Vec<MemberId>,
    /// They stay, since the circle has no way to tell them where to go.
    guests: usize,
}

impl TableChange {
    /// The table; none for one that is yet to be made.
    pub const fn table(&self) -> Option<TableCode> {
        self.table
    }

    /// The members who then sit there.
    pub fn members(&self) -> Vec<MemberId> {
        [&self.staying[..], &self.joining].concat()
    }

    /// The members who come from other tables.
    pub fn joining(&self) -> &[MemberId] {
        &self.joining
    }

    const fn people(&self) -> usize {
        self.staying.len() + self.joining.len() + self.guests
    }
}

impl Circle {
    /// The changes that `me` accepts, none if nothing is proposed. The tables that gain people come first, so that
    /// nobody is without a seat in between.
    pub fn regroup(
        &self,
        me: SignedIn,
        tables: &[TableNow],
        here: &BTreeSet<MemberId>,
        now: Millis,
    ) -> Result<Vec<TableChange>, Error> {
        let mut changes = self.proposed_changes(tables, here, now);
        if !changes.is_empty() && !self.may_accept(me, &changes, now) {
            return Err(Reason::KnownOnly.into());
        }
        changes.retain(|change| !change.joining.is_empty() || !change.leaving.is_empty());
        changes.sort_by_key(|change| change.joining.is_empty());
        Ok(changes)
    }

    /// The input that makes a change. For a table that is yet to be made, it is the first.
    pub fn input_for(&self, change: &TableChange, teams: TeamWish) -> CircleInput {
        let joining = change.joining.iter().map(|&id| self.given(id));
        if change.table.is_none() {
            let (sheet, call_link) = (self.rules.clone(), self.call_link.clone());
            return CircleInput::OpenGiven(Box::new(GivenTable::new(
                self.code,
                TableKind::Friends,
                sheet,
                call_link,
                joining.collect(),
            )));
        }
        let leaving = change.leaving.iter().flat_map(|&id| self.ids_of(id)).collect();
        CircleInput::Regroup { joining: joining.flatten().collect(), leaving, teams }
    }

    pub(crate) fn regrouping(
        &self,
        me: SignedIn,
        tables: &[TableNow],
        here: &BTreeSet<MemberId>,
        now: Millis,
    ) -> Option<Regrouping> {
        let changes = self.proposed_changes(tables, here, now);
        let in_use = || changes.iter().filter(|change| change.people() > 0);
        let tables: Vec<_> = in_use().map(TableChange::members).collect();
        let seated = tables.concat();
        let without = changes.iter().flat_map(|it| &it.leaving).filter(|id| !seated.contains(id)).copied().collect();
        let (sizes, may_accept) = (in_use().map(TableChange::people).collect(), self.may_accept(me, &changes, now));
        (!tables.is_empty()).then_some(Regrouping { tables, sizes, without, may_accept })
    }

    /// Someone who only has the link must not move a family about, unless nobody there is known.
    fn may_accept(&self, me: SignedIn, changes: &[TableChange], now: Millis) -> bool {
        let members: Vec<_> = changes.iter().flat_map(TableChange::members).collect();
        let is_known = |&id: &MemberId| self.member(id).is_ok_and(|member| member.is_known());
        self.allows(me, CirclePermission::Organise, now).is_ok()
            || members.contains(&me.member) && (is_known(&me.member) || !members.iter().any(is_known))
    }

    /// As few move as may be: the fullest table gets the largest size, and so on.
    fn proposed_changes(&self, tables: &[TableNow], here: &BTreeSet<MemberId>, now: Millis) -> Vec<TableChange> {
        let mut pool = self.gathering(tables, here, now);
        if pool.iter().all(|lobby| lobby.people() >= ENOUGH) {
            return Vec::new();
        }
        pool.extend(tables.iter().filter(|it| it.is(Status::Finished) && !it.connected.is_empty()));
        // On a tie the older table stays, with its score and its chat.
        pool.sort_by_key(|it| (Reverse(it.people()), self.opened(it.code()).map(|opened| opened.at)));
        let mut seen = BTreeSet::new();
        let change = |it: &&TableNow| {
            let members = self.members_in(it);
            let guests = it.people().saturating_sub(members.len());
            // Whoever has gone since their game ended is left out, and the proposal says so.
            let stays = |&id: &MemberId| (it.is(Status::Lobby) || here.contains(&id)) && seen.insert(id);
            let (staying, leaving) = members.into_iter().partition(stays);
            TableChange { table: Some(it.code()), staying, joining: Vec::new(), leaving, guests }
        };
        let mut changes: Vec<_> = pool.iter().map(change).collect();
        let smallest = |changes: &[TableChange]| changes.iter().map(TableChange::people).filter(|&it| it > 0).min();
        let (before, codes) = (smallest(&changes), Vec::from_iter(pool.iter().map(|it| it.code())));
        let sat_down = |device: &Device| device.seats.iter().any(|(table, _)| codes.contains(table));
        let sharing = self.sharing_devices(&Vec::from_iter(seen), sat_down);
        let mut sizes = self.table_sizes(changes.iter().map(TableChange::people).sum());
        sizes.resize(sizes.len().max(changes.len()), 0);
        changes.resize(sizes.len(), TableChange::default());
        share_out(&mut changes, &sizes, &sharing);
        let is_better = smallest(&changes) > before && changes.iter().all(|it| it.people() <= self.largest());
        if is_better { changes } else { Vec::new() }
    }
}

/// Moves members until the tables are as near these `sizes` as they can be without parting those who share a device.
fn share_out(changes: &mut [TableChange], sizes: &[usize], sharing: &[[MemberId; 2]]) {
    let mut moving = Vec::new();
    for (from, (change, &size)) in changes.iter_mut().zip(sizes).enumerate() {
        change.staying.sort_by_key(|&id| (sharing.concat().iter().position(|&it| it == id).unwrap_or(usize::MAX), id));
        let parties = change.staying.chunk_by(|&one, &other| sharing.contains(&[one, other]));
        // The last to move are those who share a device. Of the others, the newest members move.
        let mut parties: Vec<_> = parties.map(<[_]>::to_vec).collect();
        while change.people() > size
            && let Some(party) = parties.pop()
        {
            change.staying.retain(|id| !party.contains(id));
            change.leaving.extend(&party);
            moving.push((from, party));
        }
    }
    moving.sort_by_key(|(_, party)| Reverse(party.len()));
    for (from, party) in moving {
        let others = (0..changes.len()).filter(|&to| to != from && sizes[to] > 0);
        let to = others.min_by_key(|&to| changes[to].people() as isize - sizes[to] as isize);
        match to {
            Some(to) => changes[to].joining.extend(party),
            None => {
                changes[from].leaving.retain(|id| !party.contains(id));
                changes[from].staying.extend(party);
            }
        }
    }
}
