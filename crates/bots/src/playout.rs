//! An imagined game, for search and for learning. Whoever runs it makes up the cards.

use pegs_engine::{Board, Card, Choice, DrawTime, MAX_SEATS, Position, Rank, Seat, Suit};

use crate::{
    cards::{Guide, Tally},
    evaluation::{Judge, Outlook, Weights},
};

/// The pegs and every seat's hand.
#[derive(Debug, Clone)]
pub(crate) struct Playout {
    position: Position,
    hands: [Tally; MAX_SEATS],
    discards_in_a_row: [u8; MAX_SEATS],
}

impl Playout {
    pub(crate) fn new(board: Board, seat: Seat, hands: [Tally; MAX_SEATS], discards_in_a_row: [u8; MAX_SEATS]) -> Self {
        let position = Position { board, seat, hand: Default::default(), discards: 0 };
        Self { position, hands, discards_in_a_row }
    }

    pub(crate) const fn board(&self) -> &Board {
        &self.position.board
    }

    /// The seat on turn.
    pub(crate) const fn seat(&self) -> Seat {
        self.position.seat
    }

    /// The hands that the seat on turn can't see.
    pub(crate) fn other_hands(&self) -> impl Iterator<Item = &Tally> {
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
        self.position.legal_actions()
    }

    pub(crate) fn judge<'a>(&'a self, weights: &'a Weights, guide: &'a Guide, outlook: &Outlook) -> Judge<'a> {
        Judge::new(weights, guide, outlook, &self.position, self.hands[self.seat().index()])
    }

    /// Carries out a choice, and passes the turn on.
    pub(crate) fn end_turn(&mut self, guide: &Guide, choice: &Choice) {
        let seat = self.seat();
        let discards = &mut self.discards_in_a_row[seat.index()];
        match choice {
            Choice::Play(_, play) => {
                self.position.board.apply(play);
                *discards = 0;
            }
            Choice::Discard(_) => *discards = discards.saturating_add(1),
        }
        self.hands[seat.index()].remove(guide.kind(choice.card()));
        self.position.seat = self.board().size().left_of(seat);
    }
}

/// The cards that a seat keeps between turns, if it draws as in [`Playout::begin_turn`].
pub(crate) const fn cards_kept(board: &Board) -> usize {
    match board.rules().draw {
        DrawTime::Before => 5,
        DrawTime::After => 4,
    }
}
