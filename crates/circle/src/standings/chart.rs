//! Running totals for a chart.

use std::collections::BTreeMap;

use pegs_protocol::{
    MemberId,
    circle::{Chart, ChartLine, ChartPoint},
};
use serde::{Deserialize, Serialize};

use super::{CountedGame, Counter, Standings};
use crate::Circle;

const MAX_POINTS: usize = 64;

/// Everyone's totals after evenly spaced games. Whenever there are too many, every other one is dropped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RunningTotals {
    /// A point is kept for every 2 to the power of this many games.
    halvings: u32,
    counted: u64,
    /// The last is the latest game, whether or not it is one to keep.
    points: Vec<ChartPoint>,
    /// Games and wins at each point.
    lines: BTreeMap<MemberId, Vec<(u64, u64)>>,
}

impl Counter for RunningTotals {
    const NAME: &'static str = "chart";

    fn count(&mut self, game: &CountedGame) {
        let point = ChartPoint { game: game.number, at: game.result.at };
        if self.counted.is_multiple_of(1 << self.halvings) {
            if self.points.len() == MAX_POINTS {
                self.halvings += 1;
                keep_every_second(&mut self.points);
                self.lines.values_mut().for_each(keep_every_second);
            }
            self.points.push(point);
            self.lines.values_mut().for_each(|line| line.extend(line.last().copied()));
        } else if let Some(last) = self.points.last_mut() {
            *last = point;
        }
        self.counted += 1;
        for member in &game.members {
            let line = self.lines.entry(member.id).or_insert_with(|| vec![(0, 0); self.points.len()]);
            if let Some((played, won)) = line.last_mut() {
                (*played, *won) = (*played + 1, *won + u64::from(member.team == game.winner));
            }
        }
    }
}

fn keep_every_second<T: Copy>(items: &mut Vec<T>) {
    *items = items.iter().copied().skip(1).step_by(2).collect();
}

impl Circle {
    /// A line for everyone who has played and has a name.
    pub fn chart(&self, totals: &Standings<RunningTotals>) -> Chart {
        let named = totals.sums.lines.iter().filter(|&(&id, _)| self.name_of(id).is_some());
        let lines = named.map(|(&member, line)| {
            let (played, won) = line.iter().copied().unzip();
            ChartLine { member, played, won }
        });
        Chart { points: totals.sums.points.clone(), lines: lines.collect() }
    }
}
