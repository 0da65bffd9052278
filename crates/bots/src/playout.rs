//! A simulated game, for search and for training. The caller supplies the cards.

use pegs_engine::{Board, Card, Choice, MAX_SEATS, Position, Rank, Seat, Suit};

use crate::{
    cards::{CardCounts, RankTable},
    choices::{Breadth, choices},
    evaluation::share_of_lead,
    scorer::{LeadEstimate, Scorer},
    shortlist::{Candidate, Cutoff},
};

/// The pegs and every seat's hand.
#[derive(Debug, Clone)]
pub(crate) struct Playout {
    position: Position,
    hands: [CardCounts; MAX_SEATS],
    discards_in_a_row: [u8; MAX_SEATS],
    /// For each seat, as of its last turn: the colour it moved, and what its hand was worth.
    last_turns: [(Seat, f32); MAX_SEATS],
}

impl Playout {
    pub(crate) fn new(
        board: Board,
        seat: Seat,
        hands: [CardCounts; MAX_SEATS],
        discards_in_a_row: [u8; MAX_SEATS],
    ) -> Self {
        let position = Position { board, seat, hand: Default::default(), discards: 0 };
        Self { position, hands, discards_in_a_row, last_turns: [(seat, 0.0); _] }
    }

    pub(crate) const fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) const fn board(&self) -> &Board {
        &self.position.board
    }

    /// The seat on turn.
    pub(crate) const fn seat(&self) -> Seat {
        self.position.seat
    }

    /// The hand of the seat on turn.
    pub(crate) const fn hand(&self) -> CardCounts {
        self.hands[self.seat().index()]
    }

    /// The hands that the seat on turn can't see.
    pub(crate) fn other_hands(&self) -> impl Iterator<Item = &CardCounts> {
        self.board().size().seats().filter(|&seat| seat != self.seat()).map(|seat| &self.hands[seat.index()])
    }

    /// Gives the seat on turn a card, and lists its choices. Drawing one card a turn, always at its beginning, comes
    /// to the same as either `draw` rule.
    pub(crate) fn begin_turn(&mut self, drawn: Option<Rank>) -> Vec<Choice> {
        let seat = self.seat().index();
        if let Some(kind) = drawn {
            self.hands[seat].add(kind);
        }
        self.position.hand.clear();
        self.position.hand.extend(self.hands[seat].kinds().map(|kind| Card::new(kind, Suit::Spades)));
        self.position.discards = self.discards_in_a_row[seat];
        choices(&self.position, Breadth::NARROW)
    }

    /// Carries out a choice, and passes the turn on.
    pub(crate) fn end_turn(&mut self, ranks: &RankTable, &Candidate { choice, colour, rating, .. }: &Candidate) {
        let seat = self.seat();
        let discards = &mut self.discards_in_a_row[seat.index()];
        match choice {
            Choice::Play(_, play) => {
                self.position.board.apply(play);
                *discards = 0;
            }
            Choice::Discard(_) => *discards = discards.saturating_add(1),
        }
        self.hands[seat.index()].remove(ranks.kind(choice.card()));
        self.last_turns[seat.index()] = (colour, rating.hand);
        self.position.seat = self.board().size().left_of(seat);
    }

    /// Plays a whole turn: with the critic for the team of `own_seat`, and as `normal` does for the others.
    /// Returns false if the game has been won, after which no turn may follow.
    pub(crate) fn take_turn(&mut self, scorer: &mut Scorer, drawn: Option<Rank>, own_seat: Seat) -> bool {
        let is_own_team = self.board().team(self.seat()) == self.board().team(own_seat);
        let choices = self.begin_turn(drawn);
        let limits = if is_own_team { Cutoff::NARROW } else { Cutoff::ONE };
        let Some(&best) = scorer.score(&self.position, self.hand(), &choices, limits).first() else { return false };
        self.end_turn(scorer.ranks, &best);
        true
    }

    /// The lead of a seat's team, hands included, just after the seat's turn or at the end of the game.
    pub(crate) fn estimate_lead(&self, scorer: &mut Scorer, seat: Seat) -> LeadEstimate {
        let board = self.board();
        let mut estimate =
            scorer.estimate_lead(board, seat, self.last_turns[seat.index()].0, &self.hands[seat.index()]);
        if estimate.correction.is_some() {
            let hand = |other: Seat| share_of_lead(board, seat, other) * self.last_turns[other.index()].1;
            estimate.lead += board.size().seats().map(hand).sum::<f32>();
        }
        estimate
    }
}

/// The cards that a seat keeps between turns, if it draws as in [`Playout::begin_turn`].
pub(crate) const fn cards_kept(board: &Board) -> usize {
    board.rule_set().hand_on_turn() - 1
}
