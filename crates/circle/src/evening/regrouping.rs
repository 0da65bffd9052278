//! Proposing better tables for those who are between games, when some of them have too few to play with.

use std::{cmp::Reverse, collections::BTreeSet};

use pegs_protocol::{
    Error, MemberId, Reason, Status, TableCode, TableKind,
    circle::{CirclePermission, Regrouping},
};
use pegs_table::{CircleInput, GivenTable, Millis, TeamWish};

use super::ENOUGH;
use crate::{Circle, SignedIn, TableNow};

/// What regrouping does to one table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableChange {
    table: Option<TableCode>,
    staying: Vec<MemberId>,
    joining: Vec<MemberId>,
    leaving: Vec<MemberId>,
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
        let tables: Vec<_> = changes.iter().map(TableChange::members).filter(|members| !members.is_empty()).collect();
        (!tables.is_empty()).then(|| Regrouping { tables, may_accept: self.may_accept(me, &changes, now) })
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
            let (staying, leaving) = self.members_in(it).into_iter().partition(|&id| seen.insert(id));
            TableChange { table: Some(it.code()), staying, joining: Vec::new(), leaving }
        };
        let mut changes: Vec<_> = pool.iter().map(change).collect();
        let guests: Vec<_> = pool.iter().map(|it| it.people().saturating_sub(self.members_in(it).len())).collect();
        let sizes = self.table_sizes(seen.len() + guests.iter().sum::<usize>());
        // Guests can't be moved, since the circle has no way to tell them where to go.
        let Some(places) = (0..sizes.len().max(pool.len()))
            .map(|it| sizes.get(it).unwrap_or(&0).checked_sub(*guests.get(it).unwrap_or(&0)))
            .collect::<Option<Vec<_>>>()
        else {
            return Vec::new();
        };
        let blank = TableChange { table: None, staying: Vec::new(), joining: Vec::new(), leaving: Vec::new() };
        changes.resize(places.len(), blank);

        let sharing = self.sharing_devices(&Vec::from_iter(seen)).concat();
        let mut moving = Vec::new();
        for (change, &places) in changes.iter_mut().zip(&places) {
            // Those who share a device stay, or else move side by side. Of the others, the newest members move.
            change.staying.sort_by_key(|&id| (sharing.iter().position(|&it| it == id).unwrap_or(usize::MAX), id));
            let leaving = change.staying.split_off(places.min(change.staying.len()));
            change.leaving.extend(&leaving);
            moving.extend(leaving);
        }
        if moving.is_empty() {
            return Vec::new();
        }
        for (change, places) in changes.iter_mut().zip(places) {
            change.joining = moving.drain(..places - change.staying.len()).collect();
        }
        changes
    }
}
