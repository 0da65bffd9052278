//! Successive elimination: finds the best of several choices from few noisy playouts. All are played out on the same
//! deals, and those that are clearly behind are dropped.

use super::Gap;

/// The critic's score for a contender counts as much as this many deals.
const PRIOR_WEIGHT: f32 = 12.0;
/// A contender that is this many standard errors behind the leader is dropped.
const STANDARD_ERRORS: f32 = 1.8;
/// Contenders are dropped only after each batch of this many deals.
const DEALS_PER_BATCH: usize = 8;
/// Added to a gap's sum of squares, so that a few deals that happen to agree don't make its variance look small.
const PRIOR_SUM_OF_SQUARES: f32 = 8.0;
/// A gap this small is not worth the work of finding it.
const NEGLIGIBLE_GAP: f32 = 0.02;

/// A choice, with the critic's score and the result of each deal that it was played out on.
pub(super) struct Contender {
    index: usize,
    pub(super) score: f32,
    pub(super) results: Vec<f32>,
}

/// The contenders of one search.
pub(super) struct Elimination {
    /// The leader first.
    left: Vec<Contender>,
    dropped: Vec<Contender>,
}

impl Elimination {
    /// Starts with a contender for each score, and drops all but the first `kept`. The scores come highest first, and
    /// are indexed from 0.
    pub(super) fn new(scores: impl Iterator<Item = f32>, kept: usize) -> Self {
        let mut left: Vec<_> = scores.enumerate().map(|(index, score)| Contender::new(index, score)).collect();
        Self { dropped: left.split_off(kept.min(left.len())), left }
    }

    pub(super) const fn is_decided(&self) -> bool {
        self.left.len() < 2
    }

    /// Plays every contender out on one more deal. At the end of a batch, drops those that are clearly behind.
    pub(super) fn add_deal(&mut self, mut play_out: impl FnMut(usize) -> f32) {
        self.left.iter_mut().for_each(|contender| contender.results.push(play_out(contender.index)));
        self.left.sort_by(|this, that| that.estimate().total_cmp(&this.estimate()));
        if self.left.first().is_some_and(|leader| leader.results.len().is_multiple_of(DEALS_PER_BATCH)) {
            for contender in self.left.split_off(1) {
                let list = if contender.may_beat(&self.left[0]) { &mut self.left } else { &mut self.dropped };
                list.push(contender);
            }
        }
    }

    /// Every contender's index, and how far it is behind the leader. The leader is first, then the nearest.
    pub(super) fn ranking(&self) -> Vec<(usize, Gap)> {
        let Some((leader, others)) = self.left.split_first() else { return Vec::new() };
        let mut ranking = vec![(leader.index, Gap::default())];
        ranking.extend(others.iter().chain(&self.dropped).map(|other| (other.index, other.behind(leader))));
        ranking[1..].sort_by(|this, that| this.1.turns.total_cmp(&that.1.turns));
        ranking
    }
}

impl Contender {
    pub(super) const fn new(index: usize, score: f32) -> Self {
        Self { index, score, results: Vec::new() }
    }

    fn weight(&self) -> f32 {
        self.results.len() as f32 + PRIOR_WEIGHT
    }

    fn estimate(&self) -> f32 {
        (self.results.iter().sum::<f32>() + PRIOR_WEIGHT * self.score) / self.weight()
    }

    /// The gap to one that has been played out on at least the same deals.
    pub(super) fn behind(&self, leader: &Self) -> Gap {
        let deals = self.results.len().max(1) as f32;
        let gaps = || leader.results.iter().zip(&self.results).map(|(leader, own)| leader - own);
        let sum = gaps().sum::<f32>();
        let mean = sum / deals;
        let variance = (PRIOR_SUM_OF_SQUARES + gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<f32>()) / deals;
        Gap {
            turns: (sum + PRIOR_WEIGHT * (leader.score - self.score)) / self.weight(),
            error: (variance / self.weight()).sqrt(),
        }
    }

    fn may_beat(&self, leader: &Self) -> bool {
        leader.estimate() - self.estimate() + NEGLIGIBLE_GAP < STANDARD_ERRORS * self.behind(leader).error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Who is left, the leader first, after a batch in which the noise swings between 1 and -1.
    fn after_a_batch(scores: [f32; 3], result: impl Fn(f32) -> [f32; 3]) -> Vec<usize> {
        let mut elimination = Elimination::new(scores.into_iter(), 3);
        for noise in [1.0, -1.0].into_iter().cycle().take(DEALS_PER_BATCH) {
            elimination.add_deal(|index| result(noise)[index]);
        }
        elimination.left.iter().map(|contender| contender.index).collect()
    }

    #[test]
    fn shared_noise_cancels_so_one_batch_finds_an_underrated_winner() {
        assert_eq!(after_a_batch([0.2, 0.1, 0.0], |noise| [0.0, 0.0, 2.0].map(|mean| mean + 100.0 * noise)), [2]);
    }

    #[test]
    fn a_contender_whose_gap_is_within_the_noise_stays_in() {
        assert_eq!(after_a_batch([0.0; 3], |noise| [1.0, 5.0 * noise, -9.0]), [0, 1]);
    }
}
