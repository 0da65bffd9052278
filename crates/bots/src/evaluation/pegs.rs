//! A colour's pegs as the evaluation sees them, and their rough value.

use pegs_engine::{Board, PEGS_PER_SEAT, Seat, Step, TableSize};

/// The distance to go from the in-spot. A peg with less is in home.
pub(super) const IN_SPOT: u8 = 5;
/// The ways in which a home's holes can be taken.
pub(super) const HOME_PATTERNS: usize = 1 << PEGS_PER_SEAT;
const DISTANCES: usize = start(TableSize::Eight) as usize + 1;

/// The distance to go from start.
pub(super) const fn start(size: TableSize) -> u8 {
    size.track_length() + 10
}

/// Each peg's distance to go.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Pegs(pub(super) [u8; PEGS_PER_SEAT]);

impl Pegs {
    pub(super) fn of(board: &Board, colour: Seat) -> Self {
        Self(board.places()[colour.index()].map(|place| board.distance_from(place, colour)))
    }

    /// Moves one of these pegs.
    pub(super) const fn take(&mut self, board: &Board, step: Step) {
        self.0[step.peg.index() % PEGS_PER_SEAT] = board.distance_from(step.to, step.peg.seat());
    }

    /// A bit for each home hole that is taken, the deepest lowest.
    pub(super) fn home_pattern(self) -> usize {
        self.0.iter().fold(0, |pattern, &distance| pattern | 1 << distance.min(IN_SPOT)) % HOME_PATTERNS
    }

    pub(super) fn in_home(self) -> usize {
        self.0.iter().filter(|&&distance| distance < IN_SPOT).count()
    }

    pub(super) fn in_start(self, size: TableSize) -> usize {
        self.0.iter().filter(|&&distance| distance == start(size)).count()
    }

    pub(super) fn are_home(self) -> bool {
        self.home_pattern() == HOME_PATTERNS - 1
    }
}

/// What a peg is worth at each distance to go.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Worth([f32; DISTANCES]);

impl Worth {
    /// What a peg gains by going from one distance to another, both outside home.
    pub(super) fn gain(&self, from: u8, to: u8) -> f32 {
        self.at(to) - self.at(from)
    }

    pub(super) fn at(&self, distance: u8) -> f32 {
        self.0[usize::from(distance)]
    }
}

/// A colour's value at one table size, whatever the cards: a term for its home and one for each other peg.
/// Nobody knows the other hands, so this is how a hit is priced.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Rough {
    home: [f32; HOME_PATTERNS],
    /// By the number of pegs in home: a lap costs little while other pegs need the time, and much for the last.
    peg: [Worth; PEGS_PER_SEAT],
}

impl Rough {
    /// A first guess, for learning to start from.
    pub(super) fn untrained() -> Self {
        let guess = |distance| if distance < usize::from(IN_SPOT) { 0.0 } else { -4.0 - distance as f32 / 20.0 };
        Self { home: [0.0; _], peg: std::array::from_fn(|_| Worth(std::array::from_fn(guess))) }
    }

    pub(super) fn value(&self, pegs: Pegs) -> f32 {
        let worth = self.worth(pegs);
        self.home[pegs.home_pattern()] + pegs.0.iter().map(|&distance| worth.at(distance)).sum::<f32>()
    }

    /// What each of these pegs is worth.
    pub(super) fn worth(&self, pegs: Pegs) -> &Worth {
        &self.peg[pegs.in_home().min(PEGS_PER_SEAT - 1)]
    }

    /// Moves the value of an unfinished colour towards `target`.
    pub(super) fn learn(&mut self, pegs: Pegs, target: f32, rate: f32) {
        let step = rate * (target - self.value(pegs));
        self.home[pegs.home_pattern()] += step;
        for distance in pegs.0.into_iter().filter(|&distance| distance >= IN_SPOT) {
            self.peg[pegs.in_home()].0[usize::from(distance)] += step;
        }
    }

    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.home.iter_mut().chain(self.peg.iter_mut().flat_map(|worth| &mut worth.0))
    }
}
