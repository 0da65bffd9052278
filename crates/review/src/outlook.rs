//! Facts about what could happen next, if the board stayed as a choice leaves it.

use pegs_bots::judging::LEAP;
use pegs_engine::{Board, Card, Jump, Peg, Place, Play, Rank, SplitKind, Suit, for_each_play_where};
use pegs_protocol::Fact;

use crate::after::{After, gain};

/// A peg that an opponent's peg could hit by walking forward.
#[derive(Clone, Copy)]
pub(crate) struct Exposure {
    pub(crate) peg: Peg,
    pub(crate) behind: Peg,
    pub(crate) holes: u8,
}

impl After<'_> {
    /// The first of `cards` that has a play in which `find` finds a peg. A card that jumps reaches nearly anything, so it
    /// is no news. Nor are the splits of a card that moves anyone's pegs.
    fn next_play(&self, cards: &[Card], find: impl Fn(&Play) -> Option<Peg>) -> Option<(Peg, Card)> {
        let powers = |card: Card| self.board.rule_set().powers(card.rank());
        cards.iter().filter(|&&card| powers(card).jump == Jump::None).find_map(|&card| {
            let (mut found, with_splits) = (None, |_| powers(card).split != SplitKind::AnyColours);
            for_each_play_where(&self.board, self.before.seat, card.rank(), with_splits, |play| {
                found = found.or_else(|| find(play));
            });
            found.map(|peg| (peg, card))
        })
    }

    pub(crate) fn lines_up(&self) -> Option<Fact> {
        let enters = |peg, to| matches!((self.board.place(peg), to), (Place::Track(_), Place::Home(_)));
        let find = |play: &Play| play.steps.iter().find(|step| enters(step.peg, step.to)).map(|step| step.peg);
        self.next_play(&self.kept, find).map(|(peg, card)| Fact::LinesUp { peg, card })
    }

    pub(crate) fn aims(&self) -> Option<Fact> {
        let find = |play: &Play| play.hits.iter().map(|hit| hit.peg).find(|peg| self.is_opponent(peg.seat()));
        self.next_play(&self.kept, find).map(|(peg, card)| Fact::Aims { peg, card })
    }

    /// The peg that a play backs up to its in-spot or beyond.
    fn backed_up(&self, play: &Play) -> Option<Peg> {
        let (&[step], &[..0]) = (&play.steps[..], &play.by[..]) else { return None };
        (gain(&self.board, step.peg, self.board.place(step.peg), step.to) >= LEAP).then_some(step.peg)
    }

    pub(crate) fn is_ready_to_back_up(&self) -> Option<Fact> {
        self.next_play(&self.kept, |play| self.backed_up(play)).map(|(peg, card)| Fact::ReadyToBackUp { peg, card })
    }

    /// Some card, held or not, could back a peg up.
    pub(crate) fn waits_to_back_up(&self) -> Option<Fact> {
        let any: Vec<_> = ranks_in_play(&self.board).map(|rank| Card::new(rank, Suit::Spades)).collect();
        self.next_play(&any, |play| self.backed_up(play)).map(|(peg, card)| Fact::WaitsToBackUp { peg, card })
    }

    /// The pegs on the track that the seat moves, each with its hole, the nearest to home first.
    fn on_track(&self, board: &Board) -> Vec<(Peg, u8)> {
        let pegs = self.before.board.colours_moved_by(self.before.seat).into_iter().flat_map(|colour| colour.pegs());
        let with_hole = |peg| if let Place::Track(hole) = board.place(peg) { Some((peg, hole)) } else { None };
        let mut pegs: Vec<_> = pegs.filter_map(with_hole).collect();
        pegs.sort_by_key(|&(peg, _)| board.distance_to_go(peg));
        pegs
    }

    pub(crate) fn exposures(&self) -> Vec<Exposure> {
        self.exposures_on(&self.board)
    }

    fn exposures_on(&self, board: &Board) -> Vec<Exposure> {
        let (opponents, mut reached) = (board.size().seats().filter(|&seat| self.is_opponent(seat)), Vec::new());
        for (opponent, rank) in opponents.flat_map(|seat| ranks_in_play(board).map(move |rank| (seat, rank))) {
            for_each_play_where(
                board,
                opponent,
                rank,
                |_| false,
                |play| {
                    if let (&[step], &[by @ (1..)]) = (&play.steps[..], &play.by[..])
                        && !board.overshoots(step, by)
                    {
                        reached.push((step, by.unsigned_abs()));
                    }
                },
            );
        }
        let exposure = |(peg, hole)| {
            let &(step, holes) = reached.iter().find(|(step, _)| step.to == Place::Track(hole))?;
            Some(Exposure { peg, behind: step.peg, holes })
        };
        self.on_track(board).into_iter().filter_map(exposure).collect()
    }

    /// Whether any peg of the team stands this many holes in front of an opponent's.
    pub(crate) fn has_peg_in_front_by(&self, holes: u8) -> bool {
        let length = self.board.size().track_length();
        let is_opponents = |hole| self.board.occupant(hole).map(|peg| self.is_opponent(peg.seat()));
        (0..length).any(|hole| is_opponents(hole) == Some(true) && is_opponents((hole + holes) % length) == Some(false))
    }

    /// A peg walks on, out of the reach of every opponent that could have walked onto it.
    pub(crate) fn escapes(&self) -> Option<Fact> {
        let still = self.exposures();
        let has_escaped = |it: &Exposure| {
            self.ours().any(|shift| shift.peg == it.peg && shift.gain > 0)
                && still.iter().all(|other| other.peg != it.peg)
        };
        let Exposure { peg, behind, holes } = self.exposures_on(&self.before.board).into_iter().find(has_escaped)?;
        Some(Fact::Escapes { peg, other: behind, holes: holes.into() })
    }

    /// A peg stands where an opponent that has a peg in start comes out.
    pub(crate) fn is_on_a_come_out(&self) -> Option<Fact> {
        let pegs = self.on_track(&self.board);
        let opponents = self.board.size().seats().filter(|&seat| self.is_opponent(seat));
        opponents.filter(|&seat| self.board.first_in_start(seat).is_some()).find_map(|seat| {
            pegs.iter().find(|&&(_, hole)| hole == seat.come_out()).map(|&(peg, _)| Fact::OnComeOut { peg, seat })
        })
    }
}

fn ranks_in_play(board: &Board) -> impl Iterator<Item = Rank> {
    Rank::ALL.into_iter().filter(|&rank| rank != Rank::Joker || board.rule_set().jokers() > 0)
}
