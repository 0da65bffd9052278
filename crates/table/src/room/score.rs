//! Games won, kept for each line-up of teams.

use std::collections::BTreeMap;

use pegs_engine::Team;
use pegs_protocol::MemberId;

use super::{Holder, Seating};

/// Eight people can pair up in 105 ways.
const LINE_UPS_KEPT: usize = 128;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Score {
    /// By team, for the teams as they now sit.
    pub(crate) current: Vec<u32>,
    /// The other line-ups that have won anything, with the wins of each of their teams.
    pub(crate) earlier: BTreeMap<LineUp, Vec<u32>>,
}

/// Who plays with whom. Both levels are sorted, so that it doesn't matter who sits where.
pub(crate) type LineUp = Vec<Vec<Teammate>>;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Teammate {
    Person(MemberId),
    Bot(String),
    Nobody,
}

impl Default for Score {
    fn default() -> Self {
        Self { current: vec![0; 2], earlier: BTreeMap::new() }
    }
}

impl Score {
    /// Shows the score of the line-up that sits `after` a change. One that is new begins at nothing, unless people
    /// have only come and gone: they carry on their team's score.
    pub(super) fn follow(&mut self, before: &Seating, after: &Seating) {
        if before == after {
            return;
        }
        let ((old, old_order), (new, new_order)) = (line_up(before), line_up(after));
        let has_stayed = |person| before.team_of(person).is_none_or(|team| after.team_of(person) == Some(team));
        let same_teams = (before.size, before.rules.teams()) == (after.size, after.rules.teams());
        if same_teams && after.people().all(has_stayed) && !self.earlier.contains_key(&new) {
            return;
        }
        if self.current.iter().any(|&wins| wins > 0) {
            self.earlier.insert(old, old_order.iter().map(|team| self.current[team.index()]).collect());
        }
        self.current = vec![0; new_order.len()];
        for (team, wins) in new_order.iter().zip(self.earlier.remove(&new).unwrap_or_default()) {
            self.current[team.index()] = wins;
        }
        if self.earlier.len() > LINE_UPS_KEPT {
            // Ids rise, so this is a line-up of the earliest members.
            self.earlier.pop_first();
        }
    }
}

/// The line-up, and the team that each of its parts is.
fn line_up(seating: &Seating) -> (LineUp, Vec<Team>) {
    let teams = seating.rules.teams();
    let player = |seat| match seating.occupant(seat).map(|occupant| &occupant.holder) {
        Some(Holder::Person(id)) => Teammate::Person(*id),
        Some(Holder::Bot { name, .. }) => Teammate::Bot(name.clone()),
        None => Teammate::Nobody,
    };
    let players = |team| {
        let mut players: Vec<_> = seating.size.seats().filter(|&seat| teams.of(seat) == team).map(player).collect();
        players.sort();
        (players, team)
    };
    let mut parts: Vec<_> = teams.all().map(players).collect();
    parts.sort();
    parts.into_iter().unzip()
}
