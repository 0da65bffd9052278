//! The move generator: every way to play one card.

use arrayvec::ArrayVec;

use crate::{Board, CardPowers, Jump, Peg, Place, Play, Rank, Seat, SplitKind, Step, motion::Route};

/// One half of a split that [`for_each_play_where`] is about to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitPart {
    /// The peg.
    pub peg: Peg,
    /// The holes that it would walk; backward if negative.
    pub by: i8,
    /// Whether it is the first half.
    pub is_first: bool,
}

/// Calls `found` with every legal way for `seat` to play a card of this rank, without allocating.
/// Splits that have the same first step come one after another.
///
/// Whether a card *must* be played is [`Position::legal_actions`](crate::Position::legal_actions)' business.
pub fn for_each_play(board: &Board, seat: Seat, rank: Rank, found: impl FnMut(&Play)) {
    for_each_play_where(board, seat, rank, |_| true, found);
}

/// As [`for_each_play`], but only with the splits of which `wanted` accepts both halves. A card can have tens of
/// thousands, and those that are not wanted cost next to nothing.
pub fn for_each_play_where(
    board: &Board,
    seat: Seat,
    rank: Rank,
    wanted: impl Fn(SplitPart) -> bool,
    mut found: impl FnMut(&Play),
) {
    let colours = board.colours_moved_by(seat);
    let card @ CardInPlay { powers, .. } = CardInPlay::new(board, seat, &colours, rank);
    for &colour in &colours {
        if powers.out {
            come_out(board, colour, &mut found);
        }
        if powers.jump != Jump::None {
            card.jumps(colour, &mut found);
        }
        for peg in colour.pegs().filter(|&peg| board.place(peg) != Place::Start) {
            card.walks(peg, |step, by| finish(board, &mut Play::default(), step, by, &mut found));
            if powers.split != SplitKind::None {
                card.splits(peg, &wanted, &mut found);
            }
            if powers.swap {
                swaps(board, peg, &mut found);
            }
            if let Some(to) = card.corner(peg) {
                finish(board, &mut Play::default(), Step { peg, to }, 0, &mut found);
            }
        }
    }
    if powers.split == SplitKind::AnyColours {
        for peg in board.size().pegs().filter(|peg| !colours.contains(&peg.seat())) {
            card.splits(peg, &wanted, &mut found);
        }
    }
}

/// Calls `found` with each legal first half of a split, as a play of one step, whether or not a second half can follow.
pub fn for_each_first_half(board: &Board, seat: Seat, rank: Rank, mut found: impl FnMut(&Play)) {
    let colours = board.colours_moved_by(seat);
    let card = CardInPlay::new(board, seat, &colours, rank);
    let may_begin = |peg: &Peg| card.powers.split == SplitKind::AnyColours || colours.contains(&peg.seat());
    for peg in board.size().pegs().filter(|&peg| board.place(peg) != Place::Start).filter(may_begin) {
        for by in card.powers.first_parts() {
            card.part(board, peg, by, |step| finish(board, &mut Play::default(), step, by, &mut found));
        }
    }
}

/// Whether a card can't be walked now, because it has to be split.
pub(crate) fn must_split(board: &Board, powers: &CardPowers, colours: &[Seat]) -> bool {
    let pegs = || colours.iter().flat_map(|colour| colour.pegs());
    powers.must_split && pegs().filter(|&peg| matches!(board.place(peg), Place::Track(_))).count() >= 2
}

/// A card in the hand of the seat on turn.
#[derive(Clone, Copy)]
struct CardInPlay<'a> {
    board: &'a Board,
    seat: Seat,
    colours: &'a [Seat],
    powers: &'a CardPowers,
    may_walk: bool,
}

impl<'a> CardInPlay<'a> {
    fn new(board: &'a Board, seat: Seat, colours: &'a [Seat], rank: Rank) -> Self {
        let powers = board.rule_set().powers(rank);
        Self { board, seat, colours, powers, may_walk: !must_split(board, powers, colours) }
    }

    fn walks(&self, peg: Peg, mut reached: impl FnMut(Step, i8)) {
        if self.may_walk {
            self.powers.walk.iter().for_each(|by| ways(self.board, peg, by, |step| reached(step, by)));
        }
    }

    fn corner(&self, peg: Peg) -> Option<Place> {
        self.powers.corner.then(|| self.board.next_corner(peg).ok()).flatten()
    }

