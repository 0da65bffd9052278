//! Putting back a tally that was replaced, without undoing what has happened since.

use std::collections::HashMap;

use pegs_protocol::{Error, MemberId, name_key};
use pegs_table::Millis;

use crate::{
    Circle,
    changes::{Change, Undo},
    circle::Line,
};

impl Circle {
    /// Puts back the lines that the change `since` replaced.
    pub(crate) fn restore_tally(
        &mut self,
        by: MemberId,
        lines: Vec<Line>,
        since: u64,
        now: Millis,
    ) -> Result<(), Error> {
        let is_shown = |line: &Line| line.member.is_none_or(|id| self.name_of(id).is_some());
        let (shown, erased): (Vec<_>, Vec<_>) = self.brought_up_to_date(lines, since).into_iter().partition(is_shown);
        // Whoever has been erased meanwhile is to come back with these lines, and not with the later tally's.
        let later = self.changes.iter_mut().filter(|change| change.id > since).filter_map(Change::removal_mut);
        for removal in later.filter(|removal| removal.erased) {
            removal.lines = erased.iter().filter(|line| line.member == Some(removal.id)).cloned().collect();
        }
        self.set_tally(by, shown, now);
        // Members and changes are numbered in one series, so these have joined since, and never saw this tally.
        let joined: Vec<_> = self.members.range(MemberId(since)..).map(|(&id, _)| id).collect();
        joined.into_iter().try_for_each(|id| self.offer_own_line(by, id, now))
    }

    /// The tally that the change `since` replaced, with the claims and merges that have followed.
    fn brought_up_to_date(&self, mut lines: Vec<Line>, since: u64) -> Vec<Line> {
        let claims = self.changes.iter().filter_map(|change| match &change.undo {
            Undo::Line { line, member, .. } => Some((name_key(line), (change, self.resolve(*member)))),
            _ => None,
        });
        let latest_claims: HashMap<_, _> = claims.collect();
        let owners_now: HashMap<_, _> = self.tally.iter().map(|line| (name_key(&line.name), line.member)).collect();
        for line in &mut lines {
            let key = name_key(&line.name);
            line.member = line.member.map(|id| self.resolve(id));
            let Some(&(claim, member)) = latest_claims.get(&key) else { continue };
            match (claim.id > since, claim.undone_by.is_some()) {
                (true, false) => _ = line.member.get_or_insert(member),
                (false, true) if owners_now.get(&key) != Some(&Some(member)) => {
                    line.member.take_if(|owner| *owner == member);
                }
                _ => {}
            }
        }
        lines
    }
}
