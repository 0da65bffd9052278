//! Changing partners: who sits where in the next round, given the earlier ones.
//!
//! A seating has a cost, and a search trades seats to lower it. People are numbered from 0, and the number after the
//! last stands for every bot.

use std::ops::Range;

use rand::{Rng, RngExt, seq::SliceRandom};

// Each of these outweighs any sum of those below it. Meeting an opponent again costs the least.
/// Two people with one device between them can't play at two tables.
const SHARED_DEVICE: i64 = 1 << 50;
const SAME_PARTNER: i64 = 1 << 34;
const WOODEN_TABLE: i64 = 1 << 22;
const TWO_BOTS: i64 = 1 << 12;

/// How many trades one search tries for each seat, and how many all searches try together at least.
const TRADES_PER_SEAT: usize = 200;
const LEAST_TRADES: usize = 40_000;

/// What is known of the people before a round.
pub(super) struct Field {
    /// How many rounds each has played. Those with most sit out first.
    pub(super) played: Vec<u32>,
    /// Who needs a wooden board, at a night that is otherwise online.
    pub(super) needs_wood: Vec<bool>,
    pub(super) share_device: Vec<[usize; 2]>,
    /// How often each two have been partners, and how often opponents.
    pub(super) met: Vec<Vec<[i64; 2]>>,
}

struct Search<'a> {
    field: &'a Field,
    /// Where each table's seats are in a line-up. Those who sit out follow the last.
    tables: Vec<Range<usize>>,
    table_at: Vec<usize>,
    /// What two people at one table cost as partners, and as opponents.
    costs: Vec<Vec<[i64; 2]>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Opponents are left out of the cost, so that nothing hinders the search for new partners.
    Partners,
    Everything,
    /// Partners stay together.
    Opponents,
}

impl Field {
    const fn bot(&self) -> usize {
        self.played.len()
    }

    /// The people at tables of these `sizes`, whose two teams sit alternately. Bots take any seats that are left over.
    pub(super) fn mix(&self, sizes: &[usize], rng: &mut impl Rng) -> Vec<Vec<usize>> {
        let search = Search::new(self, sizes);
        let line_up = self.by_rotation(sizes).map(|line_up| (line_up, &[Stage::Opponents][..]));
        let trades = TRADES_PER_SEAT * search.table_at.len();
        let mut best: Option<(i64, Vec<usize>)> = None;
        for _ in 0..(LEAST_TRADES / trades.max(1)).max(1) {
            let by_lot = || (self.by_lot(search.table_at.len(), rng), &[Stage::Partners, Stage::Everything][..]);
            let (mut line_up, stages) = line_up.clone().unwrap_or_else(by_lot);
            stages.iter().for_each(|&stage| search.improve(&mut line_up, stage, trades, rng));
            let cost = search.total(&line_up, Stage::Everything);
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, line_up));
            }
            if cost == 0 {
                break;
            }
        }
        let line_up = best.map(|(_, line_up)| line_up).unwrap_or_default();
        search.tables.iter().map(|seats| line_up[seats.clone()].to_vec()).collect()
    }

    fn by_lot(&self, seats: usize, rng: &mut impl Rng) -> Vec<usize> {
        let mut people: Vec<_> = (0..self.bot()).collect();
        people.shuffle(rng);
        people.sort_by_key(|&person| self.played[person]);
        people.resize(people.len().max(seats), self.bot());
        people[..seats].shuffle(rng);
        people
    }

    /// A search that sees one round can leave the later ones no way out. While the same people play at tables of four,
    /// a [rotation](rotations) gives everyone a new partner until they have had all.
    fn by_rotation(&self, sizes: &[usize]) -> Option<Vec<usize>> {
        let is_plain = self.share_device.is_empty() && !self.needs_wood.contains(&true);
        if !is_plain || sizes.iter().any(|&size| size != 4) || 2 * sizes.len() != self.bot() / 2 {
            return None;
        }
        let most_played = self.played.iter().max();
        rotations(self.bot()).find_map(|(pairs, left_out)| {
            let is_new = pairs.iter().all(|&[one, other]| self.met[one][other][0] == 0);
            let is_fair = left_out.is_none_or(|person| self.played.get(person) == most_played);
            let seats = pairs.chunks(2).flat_map(|two| [two[0][0], two[1][0], two[0][1], two[1][1]]);
            (is_new && is_fair).then(|| seats.chain(left_out).collect())
        })
    }
}

