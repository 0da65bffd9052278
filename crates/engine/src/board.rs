//! Where the pegs stand.

use arrayvec::ArrayVec;

use crate::{
    MAX_SEATS, PEGS_PER_SEAT, Peg, Place, Play, RuleSet, Seat, Step, TableSize, Team, place::LAST_HOME,
    rules::TakenInSpot,
};

const MAX_TRACK: usize = TableSize::Eight.track_length() as usize;
/// Marks an empty hole. An `Option<Peg>` would double the size of the track, and boards are copied often.
const EMPTY: u8 = u8::MAX;

/// The pegs on a board, and the rules they move by. No two share a hole. Cheap to copy, for trying moves out.
///
/// ```
/// use pegs_engine::{Board, Place, Rules, Seat, TableSize};
///
/// let board = Board::new(TableSize::Four, Rules { one_out: true, ..Rules::default() });
/// let peg = board.occupant(Seat::FIRST.come_out()).unwrap();
/// assert_eq!(board.place(peg), Place::Track(8));
/// assert_eq!(board.distance_to_go(peg), 72);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Board {
    size: TableSize,
    rules: RuleSet,
    places: [Place; MAX_SEATS * PEGS_PER_SEAT],
    /// Who stands on each track hole: an index into `places`, kept in step with it.
    track: [u8; MAX_TRACK],
}

/// Why some pegs make no board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum BoardError {
    #[error("pegs must list 4, 6 or 8 seats, not {0}")]
    Seats(usize),
    #[error("peg {0} stands on {1}, which this board doesn't have")]
    OffBoard(Peg, Place),
    #[error("pegs {0} and {1} both stand on {2}")]
    Shared(Peg, Peg, Place),
}

impl Board {
    /// The board as a game begins.
    pub fn under(size: TableSize, rules: RuleSet) -> Self {
        let mut board = Self::empty(size, rules);
        for seat in size.seats() {
            let first_in_home = PEGS_PER_SEAT - rules.keys.pegs_home.index();
            for (peg, hole) in seat.pegs().zip(1..).skip(first_in_home) {
                board.put(peg, Place::Home(hole));
            }
            for peg in seat.pegs().take(usize::from(rules.keys.one_out)) {
                board.put(peg, Place::Track(seat.come_out()));
            }
        }
        board
    }

    /// The board with each seat's pegs at the given places.
    pub fn from_places_under(seats: &[[Place; PEGS_PER_SEAT]], rules: RuleSet) -> Result<Self, BoardError> {
        let size = TableSize::ALL.into_iter().find(|size| size.count() == seats.len());
        let mut board = Self::empty(size.ok_or(BoardError::Seats(seats.len()))?, rules);
        for (peg, &place) in board.size.pegs().zip(seats.as_flattened()) {
            if !board.has_place(place) {
                return Err(BoardError::OffBoard(peg, place));
            }
            let occupant = match place {
                Place::Start => None,
                Place::Track(hole) => board.occupant(hole),
                Place::Home(_) => peg.seat().pegs().find(|&other| board.place(other) == place),
            };
            if let Some(other) = occupant {
                return Err(BoardError::Shared(other, peg, place));
            }
            board.put(peg, place);
        }
        Ok(board)
    }

    const fn empty(size: TableSize, rules: RuleSet) -> Self {
        Self { size, rules, places: [Place::Start; _], track: [EMPTY; _] }
    }

    /// The table's size.
    pub const fn size(&self) -> TableSize {
        self.size
    }

    /// The rules.
    pub const fn rule_set(&self) -> &RuleSet {
        &self.rules
    }

    /// Each seat's pegs.
    pub fn places(&self) -> &[[Place; PEGS_PER_SEAT]] {
        &self.places.as_chunks().0[..self.size.count()]
    }

    /// Where a peg stands.
    pub const fn place(&self, peg: Peg) -> Place {
        self.places[peg.index()]
    }

    /// The peg on a track hole.
    pub fn occupant(&self, hole: u8) -> Option<Peg> {
        self.track.get(usize::from(hole)).filter(|&&peg| peg != EMPTY).map(|&peg| Peg(peg))
    }

    /// Whether this board has the place.
    pub const fn has_place(&self, place: Place) -> bool {
        match place {
            Place::Start => true,
            Place::Track(hole) => hole < self.size.track_length(),
            Place::Home(hole) => matches!(hole, 1..=LAST_HOME),
        }
    }

    /// The team of a seat.
    pub const fn team(&self, seat: Seat) -> Team {
        self.rules.teams().of(seat)
    }

    /// `seat` and then its teammates, going left.
    pub fn team_from(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let (seats, teams) = (self.size as u8, self.rules.teams().0);
        (0..seats / teams).map(move |index| Seat((seat.0 + index * teams) % seats))
    }

