//! Partnerships and head to head.

use std::{cmp::Reverse, collections::BTreeMap};

use pegs_protocol::{
    MemberId,
    circle::{GameCount, HeadToHead, Pair, PairList},
};
use pegs_table::Millis;
use serde::{Deserialize, Serialize};

use super::{ByYear, CountedGame, Counter, Standings};
use crate::Circle;

const PAIRS_LISTED: usize = 100;

/// Every two members' games together and against each other, under the lower id and then the higher.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairs(BTreeMap<MemberId, BTreeMap<MemberId, ByYear<Meetings>>>);

/// Games as partners and their wins; then games as opponents, and each one's wins.
type Meetings = [u32; 5];

impl Counter for Pairs {
    const NAME: &'static str = "pairs";

    fn count(&mut self, game: &CountedGame) {
        for one in &game.members {
            for other in game.members.iter().filter(|other| one.id < other.id) {
                let [won, lost] = [one, other].map(|member| u32::from(member.team == game.winner));
                let more = if one.team == other.team { [1, won, 0, 0, 0] } else { [0, 0, 1, won, lost] };
                let meetings = self.0.entry(one.id).or_default().entry(other.id).or_default();
                meetings.update(game.year, |sums| sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more));
            }
        }
    }
}

impl Circle {
    /// All of one member's pairs, or else the 100 with most games; of the year that a time is in, or else of all time.
    pub fn pairs(&self, pairs: &Standings<Pairs>, of: Option<MemberId>, in_year_of: Option<Millis>) -> PairList {
        let year = in_year_of.map(|at| self.year_of(at));
        let all =
            pairs.sums.0.iter().flat_map(|(&one, others)| others.iter().map(move |(&other, it)| (one, other, it)));
        let pair = |(one, other, meetings): (MemberId, MemberId, &ByYear<Meetings>)| {
            let [together, won_together, played, won, lost] = meetings.get(year).map(u64::from);
            let (members, won, lost) = match of {
                Some(id) if id == other => ([other, one], lost, won),
                Some(id) if id != one => return None,
                _ => ([one, other], won, lost),
            };
            let is_shown = together + played > 0 && members.iter().all(|&id| self.name_of(id).is_some());
            let together = GameCount { played: together, won: won_together };
            is_shown.then_some(Pair { members, together, against: HeadToHead { played, won, lost } })
        };
        let mut pairs: Vec<Pair> = all.filter_map(pair).collect();
        pairs.sort_by_key(|pair| Reverse((pair.together.played + pair.against.played, pair.together.won)));
        pairs.truncate(if of.is_some() { usize::MAX } else { PAIRS_LISTED });
        PairList { pairs }
    }
}
