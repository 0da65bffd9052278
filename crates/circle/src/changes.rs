//! The list of who did what. Each entry holds what its change destroyed, until it is purged.
//!
//! The types here are also their stored form: add variants and defaulted fields, and rename nothing.

use std::collections::HashMap;

use pegs_protocol::{
    Error, MemberId,
    circle::{ChangeList, CirclePermission, PastChange, WhatChanged},
    name_key,
};
use pegs_table::{Millis, TokenHash};
use serde::{Deserialize, Serialize};

use crate::{
    Circle, DAY, SignedIn,
    circle::{Line, Member},
    seasons::Season,
    settings::Settings,
};

const KEPT_FOR: Millis = 30 * DAY;
/// Room for removing every member, several times over.
const MAX_CHANGES: usize = 1000;
/// A tally can be as large as all the rest of a circle, so few changes may hold one, or more lines of one than a person has.
const MAX_TALLIES: usize = 8;
const LINES_OF_A_PERSON: usize = 4;
/// The longest pause between two changes to the rule sheet that are listed as one.
const SITTING: Millis = 10 * 60 * 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Change {
    pub(crate) id: u64,
    at: Millis,
    by: String,
    /// A known member did it, on a full device.
    by_trusted: bool,
    pub(crate) undone_by: Option<String>,
    pub(crate) undo: Undo,
}

