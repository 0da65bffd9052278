//! Who should be partners, going by the latest games.

use std::collections::BTreeMap;

use pegs_protocol::{MemberId, circle::Pairing};
use pegs_table::TeamWish;

use crate::{Circle, GameResult, Who};

/// How many of the latest games decide the teams.
pub const GAMES_FOR_TEAMS: usize = 100;

impl Circle {
    /// What a table is told about its `members`, given the `latest` games, newest first. Without `how`, as usual.
    pub fn team_wish(&self, how: Option<Pairing>, members: &[MemberId], latest: &[GameResult]) -> TeamWish {
        let mut pairs = BTreeMap::<[MemberId; 2], Past>::new();
        for (age, game) in (0..).zip(latest) {
            let team_of = |id: MemberId| {
                let is_it = |who: &Who| matches!(*who, Who::Member(named) if self.resolve(named) == self.resolve(id));
                game.teams.iter().position(|team| team.iter().any(|player| is_it(&player.0)))
            };
            for pair in pairs_of(members) {
                if let [Some(one), Some(other)] = pair.map(team_of) {
                    let past = pairs.entry(pair).or_insert(Past {
                        age,
                        were_partners: one == other,
                        apart: 0,
                        ever_partners: false,
                    });
                    past.ever_partners |= one == other;
                    past.apart += i64::from(!past.ever_partners);
                }
            }
        }
        let worth = |worth: fn(Option<&Past>) -> i64| pairs_of(members).map(|it| (it, worth(pairs.get(&it)))).collect();
        match how.unwrap_or(self.teams) {
            Pairing::Random => TeamWish::Random,
            Pairing::Last => TeamWish::Prefer(worth(|past| past.map_or(0, Past::as_last_time))),
            Pairing::Rotate => TeamWish::Prefer(worth(|past| past.map_or(NEVER, Past::in_turn))),
        }
    }
}

/// What a pair is worth, in turn, that has never been partners.
const NEVER: i64 = 1 << 40;

struct Past {
    /// How many games ago the two last played at one table.
    age: i64,
    /// Whether they were partners then.
    were_partners: bool,
    /// How many games they have played as opponents since they were last partners.
    apart: i64,
    ever_partners: bool,
}

impl Past {
    /// The latest game outweighs all earlier ones.
    fn as_last_time(&self) -> i64 {
        let weight = 1 << (48 - 6 * self.age.min(8));
        if self.were_partners { weight } else { -weight }
    }

    /// The longest wait counts for more than several short ones.
    fn in_turn(&self) -> i64 {
        if self.ever_partners { self.apart.pow(3) } else { NEVER }
    }
}

fn pairs_of(members: &[MemberId]) -> impl Iterator<Item = [MemberId; 2]> {
    members.iter().flat_map(|&one| members.iter().filter(move |&&other| one < other).map(move |&other| [one, other]))
}
