//! Adding results up. Each sum is bounded by the number of members, however long the history.

mod chart;
mod ladder;
mod pairs;
mod seasons;
mod totals;

use pegs_protocol::{MemberId, circle::GameCount};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) use self::seasons::leaders;
pub use self::{chart::RunningTotals, ladder::Ratings, pairs::Pairs, seasons::Seasons, totals::Totals};
use crate::{Circle, GameResult, Participant, Who, seasons::Season};

/// One way of adding games up.
pub trait Counter: Default + Serialize + DeserializeOwned {
    /// What it is stored under. A release that counts differently must change it.
    const NAME: &'static str;

    #[doc(hidden)]
    fn count(&mut self, game: &CountedGame);
}

/// A [`Counter`] and how far it has got. It can always be made again from the results, so its stored form is a cache.
///
/// ```
/// use pegs_circle::{Circle, GameResult, Standings, Totals};
/// use pegs_protocol::circle::CircleCode;
///
/// let mut circle = Circle::new(CircleCode::from_random(1), "Sundays")?;
/// let mut standings = Standings::<Totals>::resume(&circle, None);
/// standings.add(&circle, &GameResult::new(vec![], None, 0));
/// let stored = standings.encode();
/// assert_eq!(Standings::<Totals>::resume(&circle, Some(&stored)).games(), 1);
///
/// // The year now begins at another moment, so the count starts again.
/// circle.set_utc_offset(-300)?;
/// assert_eq!(Standings::<Totals>::resume(&circle, Some(&stored)).games(), 0);
/// # Ok::<(), pegs_protocol::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Standings<T> {
    recounts: u64,
    games: u64,
    pub(crate) sums: T,
}

/// A game that has a winner and is not struck.
pub struct CountedGame<'a> {
    number: u64,
    year: i16,
    seasons: &'a [Season],
    result: &'a GameResult,
    winner: usize,
    /// Each member once.
    members: Vec<CountedMember>,
}

#[derive(Clone, Copy)]
struct CountedMember {
    id: MemberId,
    team: usize,
    hits: u32,
}

impl<T: Counter> Standings<T> {
    /// Goes on from what was stored, unless the circle has since changed how its games count.
    pub fn resume(circle: &Circle, stored: Option<&str>) -> Self {
        let stored = stored.and_then(|stored| serde_json::from_str::<Self>(stored).ok());
        let fresh = || Self { recounts: circle.recounts, games: 0, sums: T::default() };
        stored.filter(|stored| stored.recounts == circle.recounts).unwrap_or_else(fresh)
    }

    /// How many results have been added, which is the number of the latest.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// Adds the history's next result.
    pub fn add(&mut self, circle: &Circle, result: &GameResult) {
        self.games += 1;
        if let Some(winner) = result.winner.filter(|_| !circle.struck.contains(&self.games)) {
            let (year, members) = (circle.year_of(result.at), counted_members(circle, result));
            self.sums.count(&CountedGame {
                number: self.games,
                year,
                seasons: &circle.seasons,
                result,
                winner,
                members,
            });
        }
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("the standings' keys are all strings or numbers")
    }
}

/// Twins who were merged count once, and not at all in a game in which they were opponents.
fn counted_members(circle: &Circle, result: &GameResult) -> Vec<CountedMember> {
    let (mut members, mut on_both_sides) = (Vec::<CountedMember>::new(), Vec::new());
    for (team, players) in result.teams.iter().enumerate() {
        for &Participant(ref who, hits) in players {
            let &Who::Member(id) = who else { continue };
            let id = circle.resolve(id);
            match members.iter_mut().find(|known| known.id == id) {
                Some(known) if known.team == team => known.hits += hits,
                Some(_) => on_both_sides.push(id),
                None => members.push(CountedMember { id, team, hits }),
            }
        }
    }
    members.retain(|member| !on_both_sides.contains(&member.id));
    members
}

/// A count for all time, and one for the latest year in which it rose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct ByYear<T>(T, i16, T);

impl<T: Copy + Default> ByYear<T> {
    fn update(&mut self, year: i16, change: impl Fn(&mut T)) {
        let Self(all, latest, in_latest) = self;
        change(all);
        if year > *latest {
            (*latest, *in_latest) = (year, T::default());
        }
        if year == *latest {
            change(in_latest);
        }
    }

    /// Without a year, for all time.
    fn get(&self, year: Option<i16>) -> T {
        match year {
            None => self.0,
            Some(year) if year == self.1 => self.2,
            Some(_) => T::default(),
        }
    }
}

pub(crate) fn count_game(count: &mut GameCount, won: bool) {
    *count = GameCount { played: count.played + 1, won: count.won + u64::from(won) };
}
