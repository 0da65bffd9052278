//! Finds the best of several noisy runners with few trials: all meet the same deals, and those that fall clearly
//! behind drop out.

/// A runner's rating counts as much as this many deals.
const TRUST: f32 = 12.0;
/// A runner this far behind drops out.
const STANDARD_ERRORS: f32 = 1.8;
/// The deals between one cull and the next.
const DEALS_PER_HEAT: usize = 8;
/// Added to a gap's sum of squares, so that a few deals that happen to agree settle nothing.
const DOUBT: f32 = 8.0;
/// A gap this small is not worth the work of finding it.
const TRIFLE: f32 = 0.02;

struct Runner {
    number: usize,
    rating: f32,
    results: Vec<f32>,
}

/// The runners still in the race, the leader first.
pub(super) struct Race(Vec<Runner>);

impl Race {
    /// A race of runners with these ratings, the highest first. They are numbered from 0.
    pub(super) fn new(ratings: impl Iterator<Item = f32>) -> Self {
        Self(ratings.enumerate().map(|(number, rating)| Runner { number, rating, results: Vec::new() }).collect())
    }

    pub(super) fn leader(&self) -> Option<usize> {
        self.0.first().map(|runner| runner.number)
    }

    pub(super) const fn is_decided(&self) -> bool {
        self.0.len() < 2
    }

    /// Tries every runner on one more deal. At the end of a heat the stragglers drop out.
    pub(super) fn run(&mut self, mut trial: impl FnMut(usize) -> f32) {
        self.0.iter_mut().for_each(|runner| runner.results.push(trial(runner.number)));
        self.0.sort_by(|this, that| that.estimate().total_cmp(&this.estimate()));
        if self.0.first().is_some_and(|leader| leader.results.len().is_multiple_of(DEALS_PER_HEAT)) {
            let mut field = self.0.split_off(1);
            field.retain(|runner| runner.may_catch(&self.0[0]));
            self.0.append(&mut field);
        }
    }
}

impl Runner {
    fn weight(&self) -> f32 {
        self.results.len() as f32 + TRUST
    }

    fn estimate(&self) -> f32 {
        (self.results.iter().sum::<f32>() + TRUST * self.rating) / self.weight()
    }

    fn may_catch(&self, leader: &Self) -> bool {
        let deals = self.results.len() as f32;
        let gaps = || leader.results.iter().zip(&self.results).map(|(leader, own)| leader - own);
        let mean = gaps().sum::<f32>() / deals;
        let variance = (DOUBT + gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<f32>()) / deals;
        leader.estimate() - self.estimate() + TRIFLE < STANDARD_ERRORS * (variance / self.weight()).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Who is left, the leader first, after a heat in which the luck swings between 1 and -1.
    fn after_a_heat(ratings: [f32; 3], result: impl Fn(f32) -> [f32; 3]) -> Vec<usize> {
        let mut race = Race::new(ratings.into_iter());
        for luck in [1.0, -1.0].into_iter().cycle().take(DEALS_PER_HEAT) {
            race.run(|runner| result(luck)[runner]);
        }
        race.0.iter().map(|runner| runner.number).collect()
    }

    #[test]
    fn shared_luck_cancels_so_one_heat_finds_an_underrated_winner() {
        assert_eq!(after_a_heat([0.2, 0.1, 0.0], |luck| [0.0, 0.0, 2.0].map(|skill| skill + 100.0 * luck)), [2]);
    }

    #[test]
    fn a_runner_whose_gap_is_within_the_noise_stays_in() {
        assert_eq!(after_a_heat([0.0; 3], |luck| [1.0, 5.0 * luck, -9.0]), [0, 1]);
    }
}
