//! Each person's games and streaks, and the circle's records.

use std::{cmp::Reverse, collections::BTreeMap};

use pegs_protocol::{
    MemberId,
    circle::{Feat, FeatKind, GameCount, Standing, TallyLine},
};
use pegs_table::Millis;
use serde::{Deserialize, Serialize};

use super::{ByYear, CountedGame, Counter, Standings, count_game};
use crate::{Circle, circle::Member};

/// Each person's games and streaks, and the records.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    people: BTreeMap<MemberId, Person>,
    records: Vec<Feat>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Person {
    games: ByYear<GameCount>,
    /// Wins in a row, or below zero losses.
    streak: i64,
    best_streak: u64,
}

impl Counter for Totals {
    const NAME: &'static str = "totals";

    fn count(&mut self, game: &CountedGame) {
        let mut streaks = Vec::new();
        for member in &game.members {
            let (person, won) = (self.people.entry(member.id).or_default(), member.team == game.winner);
            person.games.update(game.year, |count| count_game(count, won));
            person.streak = if won { person.streak.max(0) + 1 } else { person.streak.min(0) - 1 };
            let wins = person.streak.max(0).unsigned_abs();
            person.best_streak = person.best_streak.max(wins);
            streaks.extend((wins > 1).then_some((member.id, wins)));
        }
        let winners = || game.members.iter().filter(|member| member.team == game.winner).map(|member| member.id);
        self.enter(FeatKind::MostHits, game, game.members.iter().map(|it| (it.id, it.hits.into())).collect());
        self.enter(FeatKind::BiggestComeback, game, winners().map(|id| (id, game.result.comeback.into())).collect());
        self.enter(FeatKind::LongestStreak, game, streaks);
        self.enter(FeatKind::QuickestWin, game, winners().map(|id| (id, game.result.rounds.into())).collect());
    }
}

impl Totals {
    /// A record stays with whoever set it until it is beaten.
    fn enter(&mut self, kind: FeatKind, game: &CountedGame, values: Vec<(MemberId, u64)>) {
        let Some(value) = values.iter().map(|&(_, value)| value).max().filter(|&value| value > 0) else { return };
        let members = values.iter().filter(|it| it.1 == value).map(|&(id, _)| id).collect();
        let feat = Feat { kind, value, members, game: game.number, at: game.result.at };
        let beats = |old: u64| if kind == FeatKind::QuickestWin { value < old } else { value > old };
        match self.records.iter_mut().find(|record| record.kind == kind) {
            Some(record) if beats(record.value) => *record = feat,
            Some(_) => {}
            None => self.records.push(feat),
        }
    }
}

impl Circle {
    /// The members, by wins and then by fewer games.
    pub fn standings(&self, totals: &Standings<Totals>, now: Millis) -> Vec<Standing> {
        self.ranked(self.members(), totals, now)
    }

    /// Those who have gone, and may have games to their name.
    pub(crate) fn former_standings(&self, totals: &Standings<Totals>, now: Millis) -> Vec<Standing> {
        self.ranked(self.former.iter().map(|(&id, name)| (id, name.as_str())), totals, now)
    }

    /// For each of these lines whose owner has played here: whether it gives their present totals, and whether it could
    /// have given them after some earlier game.
    pub(crate) fn compare_with_standings(&self, lines: &[&TallyLine], totals: &Standings<Totals>) -> Vec<(bool, bool)> {
        let standings = [self.standings(totals, 0), self.former_standings(totals, 0)].concat();
        let by_id: BTreeMap<_, _> = standings.iter().map(|it| (it.id, it)).collect();
        let compare = |line: &&TallyLine| {
            let (now, here) = (by_id.get(&line.member?)?, totals.sums.people.get(&line.member?)?.games.get(None));
            let was_once = (now.played - here.played + 1..=now.played).contains(&line.played)
                && (now.won - here.won..=now.won).contains(&line.won);
            Some(((now.played, now.won) == (line.played, line.won), was_once))
        };
        lines.iter().filter_map(compare).collect()
    }

    /// Without the names that were erased, and the records that only those held.
    pub(crate) fn records(&self, totals: &Standings<Totals>) -> Vec<Feat> {
        let mut records = totals.sums.records.clone();
        records.iter_mut().for_each(|record| record.members.retain(|&id| self.name_of(id).is_some()));
        records.retain(|record| !record.members.is_empty());
        records.sort_by_key(|record| record.kind as u8);
        records
    }

    fn ranked<'a>(
        &self,
        people: impl Iterator<Item = (MemberId, &'a str)>,
        totals: &Standings<Totals>,
        now: Millis,
    ) -> Vec<Standing> {
        let year = self.year_of(now);
        let standing = |(id, name): (MemberId, &str)| {
            let Person { games, streak, best_streak } = totals.sums.people.get(&id).copied().unwrap_or_default();
            let lines = self.tally.iter().filter(|line| line.member == Some(id));
            let GameCount { played, won } = games.get(None);
            let (played, won) = lines.fold((played, won), |sum, line| (sum.0 + line.played, sum.1 + line.won));
            let (name, organiser) = (name.to_owned(), self.as_organiser(id).is_ok());
            let known = self.member(id).is_ok_and(Member::is_known);
            Standing {
                id,
                name,
                organiser,
                known,
                played,
                won,
                year: games.get(Some(year)),
                streak,
                best_streak,
                no_device: self.has_no_device(id),
            }
        };
        let mut standings: Vec<_> = people.map(standing).collect();
        standings.sort_by_key(|it| (Reverse(it.won), it.played == 0, it.played));
        standings
    }
}