    fn jumps(&self, colour: Seat, found: &mut impl FnMut(&Play)) {
        let board = self.board;
        let from_start = board.first_in_start(colour).filter(|_| self.powers.jump == Jump::Any);
        let on_track = colour.pegs().filter(|&peg| matches!(board.place(peg), Place::Track(_)));
        for peg in from_start.into_iter().chain(on_track) {
            // Two powers that give the same step give one play, and it is listed under the other power.
            let comes_out = (self.powers.out && Some(peg) == from_start).then_some(Place::Track(colour.come_out()));
            let mut reached_otherwise = ArrayVec::<Place, 5>::from_iter(comes_out.or(self.corner(peg)));
            self.walks(peg, |step, _| reached_otherwise.push(step.to));
            for to in others_on_track(board, colour).map(|target| board.place(target)) {
                if !reached_otherwise.contains(&to) {
                    finish(board, &mut Play::default(), Step { peg, to }, 0, found);
                }
            }
        }
    }

    fn splits(&self, peg: Peg, wanted: &impl Fn(SplitPart) -> bool, found: &mut impl FnMut(&Play)) {
        for by in self.powers.first_parts().filter(|&by| wanted(SplitPart { peg, by, is_first: true })) {
            self.part(self.board, peg, by, |first| self.second_parts(first, by, wanted, found));
        }
    }

    fn second_parts(&self, first: Step, by: i8, wanted: &impl Fn(SplitPart) -> bool, found: &mut impl FnMut(&Play)) {
        let mut between = *self.board;
        let mut begun = Play::default();
        if between.land(first, &mut begun.hits).is_err() {
            return;
        }
        begun.steps.push(first);
        begun.by.push(by);
        begun.first_hits = begun.hits.len() as u8;

        let counts = self.powers.second_parts(by);
        let mut end_with = |colour: Seat| {
            for peg in colour.pegs().filter(|&peg| peg != first.peg && between.place(peg) != Place::Start) {
                for by in counts.clone().filter(|&by| wanted(SplitPart { peg, by, is_first: false })) {
                    self.part(&between, peg, by, |second| finish(&between, &mut begun, second, by, found));
                }
            }
        };
        if self.powers.split == SplitKind::AnyColours {
            between.size().seats().filter(|&colour| colour != first.peg.seat()).for_each(end_with);
        } else {
            let next_colours = between.rule_set().keys.split_finishes.then(|| between.colours_moved_by(self.seat));
            next_colours.as_deref().unwrap_or(self.colours).iter().for_each(|&colour| end_with(colour));
        }
    }

    /// Calls `reached` with each place that one part of a split takes a peg to.
    fn part(&self, board: &Board, peg: Peg, by: i8, mut reached: impl FnMut(Step)) {
        if self.powers.split != SplitKind::AnyColours || board.team(peg.seat()) == board.team(self.seat) {
            ways(board, peg, by, reached);
        } else if let Ok(to) = board.push(peg, by) {
            reached(Step { peg, to });
        }
    }
}

pub(crate) fn come_out(board: &Board, colour: Seat, found: &mut impl FnMut(&Play)) {
    if let Some(peg) = board.first_in_start(colour) {
        finish(board, &mut Play::default(), Step { peg, to: Place::Track(colour.come_out()) }, 0, found);
    }
}

fn swaps(board: &Board, peg: Peg, found: &mut impl FnMut(&Play)) {
    let from @ Place::Track(_) = board.place(peg) else { return };
    for other in others_on_track(board, peg.seat()) {
        let steps = [Step { peg, to: board.place(other) }, Step { peg: other, to: from }];
        found(&Play { steps: steps.into(), by: [0, 0].into(), ..Play::default() });
    }
}

pub(crate) fn others_on_track(board: &Board, colour: Seat) -> impl Iterator<Item = Peg> {
    board.size().pegs().filter(move |&peg| peg.seat() != colour && matches!(board.place(peg), Place::Track(_)))
}

/// Calls `reached` with each place, on the track or in home, that `peg` has a clear way to.
fn ways(board: &Board, peg: Peg, by: i8, mut reached: impl FnMut(Step)) {
    for route in Route::BOTH {
        if let Some(to) = board.destination(peg, by, route)
            && board.check_way(peg, by, to).is_ok()
        {
            reached(Step { peg, to });
        }
    }
}

/// Ends a play with its last step, if the hits there are legal, and leaves it as it was for the next ending.
fn finish(board: &Board, play: &mut Play, step: Step, by: i8, found: &mut impl FnMut(&Play)) {
    play.steps.push(step);
    play.by.push(by);
    // Most steps land on an empty hole, and need no board to try the hits on.
    let occupied = matches!(step.to, Place::Track(hole) if board.occupant(hole).is_some());
    if !occupied || { *board }.land(step, &mut play.hits).is_ok() {
        found(play);
    }
    play.steps.pop();
    play.by.pop();
    play.hits.truncate(play.first_hits.into());
}
