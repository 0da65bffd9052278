//! A colour's pegs as the evaluation sees them: by how far each has to go.

use pegs_engine::{Board, PEGS_PER_SEAT, Seat, Step, TableSize};

/// The distance to go from the in-spot. A peg with less is in home.
pub(crate) const IN_SPOT: u8 = 5;
/// The ways in which a home's holes can be taken.
pub(super) const HOME_PATTERNS: usize = 1 << PEGS_PER_SEAT;

/// A peg is placed to the hole when it has less than this to go, or is this little past its in-spot.
const NEAR: usize = 24;
const PAST: usize = 10;
/// Other pegs are placed only to within this many holes.
const BUCKET_WIDTH: usize = 8;
pub(super) const BUCKETS: usize = NEAR + PAST + TableSize::Eight.track_length() as usize / BUCKET_WIDTH + 1;

/// Where a peg on the track stands, for the critic and the chance of winning; `None` in home and in start.
pub(super) fn bucket(size: TableSize, distance: u8) -> Option<usize> {
    let track = IN_SPOT..IN_SPOT + size.track_length();
    track.contains(&distance).then(|| match (usize::from(distance), usize::from(track.end - distance)) {
        (to_go @ ..NEAR, _) => to_go,
        (_, past @ ..=PAST) => NEAR + past - 1,
        (to_go, _) => NEAR + PAST + to_go / BUCKET_WIDTH,
    })
}

/// The distance to go from start.
pub(super) const fn start(size: TableSize) -> u8 {
    size.track_length() + 10
}

/// Each peg's distance to go.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Distances(pub(super) [u8; PEGS_PER_SEAT]);

impl Distances {
    pub(super) fn of(board: &Board, colour: Seat) -> Self {
        Self(board.places()[colour.index()].map(|place| board.distance_from(place, colour)))
    }

    /// Moves one of these pegs.
    pub(super) const fn apply(&mut self, board: &Board, step: Step) {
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