/// What it takes to undo a change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Undo {
    Deletion,
    Removal(Box<Removal>),
    Merge(Box<Twin>),
    Name {
        member: MemberId,
        name: String,
        to: String,
    },
    Role {
        member: MemberId,
        name: String,
    },
    Strike(u64),
    /// A line of the tally, which was `taken` if nobody else has said that it is this member's.
    Line {
        line: String,
        member: MemberId,
        to: String,
        taken: bool,
    },
    Tally(Vec<Line>),
    Settings {
        before: Box<Settings>,
        after: Box<Settings>,
    },
    /// The season as it was before.
    SeasonEnd(Season),
    SeasonRemoval(Season),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Removal {
    pub(crate) id: MemberId,
    pub(crate) name: String,
    /// None if they were a former member.
    pub(crate) member: Option<Member>,
    pub(crate) erased: bool,
    /// The lines of the tally that were erased with them.
    pub(crate) lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Twin {
    pub(crate) id: MemberId,
    pub(crate) name: String,
    /// None if they were a former member.
    pub(crate) member: Option<Member>,
    pub(crate) into: MemberId,
    pub(crate) into_name: String,
    pub(crate) into_was_organiser: bool,
    pub(crate) into_was_known: bool,
    pub(crate) into_link: Option<TokenHash>,
    /// The names of their lines of the tally.
    pub(crate) lines: Vec<String>,
    /// Their id, and those of the twins that had been merged into them.
    pub(crate) twins: Vec<MemberId>,
}

impl Change {
    pub(crate) const fn is_listed(&self, now: Millis) -> bool {
        now < self.at + KEPT_FOR
    }

    /// What it holds, if it is a removal that has not been undone.
    pub(crate) fn removal_mut(&mut self) -> Option<&mut Removal> {
        match &mut self.undo {
            Undo::Removal(removal) if self.undone_by.is_none() => Some(removal),
            _ => None,
        }
    }

    fn holds_a_tally(&self) -> bool {
        match &self.undo {
            Undo::Tally(lines) => !lines.is_empty(),
            Undo::Removal(removal) => removal.lines.len() > LINES_OF_A_PERSON,
            _ => false,
        }
    }

    /// Marks it as undone, and hands over what it held. It keeps only what the list shows.
    pub(crate) fn take_to_undo(&mut self, by: String) -> Undo {
        let held = self.undo.clone();
        match &mut self.undo {
            Undo::Removal(removal) => (removal.member, removal.lines) = Default::default(),
            Undo::Merge(twin) => (twin.member, twin.lines, twin.twins) = Default::default(),
            Undo::Tally(lines) => *lines = Vec::new(),
            _ => {}
        }
        self.undone_by = Some(by);
        held
    }

    /// A full list drops the change with the lowest value first, and of those the oldest.
    fn worth_keeping(&self) -> u8 {
        match &self.undo {
            _ if self.undone_by.is_some() => 0,
            Undo::Removal(removal) if !self.by_trusted && removal.lines.is_empty() => 1,
            Undo::Settings { .. } | Undo::Strike(_) | Undo::Name { .. } => 2,
            _ => 3,
        }
    }

    fn shown(&self) -> PastChange {
        let what = match &self.undo {
            Undo::Deletion => WhatChanged::Deleted,
            Undo::Removal(it) if it.erased => WhatChanged::Erased { name: it.name.clone() },
            Undo::Removal(it) => WhatChanged::Removed { name: it.name.clone() },
            Undo::Merge(twin) => WhatChanged::Merged { name: twin.name.clone(), into: twin.into_name.clone() },
            Undo::Name { name, to, .. } => WhatChanged::Renamed { name: name.clone(), to: to.clone() },
            Undo::Role { name, .. } => WhatChanged::Dismissed { name: name.clone() },
            Undo::Strike(game) => WhatChanged::Struck { game: *game },
            Undo::Line { line, to, .. } => WhatChanged::GaveLine { line: line.clone(), to: to.clone() },
            Undo::Tally(_) => WhatChanged::ReplacedTally,
            Undo::SeasonEnd(season) => WhatChanged::EndedSeason { name: season.name.clone() },
            Undo::SeasonRemoval(season) => WhatChanged::RemovedSeason { name: season.name.clone() },
            Undo::Settings { before, after } => WhatChanged::Configured { settings: before.differences(after) },
        };
        PastChange { id: self.id, at: self.at, by: self.by.clone(), what, undone_by: self.undone_by.clone() }
    }
}

impl Circle {
    /// What an organiser can undo, newest first.
    pub fn changes(&self, me: SignedIn, now: Millis) -> Result<ChangeList, Error> {
        self.allows(me, CirclePermission::Organise, now)?;
        let changes = self.changes.iter().rev().filter(|change| change.is_listed(now)).map(Change::shown);
        Ok(ChangeList { title: self.title.clone(), changes: changes.collect() })
    }

    /// Whether it is to be treated as gone, except that its organisers can undo that.
    pub fn is_deleted(&self) -> bool {
        self.changes.iter().any(|change| change.undo == Undo::Deletion && change.undone_by.is_none())
    }

    /// When [`purge`](Self::purge) will next have something to do.
    pub fn purge_at(&self) -> Option<Millis> {
        self.changes.iter().map(|change| change.at + KEPT_FOR).min()
    }

    /// Forgets what can no longer be undone. Says whether the circle goes on: if not, all of it is to be purged.
    #[must_use]
    pub fn purge(&mut self, now: Millis) -> bool {
        let was_deleted = self.is_deleted();
        self.changes.retain(|change| change.is_listed(now));
        self.is_deleted() == was_deleted
    }

    /// The lines of the tally that a member has lately taken: each one's name as a key, and the id of its change.
    pub(crate) fn lines_taken_by(&self, id: MemberId, now: Millis) -> HashMap<String, u64> {
        let open = self.changes.iter().filter(|change| change.undone_by.is_none() && change.is_listed(now));
        let taken = open.filter_map(|change| match &change.undo {
            Undo::Line { line, member, taken: true, .. } if *member == id => Some((name_key(line), change.id)),
            _ => None,
        });
        taken.collect()
    }

    /// To be called while whoever made the change is still a member.
    pub(crate) fn list_change(&mut self, by: MemberId, undo: Undo, now: Millis) {
        self.list(by, self.member(by).is_ok_and(Member::is_known), undo, now);
    }

    /// Any member may change the usual game. The changes of those who are not trusted are listed as one, so that any
    /// number of them takes one undo and pushes nothing off the list. So are one person's changes to the rule sheet in one
    /// sitting, since its editor saves each answer.
    pub(crate) fn list_settings(&mut self, by: MemberId, by_trusted: bool, before: Settings, now: Millis) {
        let (mut before, after) = (Box::new(before), Box::new(self.settings()));
        if before == after {
            return;
        }
        let latest = self.changes.iter().rposition(|change| matches!(change.undo, Undo::Settings { .. }));
        let is_open = |change: &Change| !change.by_trusted && change.undone_by.is_none() && change.is_listed(now);
        let is_same_sitting = |change: &Change| {
            let only_rules = |before: &Settings, after| before.differences(after) == ["rules"];
            let is_own =
                self.name_of(by) == Some(&change.by) && change.undone_by.is_none() && now < change.at + SITTING;
            is_own
                && only_rules(&before, &after)
                && matches!(&change.undo, Undo::Settings { before, after } if only_rules(before, after))
        };
        let continues =
            |change: &Change| if by_trusted { change.by_trusted && is_same_sitting(change) } else { is_open(change) };
        if let Some(place) = latest.filter(|&place| continues(&self.changes[place]))
            && let Undo::Settings { before: at_first, .. } = self.changes.remove(place).undo
        {
            before = at_first;
        }
        if before != after {
            self.list(by, by_trusted, Undo::Settings { before, after }, now);
        }
    }

    fn list(&mut self, by: MemberId, by_trusted: bool, undo: Undo, at: Millis) {
        let (id, by) = (self.new_id(), self.name_of(by).unwrap_or_default().to_owned());
        self.changes.push(Change { id, at, by, by_trusted, undone_by: None, undo });
        let places = 0..self.changes.len();
        let tallies: Vec<_> = places.clone().filter(|&place| self.changes[place].holds_a_tally()).collect();
        // The first stays, so that a run of wrong files can't lose the tally that they replaced.
        let surplus = tallies.get(1).copied().filter(|_| tallies.len() > MAX_TALLIES);
        let least = || places.min_by_key(|&place| self.changes[place].worth_keeping());
        if let Some(place) = surplus.or_else(|| least().filter(|_| self.changes.len() > MAX_CHANGES)) {
            self.changes.remove(place);
        }
    }
}
