//! The move generator: every way to play one card.

use crate::{Board, Faces, Nine, Peg, Place, Play, Rank, Rules, Seat, Step, Two, motion::Route};

/// What a rank can do under some rules, apart from coming out and the joker's jump.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Powers {
    /// The count that one peg may walk.
    pub whole: Option<i8>,
    /// The pairs of counts that two pegs may walk.
    pub splits: &'static [(i8, i8)],
    /// Whether a peg may change places with another colour's.
    pub swaps: bool,
}

impl Powers {
    const SEVEN: &[(i8, i8)] = &[(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 1)];
    #[rustfmt::skip]
    const NINE: &[(i8, i8)] = &[
        (1, -8), (2, -7), (3, -6), (4, -5), (5, -4), (6, -3), (7, -2), (8, -1),
        (-1, 8), (-2, 7), (-3, 6), (-4, 5), (-5, 4), (-6, 3), (-7, 2), (-8, 1),
    ];

    pub(crate) fn of(rank: Rank, rules: &Rules) -> Self {
        let face_value = rank as i8 + 1;
        let plain = Self { whole: Some(face_value), splits: &[], swaps: false };
        match rank {
            Rank::Two => Self { swaps: rules.two == Two::MaySwap, ..plain },
            Rank::Seven => Self { splits: Self::SEVEN, ..plain },
            Rank::Eight => Self { whole: Some(-8), ..plain },
            Rank::Nine => match rules.nine {
                Nine::Forward => plain,
                Nine::MaySplit => Self { splits: Self::NINE, ..plain },
                Nine::MustSplit => Self { whole: None, splits: Self::NINE, ..plain },
            },
            Rank::Jack | Rank::Queen | Rank::King if rules.faces == Faces::Ten => Self { whole: Some(10), ..plain },
            Rank::Joker => Self { whole: None, ..plain },
            _ => plain,
        }
    }
}

impl Rank {
    /// What a card of this rank can do under these rules.
    pub fn powers(self, rules: &Rules) -> Powers {
        Powers::of(self, rules)
    }
}

/// Calls `found` with every legal way for `seat` to play a card of this rank, without allocating.
///
/// Whether a card *must* be played is [`Position::legal_actions`](crate::Position::legal_actions)' business.
pub fn for_each_play(board: &Board, seat: Seat, rank: Rank, mut found: impl FnMut(&Play)) {
    let colours = board.colours_moved_by(seat);
    let powers = Powers::of(rank, board.rules());
    for &colour in &colours {
        if rank.comes_out() {
            come_out(board, colour, &mut found);
        }
        if rank == Rank::Joker {
            jokers(board, colour, &mut found);
        }
        for peg in colour.pegs().filter(|&peg| board.place(peg) != Place::Start) {
            if let Some(by) = powers.whole {
                walks(board, peg, by, |step| finish(board, &mut Play::default(), step, by, &mut found));
            }
            for &parts in powers.splits {
                walks(board, peg, parts.0, |first| splits(board, seat, &colours, first, parts, &mut found));
            }
            if powers.swaps {
                swaps(board, peg, &mut found);
            }
        }
    }
}

pub(crate) fn come_out(board: &Board, colour: Seat, found: &mut impl FnMut(&Play)) {
    if let Some(peg) = board.first_in_start(colour) {
        finish(board, &mut Play::default(), Step { peg, to: Place::Track(colour.come_out()) }, 0, found);
    }
}

fn jokers(board: &Board, colour: Seat, found: &mut impl FnMut(&Play)) {
    let on_track = colour.pegs().filter(|&peg| matches!(board.place(peg), Place::Track(_)));
    for peg in board.first_in_start(colour).into_iter().chain(on_track) {
        for target in others_on_track(board, colour) {
            finish(board, &mut Play::default(), Step { peg, to: board.place(target) }, 0, found);
        }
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

fn splits(board: &Board, seat: Seat, colours: &[Seat], first: Step, parts: (i8, i8), found: &mut impl FnMut(&Play)) {
    let mut between = *board;
    let mut begun = Play::default();
    if between.land(first, &mut begun.hits).is_err() {
        return;
    }
    begun.steps.push(first);
    begun.by.push(parts.0);
    begun.first_hits = begun.hits.len() as u8;

    let next_colours = board.rules().split_finishes.then(|| between.colours_moved_by(seat));
    for colour in next_colours.as_deref().unwrap_or(colours) {
        for peg in colour.pegs().filter(|&peg| peg != first.peg) {
            walks(&between, peg, parts.1, |second| finish(&between, &mut begun, second, parts.1, found));
        }
    }
}

/// Calls `reached` with each place, on the track or in home, that `peg` has a clear way to.
fn walks(board: &Board, peg: Peg, by: i8, mut reached: impl FnMut(Step)) {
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
