//! A rating for each person from team results, by the Weng-Lin method.

use std::{cmp::Reverse, collections::BTreeMap};

use pegs_protocol::{
    MemberId,
    circle::{Ladder, Rating},
};
use serde::{Deserialize, Serialize};
use skillratings::{
    MultiTeamOutcome,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team},
};

use super::{CountedGame, Counter, Standings};
use crate::Circle;

/// With fewer games than this, a rating says little.
const SETTLED_AFTER: u64 = 10;
/// A newcomer is shown with this rating, and each of the library's units with so many points.
const FIRST_RATING: f64 = 1000.0;
const POINTS_PER_UNIT: f64 = 20.0;
/// How much of a result is put down to luck. The cards decide many games, so it is three times the library's default.
const LUCK: f64 = 12.5;

/// Each person's rating, its uncertainty, and their rated games.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratings(BTreeMap<MemberId, (f64, f64, u64)>);

impl Ratings {
    fn of(&self, id: MemberId) -> WengLinRating {
        self.0
            .get(&id)
            .map_or_else(WengLinRating::new, |&(rating, uncertainty, _)| WengLinRating { rating, uncertainty })
    }
}

impl Counter for Ratings {
    const NAME: &'static str = "ladder";

    /// Guests and bots play as newcomers. A game against them alone is not rated, or beating easy bots would pay.
    fn count(&mut self, game: &CountedGame) {
        let members_of = |team: usize| game.members.iter().filter(move |it| it.team == team).map(|it| it.id);
        let teams = &game.result.teams;
        if (0..teams.len()).filter(|&team| members_of(team).next().is_some()).count() < 2 {
            return;
        }
        let seats = teams.iter().map(Vec::len).max().unwrap_or(0);
        let ratings = |team: usize| {
            let mut ratings: Vec<_> = members_of(team).map(|id| self.of(id)).collect();
            ratings.resize(teams[team].len().max(1), WengLinRating::new());
            // A team's ratings are added up, so someone who played two colours must be there twice.
            ratings.iter().copied().cycle().take(seats).collect()
        };
        let before: Vec<Vec<_>> = (0..teams.len()).map(ratings).collect();
        let rank = |team| MultiTeamOutcome::new(if team == game.winner { 1 } else { 2 });
        let ranked: Vec<_> = before.iter().enumerate().map(|(team, it)| (it.as_slice(), rank(team))).collect();
        let after = weng_lin_multi_team(&ranked, &WengLinConfig { beta: LUCK, ..WengLinConfig::new() });
        for (team, ratings) in after.into_iter().enumerate() {
            for (id, WengLinRating { rating, uncertainty }) in members_of(team).zip(ratings) {
                let entry = self.0.entry(id).or_default();
                *entry = (rating, uncertainty, entry.2 + 1);
            }
        }
    }
}

impl Circle {
    /// The members who have a rated game, best first. Those with few games come after the others.
    pub fn ladder(&self, ratings: &Standings<Ratings>) -> Ladder {
        let rated = |(id, name): (MemberId, &str)| {
            let &(rating, _, played) = ratings.sums.0.get(&id)?;
            let rating = (FIRST_RATING + POINTS_PER_UNIT * (rating - WengLinRating::new().rating)).round() as i64;
            Some(Rating { id, name: name.to_owned(), rating, played, provisional: played < SETTLED_AFTER })
        };
        let mut ratings: Vec<_> = self.members().filter_map(rated).collect();
        ratings.sort_by_key(|it| (it.provisional, Reverse(it.rating)));
        Ladder { ratings }
    }
}