/// The rounds in which each of so many meets every other once: the pairs, and who is left out if the number is odd.
pub(super) fn rotations(count: usize) -> impl Iterator<Item = (Vec<[usize; 2]>, Option<usize>)> {
    // All stand in a ring that turns, but for the last of an even number.
    let ring = count.saturating_sub(1) | 1;
    (0..ring).filter(move |_| count > 0).map(move |turn| {
        let across = (1..=ring / 2).map(|step| [(turn + step) % ring, (turn + ring - step) % ring]);
        let last = (ring < count).then_some([turn, ring]);
        (across.chain(last).collect(), last.is_none().then_some(turn))
    })
}

impl<'a> Search<'a> {
    fn new(field: &'a Field, sizes: &[usize]) -> Self {
        let (mut tables, mut table_at, bot) = (Vec::new(), Vec::new(), field.bot());
        for (table, &size) in sizes.iter().enumerate() {
            tables.push(table_at.len()..table_at.len() + size);
            table_at.resize(table_at.len() + size, table);
        }
        let cost = |&[partners, opponents]: &[i64; 2]| [SAME_PARTNER * partners.pow(2), opponents.pow(2)];
        let mut costs: Vec<Vec<_>> = field.met.iter().map(|row| row.iter().map(cost).collect()).collect();
        costs[bot][bot] = [2 * TWO_BOTS, TWO_BOTS];
        let mut add = |[one, other]: [usize; 2], more: i64| {
            costs[one][other] = costs[one][other].map(|cost| cost + more);
            costs[other][one] = costs[one][other];
        };
        field.share_device.iter().for_each(|&both| add(both, -SHARED_DEVICE));
        // A bot can't sit at a wooden board.
        (0..bot).filter(|&person| field.needs_wood[person]).for_each(|person| add([person, bot], SHARED_DEVICE));
        Self { field, tables, table_at, costs }
    }

    fn cost(&self, line_up: &[usize], table: usize, stage: Stage) -> i64 {
        let (people, mut cost) = (&line_up[self.tables[table].clone()], 0);
        for (seat, &one) in people.iter().enumerate() {
            for (steps, &other) in people[seat + 1..].iter().enumerate() {
                cost += self.costs[one][other][(steps + 1) % 2];
            }
        }
        if people.iter().any(|&person| self.field.needs_wood.get(person) == Some(&true)) {
            cost += WOODEN_TABLE;
        }
        if stage == Stage::Partners { cost.div_euclid(SAME_PARTNER) } else { cost }
    }

    fn total(&self, line_up: &[usize], stage: Stage) -> i64 {
        (0..self.tables.len()).map(|table| self.cost(line_up, table, stage)).sum()
    }

    /// Tries so many trades, and keeps each that makes nothing worse.
    fn improve(&self, line_up: &mut [usize], stage: Stage, trades: usize, rng: &mut impl Rng) {
        let mut total = self.total(line_up, stage);
        for _ in 0..trades {
            if total == 0 && self.field.share_device.is_empty() {
                return;
            }
            let (one, other) = (rng.random_range(0..self.table_at.len()), rng.random_range(0..line_up.len()));
            let whole_teams = stage == Stage::Opponents || stage == Stage::Everything && rng.random();
            let Some(trade) = self.trade(line_up, one, other, whole_teams) else { continue };
            let (here, there) = (self.table_at[one], self.table_at.get(other).filter(|&&it| it != self.table_at[one]));
            let cost = |line_up: &[usize]| {
                self.cost(line_up, here, stage) + there.map_or(0, |&table| self.cost(line_up, table, stage))
            };
            let before = cost(line_up);
            trade.clone().for_each(|(one, other)| line_up.swap(one, other));
            match cost(line_up) - before {
                1.. => trade.for_each(|(one, other)| line_up.swap(one, other)),
                gain => total += gain,
            }
        }
    }

    /// The places to swap, if the two people or their teams may trade.
    fn trade(
        &self,
        line_up: &[usize],
        one: usize,
        other: usize,
        whole_teams: bool,
    ) -> Option<impl Iterator<Item = (usize, usize)> + Clone + use<>> {
        let team = |seat: usize| {
            let table = &self.tables[*self.table_at.get(seat)?];
            Some((table.start + seat % 2, table.len() / 2))
        };
        // Otherwise those who need wood would always sit out first, to save a wooden table.
        let claim = |place: usize| (self.field.played.get(line_up[place]), self.field.needs_wood.get(line_up[place]));
        let (one, other, count) = match (team(one)?, team(other)) {
            ((one, size), Some((other, same))) if whole_teams && size == same => (one, other, size),
            _ if whole_teams => return None,
            (_, None) if claim(one) != claim(other) => return None,
            _ => (one, other, 1),
        };
        Some((0..count).map(move |step| (one + 2 * step, other + 2 * step)))
    }
}
