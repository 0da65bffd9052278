//! Each person's games in each season, and how people are placed.

use std::{cmp::Reverse, collections::BTreeMap};

use pegs_protocol::{
    MemberId,
    circle::{GameCount, Placing, SeasonList, SeasonStandings},
};
use serde::{Deserialize, Serialize};

use super::{CountedGame, Counter, Standings, count_game};
use crate::{Circle, seasons::Season};

/// Each person's games, by season.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Seasons(BTreeMap<u64, BTreeMap<MemberId, GameCount>>);

impl Counter for Seasons {
    const NAME: &'static str = "seasons";

    fn count(&mut self, game: &CountedGame) {
        for season in game.seasons.iter().filter(|season| season.includes(game.result.at)) {
            let people = self.0.entry(season.id).or_default();
            game.members.iter().for_each(|it| count_game(people.entry(it.id).or_default(), it.team == game.winner));
        }
    }
}

impl Circle {
    /// Every season with its standings, newest first.
    pub fn seasons(&self, seasons: &Standings<Seasons>) -> SeasonList {
        let with_standings = |season: &Season| {
            let standings = self.placings(seasons.sums.0.get(&season.id).cloned().unwrap_or_default());
            let champions = if season.to.is_some() { leaders(&standings) } else { Vec::new() };
            SeasonStandings { season: season.shown(), standings, champions }
        };
        SeasonList { seasons: self.seasons.iter().rev().map(with_standings).collect() }
    }

    /// By wins, and then by fewer games. Someone who was erased is not shown, and nobody moves up into their place.
    pub(crate) fn placings(&self, counts: BTreeMap<MemberId, GameCount>) -> Vec<Placing> {
        let order = |count: &GameCount| (Reverse(count.won), count.played == 0, count.played);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| order(count));
        let placing = |&(id, count): &(MemberId, GameCount)| {
            let place = counts.partition_point(|(_, other)| order(other) < order(&count)) + 1;
            Some(Placing { id, name: self.name_of(id)?.to_owned(), place, played: count.played, won: count.won })
        };
        counts.iter().filter_map(placing).collect()
    }
}

/// Those who share first place, if they have won anything.
pub(crate) fn leaders(placings: &[Placing]) -> Vec<MemberId> {
    placings.iter().filter(|it| it.place == 1 && it.won > 0).map(|it| it.id).collect()
}
