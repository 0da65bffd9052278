//! The board and the hand after a choice, and the holes that it gains and loses.

use pegs_engine::{Board, Card, Choice, Hand, Peg, Place, Play, Position, Seat};

/// The board and the hand after a choice.
pub(crate) struct After<'a> {
    pub(crate) before: &'a Position,
    pub(crate) choice: &'a Choice,
    pub(crate) board: Board,
    pub(crate) kept: Hand,
}

/// A peg that ends a turn in another place.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(crate) peg: Peg,
    pub(crate) from: Place,
    pub(crate) to: Place,
    /// How many holes nearer home it is; negative if it is further.
    pub(crate) gain: i32,
}

impl<'a> After<'a> {
    pub(crate) fn new(before: &'a Position, choice: &'a Choice) -> Self {
        let (mut board, mut kept) = (before.board, before.hand.clone());
        if let Choice::Play(_, play) = choice {
            board.apply(play);
        }
        if let Some(place) = kept.iter().position(|&card| card == choice.card()) {
            kept.remove(place);
        }
        Self { before, choice, board, kept }
    }

    /// Whether both leave the same holes filled by the same colours, and cards that do the same.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let sorted = |mut places: [Place; 5]| {
            places.sort_unstable();
            places
        };
        let mut colours = self.board.places().iter().zip(other.board.places());
        self.is_like(self.card(), other.card()) && colours.all(|(&own, &others)| sorted(own) == sorted(others))
    }

    /// Whether two cards do the same.
    pub(crate) fn is_like(&self, this: Card, that: Card) -> bool {
        let rules = self.board.rule_set();
        rules.powers(this.rank()).is_like(rules.powers(that.rank()))
    }

    pub(crate) const fn card(&self) -> Card {
        self.choice.card()
    }

    pub(crate) const fn play(&self) -> Option<&Play> {
        if let Choice::Play(_, play) = self.choice { Some(play) } else { None }
    }

    pub(crate) fn is_opponent(&self, seat: Seat) -> bool {
        self.board.team(seat) != self.board.team(self.before.seat)
    }

    pub(crate) fn moves(&self, peg: Peg) -> bool {
        self.before.board.place(peg) != self.board.place(peg)
    }

    /// What happens to the pegs of the team on turn.
    pub(crate) fn ours(&self) -> impl Iterator<Item = Shift> {
        self.shifts().filter(|shift| !self.is_opponent(shift.peg.seat()))
    }

    /// What happens to the opponents' pegs.
    pub(crate) fn theirs(&self) -> impl Iterator<Item = Shift> {
        self.shifts().filter(|shift| self.is_opponent(shift.peg.seat()))
    }

    fn shifts(&self) -> impl Iterator<Item = Shift> {
        let places = self.board.size().pegs().map(|peg| (peg, self.before.board.place(peg), self.board.place(peg)));
        let changed = places.filter(|(_, from, to)| from != to);
        changed.map(|(peg, from, to)| Shift { peg, from, to, gain: gain(&self.board, peg, from, to) })
    }

    /// A number of holes that a player could count along the track: at least one, and at most a lap.
    pub(crate) fn countable(&self, holes: i32) -> Option<u16> {
        u16::try_from(holes).ok().filter(|holes| (1..=self.board.size().track_length().into()).contains(holes))
    }
}

/// The holes that a peg gains between two places. Start counts as its come-out.
pub(crate) fn gain(board: &Board, peg: Peg, from: Place, to: Place) -> i32 {
    let to_go = |place| {
        let place = if place == Place::Start { Place::Track(peg.seat().come_out()) } else { place };
        i32::from(board.distance_from(place, peg.seat()))
    };
    let holes = to_go(from) - to_go(to);
    // A few holes lie behind the come-out. Coming out onto one is no loss, and being hit on one is no gain.
    match (from, to) {
        (Place::Start, _) => holes.max(0),
        (_, Place::Start) => holes.min(0),
        _ => holes,
    }
}

/// The holes that these pegs gain together.
pub(crate) fn total(shifts: impl Iterator<Item = Shift>) -> i32 {
    shifts.map(|shift| shift.gain).sum()
}
