//! Names the rule behind a "no". It never decides one: only the list of legal actions does.

use arrayvec::ArrayVec;

use crate::{
    Board, CardPowers, Peg, Place, Position, Rank, Refusal, SplitKind, Step,
    motion::Route,
    plays::{must_split, others_on_track},
};

impl Position {
    /// Why a card of this rank, which has no legal play, has none.
    pub fn why_unplayable(&self, rank: Rank) -> Refusal {
        let colours = self.board.colours_moved_by(self.seat);
        let pegs = colours.iter().flat_map(|colour| colour.pegs());
        pegs.map(|peg| obstacle(&self.board, rank, peg)).max().unwrap_or(Refusal::GameOver)
    }

    /// The first rule broken by some steps that are not on the list.
    pub(crate) fn why_illegal(&self, rank: Rank, steps: &[Step]) -> Refusal {
        let rules = self.board.rule_set();
        let powers = rules.powers(rank);
        let any_colours = powers.split == SplitKind::AnyColours && steps.len() == 2;
        let mut board = self.board;
        for (index, &step) in steps.iter().enumerate() {
            if !board.size().has(step.peg.seat()) {
                return Refusal::NoSuchPeg;
            }
            if !board.has_place(step.to) {
                return Refusal::NoSuchPlace;
            }
            let whose = if rules.keys.split_finishes { &board } else { &self.board };
            let is_anyones = any_colours || (powers.swap && index == 1);
            if !is_anyones && !whose.colours_moved_by(self.seat).contains(&step.peg.seat()) {
                return Refusal::NotYourPeg;
            }
            let is_pushed = any_colours && board.team(step.peg.seat()) != board.team(self.seat);
            let tried = if is_pushed { try_push(&mut board, powers, step) } else { try_step(&mut board, rank, step) };
            if let Err(refusal) = tried {
                return refusal;
            }
        }
        match steps {
            [first, second] if any_colours && first.peg.seat() == second.peg.seat() => Refusal::SameColour,
            [_] if must_split(&self.board, powers, &self.board.colours_moved_by(self.seat)) => Refusal::MustSplit,
            _ if powers.split == SplitKind::None => Refusal::WrongDistance,
            _ => Refusal::SplitIncomplete,
        }
    }
}

/// The most telling rule that keeps a card of this rank from moving one peg.
fn obstacle(board: &Board, rank: Rank, peg: Peg) -> Refusal {
    let powers = board.rule_set().powers(rank);
    if powers.is_like(&CardPowers::default()) {
        return Refusal::NoPowers;
    }
    let from = board.place(peg);
    let landing = |to| land(&mut { *board }, peg, to).err();
    let walking = |by: i8| match from {
        Place::Start => None,
        Place::Home(_) if by < 0 => Some(Refusal::HomeIsFinal),
        Place::Home(_) => board
            .destination(peg, by, Route::Home)
            .map_or(Some(Refusal::NoRoomInHome), |to| walk(&mut { *board }, Step { peg, to }, by).err()),
        Place::Track(_) => walk(&mut { *board }, Step { peg, to: board.destination(peg, by, Route::Track)? }, by).err(),
    };
    let jumping = || others_on_track(board, peg.seat()).filter_map(|other| landing(board.place(other))).max();

    let mut obstacles = ArrayVec::<Option<Refusal>, 6>::new();
    if from == Place::Start {
        let out = powers.out.then(|| landing(Place::Track(peg.seat().come_out())));
        obstacles.push(out.unwrap_or(Some(Refusal::NeedsComeOut)));
    } else {
        // A walk that nothing is in the way of is unplayable only because the card must be split.
        obstacles.extend(powers.walk.iter().map(|by| walking(by).or(Some(Refusal::MustSplit))));
        if powers.split != SplitKind::None && obstacles.is_empty() {
            obstacles.push(walking(1).or(Some(Refusal::SplitIncomplete)));
        }
    }
    if powers.jump.starts_at(from) {
        obstacles.push(jumping().or(Some(no_target(rank))));
    }
    if matches!(from, Place::Track(_)) {
        obstacles.push(powers.swap.then_some(Refusal::NoTarget));
        obstacles.push(powers.corner.then(|| board.next_corner(peg).map_or_else(Some, landing)).flatten());
    }
    obstacles.into_iter().flatten().max().unwrap_or(Refusal::HomeIsFinal)
}

const fn no_target(rank: Rank) -> Refusal {
    if matches!(rank, Rank::Joker) { Refusal::NoJokerTarget } else { Refusal::NoTarget }
}

fn try_step(board: &mut Board, rank: Rank, step @ Step { peg, to }: Step) -> Result<(), Refusal> {
    let powers = *board.rule_set().powers(rank);
    let from = board.place(peg);
    let mut counts = powers.walk.iter().chain(parts(&powers));
    let may_jump = powers.jump.starts_at(from);
    let comes_out = powers.out && from == Place::Start && to == Place::Track(peg.seat().come_out());
    let jumps = may_jump && others_on_track(board, peg.seat()).any(|other| board.place(other) == to);
    if comes_out || jumps || (powers.corner && board.next_corner(peg) == Ok(to)) {
        return land(board, peg, to);
    }
    let leads_there = |&by: &i8| Route::BOTH.iter().any(|&route| board.destination(peg, by, route) == Some(to));
    if let Some(by) = counts.clone().find(leads_there) {
        return walk(board, step, by);
    }
    Err(match from {
        Place::Home(_) if counts.clone().all(|by| by < 0) => Refusal::HomeIsFinal,
        Place::Home(_) if counts.all(|by| board.destination(peg, by, Route::Home).is_none()) => Refusal::NoRoomInHome,
        Place::Start if !may_jump && !powers.out => Refusal::NeedsComeOut,
        _ if may_jump && (from == Place::Start || counts.next().is_none()) => no_target(rank),
        _ => Refusal::WrongDistance,
    })
}

fn try_push(board: &mut Board, powers: &CardPowers, Step { peg, to }: Step) -> Result<(), Refusal> {
    if !matches!((board.place(peg), to), (Place::Track(_), Place::Track(_))) {
        return Err(Refusal::PushStaysOnTrack);
    }
    let by = parts(powers).find(|&by| board.destination(peg, by, Route::Track) == Some(to));
    board.push(peg, by.ok_or(Refusal::WrongDistance)?)?;
    land(board, peg, to)
}

/// The counts that either part of a split may walk.
fn parts(powers: &CardPowers) -> impl Iterator<Item = i8> + Clone {
    powers.first_parts().chain(powers.first_parts().flat_map(|first| powers.second_parts(first)))
}

fn walk(board: &mut Board, step: Step, by: i8) -> Result<(), Refusal> {
    board.check_way(step.peg, by, step.to)?;
    land(board, step.peg, step.to)
}

fn land(board: &mut Board, peg: Peg, to: Place) -> Result<(), Refusal> {
    board.land(Step { peg, to }, &mut ArrayVec::new())
}
