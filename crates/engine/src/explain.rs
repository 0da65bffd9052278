//! Names the rule behind a "no". It never decides one: only the list of legal actions does.

use arrayvec::ArrayVec;

use crate::{
    Board, Peg, Place, Position, Rank, Refusal, Step,
    motion::Route,
    plays::{Powers, others_on_track},
};

impl Position {
    /// Why a card of this rank, which has no legal play, has none.
    pub fn why_unplayable(&self, rank: Rank) -> Refusal {
        let board = &self.board;
        let colours = board.colours_moved_by(self.seat);
        if rank == Rank::Joker {
            let has_target = colours.iter().any(|&colour| others_on_track(board, colour).next().is_some());
            return if has_target { Refusal::InSpotTaken } else { Refusal::NoJokerTarget };
        }
        // A 9 that must split is explained by its shortest part.
        let by = Powers::of(rank, board.rules()).whole.unwrap_or(1);
        let obstacle = |peg: Peg| {
            let attempt = |to| attempt(&mut { *board }, Step { peg, to }, by);
            match board.place(peg) {
                Place::Start if rank.comes_out() => jump(&mut { *board }, peg, Place::Track(peg.seat().come_out())),
                Place::Start => Err(Refusal::NeedsComeOut),
                Place::Home(_) if by < 0 => Err(Refusal::HomeIsFinal),
                Place::Home(_) => board.destination(peg, by, Route::Home).map_or(Err(Refusal::NoRoomInHome), attempt),
                Place::Track(_) => board.destination(peg, by, Route::Track).map_or(Ok(()), attempt),
            }
        };
        let pegs = colours.iter().flat_map(|colour| colour.pegs());
        pegs.map(|peg| obstacle(peg).err().unwrap_or(Refusal::SplitIncomplete)).max().unwrap_or(Refusal::GameOver)
    }

    /// The first rule broken by some steps that are not on the list.
    pub(crate) fn why_illegal(&self, rank: Rank, steps: &[Step]) -> Refusal {
        let powers = Powers::of(rank, self.board.rules());
        let mut board = self.board;
        for (index, &step) in steps.iter().enumerate() {
            if !board.size().has(step.peg.seat()) {
                return Refusal::NoSuchPeg;
            }
            if !board.has_place(step.to) {
                return Refusal::NoSuchPlace;
            }
            let whose = if board.rules().split_finishes { &board } else { &self.board };
            let is_swapped = powers.swaps && index == 1;
            if !is_swapped && !whose.colours_moved_by(self.seat).contains(&step.peg.seat()) {
                return Refusal::NotYourPeg;
            }
            if let Err(refusal) = try_step(&mut board, rank, &powers, step) {
                return refusal;
            }
        }
        if powers.splits.is_empty() { Refusal::WrongDistance } else { Refusal::SplitIncomplete }
    }
}

fn try_step(board: &mut Board, rank: Rank, powers: &Powers, step @ Step { peg, to }: Step) -> Result<(), Refusal> {
    let from = board.place(peg);
    match (rank, from) {
        (Rank::Joker | Rank::Eight, Place::Home(_)) => Err(Refusal::HomeIsFinal),
        (Rank::Joker, _) if others_on_track(board, peg.seat()).all(|other| board.place(other) != to) => {
            Err(Refusal::NoJokerTarget)
        }
        (Rank::Joker, _) => jump(board, peg, to),
        (_, Place::Start) if !rank.comes_out() => Err(Refusal::NeedsComeOut),
        (_, Place::Start) if to == Place::Track(peg.seat().come_out()) => jump(board, peg, to),
        _ => {
            let mut counts = powers.whole.into_iter().chain(powers.splits.iter().map(|parts| parts.0));
            let leads_there = |&by: &i8| Route::BOTH.iter().any(|&route| board.destination(peg, by, route) == Some(to));
            let fits = |by| board.destination(peg, by, Route::Home).is_some();
            let too_long = matches!(from, Place::Home(_)) && !counts.clone().any(fits);
            let by = counts.find(leads_there);
            let by = by.ok_or(if too_long { Refusal::NoRoomInHome } else { Refusal::WrongDistance })?;
            attempt(board, step, by)
        }
    }
}

fn attempt(board: &mut Board, step: Step, by: i8) -> Result<(), Refusal> {
    board.check_way(step.peg, by, step.to)?;
    jump(board, step.peg, step.to)
}

fn jump(board: &mut Board, peg: Peg, to: Place) -> Result<(), Refusal> {
    board.land(Step { peg, to }, &mut ArrayVec::new())
}
