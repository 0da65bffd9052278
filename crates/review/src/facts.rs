//! Plain facts about what a choice leads to.

use pegs_engine::{Board, Card, Choice, Hand, Peg, Place, Play, Position, Rank, Seat, for_each_play};

/// The board and the hand after a choice.
pub(crate) struct After<'a> {
    before: &'a Position,
    choice: &'a Choice,
    board: Board,
    kept: Hand,
    /// The colour that the seat moves.
    colour: Seat,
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
        let colour = before.board.colours_moved_by(before.seat).first().copied().unwrap_or(before.seat);
        Self { before, choice, board, kept, colour }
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

    fn is_like(&self, this: Card, that: Card) -> bool {
        let does = |card: Card| (card.rank().powers(self.board.rules()), card.rank().comes_out());
        does(this) == does(that)
    }

    pub(crate) const fn card(&self) -> Card {
        self.choice.card()
    }

    /// Whether the hand still has a card that does what `card` does.
    pub(crate) fn keeps_one_like(&self, card: Card) -> bool {
        self.kept.iter().any(|&kept| self.is_like(kept, card))
    }

    const fn play(&self) -> Option<&Play> {
        if let Choice::Play(_, play) = self.choice { Some(play) } else { None }
    }

    fn is_opponent(&self, seat: Seat) -> bool {
        self.board.team(seat) != self.board.team(self.colour)
    }

    fn holes_gained_by(&self, counts: impl Fn(Peg) -> bool) -> i32 {
        let gain = |peg| i32::from(self.before.board.distance_to_go(peg)) - i32::from(self.board.distance_to_go(peg));
        self.board.size().pegs().filter(|&peg| counts(peg)).map(gain).sum()
    }

    pub(crate) fn own_gain(&self) -> i32 {
        self.holes_gained_by(|peg| peg.seat() == self.colour)
    }

    pub(crate) fn partners_gain(&self) -> i32 {
        self.holes_gained_by(|peg| peg.seat() != self.colour && !self.is_opponent(peg.seat()))
    }

    /// The holes lost by the opponents' pegs that went to start.
    pub(crate) fn holes_hit(&self) -> i32 {
        -self.holes_gained_by(|peg| self.is_opponent(peg.seat()) && self.board.place(peg) == Place::Start)
    }

    /// The holes gained by the peg that gained most. Coming out counts only with a joker.
    pub(crate) fn longest_leap(&self) -> i32 {
        let leap = |peg| self.holes_gained_by(|other| other == peg);
        let is_leap = |&peg: &Peg| self.card() == Card::JOKER || self.before.board.place(peg) != Place::Start;
        self.colour.pegs().filter(is_leap).map(leap).max().unwrap_or(0)
    }

    fn moves_own(&self, matches: impl Fn(Place, Place) -> bool) -> bool {
        let mut changes = self.colour.pegs().map(|peg| (self.before.board.place(peg), self.board.place(peg)));
        changes.any(|(from, to)| from != to && matches(from, to))
    }

    pub(crate) fn enters_home(&self) -> bool {
        self.moves_own(|from, to| matches!((from, to), (Place::Track(_), Place::Home(_))))
    }

    pub(crate) fn moves_in_home(&self) -> bool {
        self.moves_own(|from, _| matches!(from, Place::Home(_)))
    }

    pub(crate) fn comes_out(&self) -> bool {
        self.moves_own(|from, _| from == Place::Start)
    }

    pub(crate) fn passes_home(&self) -> bool {
        let mut walks = self.play().into_iter().flat_map(|play| play.steps.iter().zip(&play.by));
        walks.any(|(&step, &by)| self.before.board.overshoots(step, by))
    }

    /// Whether it takes a peg into home and leaves it in front of an empty hole.
    pub(crate) fn stops_short_in_home(&self) -> bool {
        let is_free = |hole| self.colour.pegs().all(|peg| self.board.place(peg) != Place::Home(hole));
        self.moves_own(|from, to| match (from, to) {
            (Place::Track(_), Place::Home(hole)) => (hole + 1..=5).any(is_free),
            _ => false,
        })
    }

    /// A kept card with a play that `counts`, were the board still like this on the seat's next turn.
    fn card_with_play(&self, counts: impl Fn(&Play) -> bool) -> Option<Card> {
        self.kept.iter().copied().filter(|&card| card != Card::JOKER).find(|card| {
            let mut found = false;
            for_each_play(&self.board, self.before.seat, card.rank(), |play| found |= counts(play));
            found
        })
    }

    pub(crate) fn card_that_enters_home(&self) -> Option<Card> {
        let enters = |from, to| matches!((from, to), (Place::Track(_), Place::Home(_)));
        self.card_with_play(|play| play.steps.iter().any(|step| enters(self.board.place(step.peg), step.to)))
    }

    pub(crate) fn card_that_hits(&self) -> Option<Card> {
        self.card_with_play(|play| play.hits.iter().any(|hit| hit.to == Place::Start))
    }

    fn backs_up(&self, play: &Play) -> bool {
        let is_nearer = |peg: Peg, to| self.board.distance_from(to, peg.seat()) < self.board.distance_to_go(peg);
        play.by[..] == [-8] && is_nearer(play.steps[0].peg, play.steps[0].to)
    }

    /// Whether a kept 8 can back a peg up to its in-spot or beyond.
    pub(crate) fn can_back_up(&self) -> bool {
        self.card_with_play(|play| self.backs_up(play)).is_some()
    }

    /// Whether an 8 could do that, held or not.
    pub(crate) fn could_back_up(&self) -> bool {
        let mut found = false;
        for_each_play(&self.board, self.before.seat, Rank::Eight, |play| found |= self.backs_up(play));
        found
    }

    /// The colour's holes on the track, the nearest to home first.
    fn own_holes(&self) -> Vec<u8> {
        let mut pegs: Vec<Peg> = self.colour.pegs().collect();
        pegs.sort_by_key(|&peg| self.board.distance_to_go(peg));
        let hole = |peg| if let Place::Track(hole) = self.board.place(peg) { Some(hole) } else { None };
        pegs.into_iter().filter_map(hole).collect()
    }

    /// Each own hole that an opponent's peg could hit with one card, with how far behind that peg is.
    pub(crate) fn exposures(&self) -> Vec<(u8, u8)> {
        let (size, mut found) = (self.board.size(), Vec::new());
        for (opponent, rank) in
            size.seats().filter(|&seat| self.is_opponent(seat)).flat_map(|seat| Rank::ALL.map(|rank| (seat, rank)))
        {
            for_each_play(&self.board, opponent, rank, |play| {
                let walk = (&play.steps[..], &play.by[..]);
                if let ([step], &[by @ (1..)]) = walk
                    && let Place::Track(hole) = step.to
                    && !self.board.overshoots(*step, by)
                {
                    found.push((hole, by.unsigned_abs()));
                }
            });
        }
        self.own_holes().into_iter().filter_map(|own| found.iter().copied().find(|&(hole, _)| hole == own)).collect()
    }

    /// Whether an own peg stands where an opponent that has a peg in start comes out.
    pub(crate) fn is_on_a_come_out(&self) -> bool {
        let waiting = |&seat: &Seat| self.is_opponent(seat) && self.board.first_in_start(seat).is_some();
        self.board.size().seats().filter(waiting).any(|seat| self.own_holes().contains(&seat.come_out()))
    }
}