    /// Whether all five of a seat's pegs are home.
    pub fn is_finished(&self, seat: Seat) -> bool {
        seat.pegs().all(|peg| matches!(self.place(peg), Place::Home(_)))
    }

    /// The team with all its pegs home.
    pub fn winner(&self) -> Option<Team> {
        self.rules.teams().all().find(|team| self.team_from(Seat(team.0)).all(|seat| self.is_finished(seat)))
    }

    /// The colours whose pegs `seat` may move: its own, then the first unfinished teammate's, or under `team_pegs`
    /// every unfinished one of the team.
    pub fn colours_moved_by(&self, seat: Seat) -> ArrayVec<Seat, { MAX_SEATS / 2 }> {
        let most = if self.rules.keys.team_pegs { MAX_SEATS / 2 } else { 1 };
        self.team_from(seat).filter(|&colour| !self.is_finished(colour)).take(most).collect()
    }

    /// The lowest of a colour's pegs in start, which stands for them all.
    pub fn first_in_start(&self, colour: Seat) -> Option<Peg> {
        colour.pegs().find(|&peg| self.place(peg) == Place::Start)
    }

    /// The holes a peg has to go forward to `H5`; the track's length plus 10 from start.
    pub const fn distance_to_go(&self, peg: Peg) -> u8 {
        self.distance_from(self.place(peg), peg.seat())
    }

    /// The [distance to go](Self::distance_to_go) that a peg of this colour would have at `place`.
    pub const fn distance_from(&self, place: Place, colour: Seat) -> u8 {
        match place {
            Place::Start => self.size.track_length() + 10,
            Place::Track(hole) => self.size.holes_between(hole, colour.in_spot()) + LAST_HOME,
            Place::Home(hole) => LAST_HOME - hole,
        }
    }

    /// By team, the percentage of the way from all pegs in start to all pegs home.
    pub fn progress(&self) -> ArrayVec<u8, MAX_SEATS> {
        // A full home still has 4 + 3 + 2 + 1 holes to go to H5.
        const FINISHED: usize = 10;
        let whole_way = (usize::from(self.size.track_length()) + 10) * PEGS_PER_SEAT - FINISHED;
        let gone = |seat: Seat| {
            whole_way + FINISHED - seat.pegs().map(|peg| usize::from(self.distance_to_go(peg))).sum::<usize>()
        };
        let team_size = self.size.count() / self.rules.teams().index();
        let percent = |team: Team| 100 * self.team_from(Seat(team.0)).map(gone).sum::<usize>() / whole_way / team_size;
        self.rules.teams().all().map(|team| percent(team) as u8).collect()
    }

    /// Whether walking `by` holes forward takes the step's peg past its own in-spot and on along the track.
    pub fn overshoots(&self, step: Step, by: i8) -> bool {
        let Place::Track(hole) = step.to else { return false };
        let past_in_spot = self.size.holes_between(step.peg.seat().in_spot(), hole);
        by > 0 && (1..=by.unsigned_abs()).contains(&past_in_spot)
    }

    /// Carries out a play that is legal on this board.
    pub fn apply(&mut self, play: &Play) {
        for (step, _) in play.in_order() {
            self.put(step.peg, step.to);
        }
    }

    /// Whether every peg on the track and in home has its hole to itself.
    pub(crate) fn is_sound(&self) -> bool {
        self.size.seats().all(|seat| {
            let mut home_taken = [false; LAST_HOME as usize + 1];
            seat.pegs().all(|peg| match self.place(peg) {
                Place::Start => true,
                Place::Track(hole) => self.occupant(hole) == Some(peg),
                Place::Home(hole) => !std::mem::replace(&mut home_taken[usize::from(hole)], true),
            })
        })
    }

    /// Moves a peg without asking. A peg that it lands on must be put elsewhere next.
    pub(crate) fn put(&mut self, peg: Peg, to: Place) {
        self.lift(peg);
        self.places[peg.index()] = to;
        if let Place::Track(hole) = to {
            self.track[usize::from(hole)] = peg.0;
        }
    }

    /// Takes a peg off the track, unless another has already taken its hole.
    pub(crate) fn lift(&mut self, peg: Peg) {
        if let Place::Track(hole) = self.place(peg)
            && self.occupant(hole) == Some(peg)
        {
            self.track[usize::from(hole)] = self.bounced_off(peg).map_or(EMPTY, |other| other.0);
        }
    }

    /// The teammate that `peg` has landed on, and that keeps the hole as `peg` moves on.
    fn bounced_off(&self, peg: Peg) -> Option<Peg> {
        if self.rules.keys.partner_on_in_spot != TakenInSpot::Bounces {
            return None;
        }
        self.size.pegs().find(|&other| other != peg && self.place(other) == self.place(peg))
    }
}
