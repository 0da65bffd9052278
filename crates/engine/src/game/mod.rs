//! A whole game, hidden cards and all.

mod state;

use std::collections::VecDeque;

use arrayvec::ArrayVec;

pub use self::state::GameState;
use crate::{
    Action, Board, Card, Choice, Draw, Draws, Hand, MAX_SEATS, Misfit, Observation, Outcome, Position, Refusal,
    Relocation, Relocations, RuleSet, Seat, Seed, TableSize, Team,
};

/// How far a game has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The dealer's right may cut.
    Cut,
    /// Turns are being taken.
    Play,
    /// Won by a team, or ended without a winner.
    Over(Option<Team>),
}

/// A game from the shuffle to the win.
///
/// ```
/// use pegs_engine::{Action, Game, Refusal, RuleSet, Seat, Seed, TableSize};
///
/// let mut game = Game::under(TableSize::Four, RuleSet::default(), Seat::FIRST, Seed::from([1; 32]));
/// assert_eq!(game.decide(game.dealer(), &Action::Cut { at: 0 }), Err(Refusal::NotYourTurn));
///
/// game.apply(&game.decide(game.turn(), &Action::Cut { at: 0 })?)?;
/// assert_eq!(game.hand(game.turn()).len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    board: Board,
    phase: Phase,
    dealer: Seat,
    turn: Seat,
    hands: [Hand; MAX_SEATS],
    discards_in_a_row: [u8; MAX_SEATS],
    draw_pile: VecDeque<Card>,
    discard_pile: Vec<Card>,
    seed: Seed,
    reshuffles: u64,
}

impl Game {
    /// A game whose deck is shuffled from `seed`, ready for the cut.
    pub fn under(size: TableSize, rules: RuleSet, dealer: Seat, seed: Seed) -> Self {
        Self::shuffled(size, rules, dealer, seed, seed.deck_under(size, &rules))
    }

    /// A stored game, whose deck (top card first) was shuffled before.
    pub fn restore_under(
        size: TableSize,
        rules: RuleSet,
        dealer: Seat,
        seed: Seed,
        deck: Vec<Card>,
    ) -> Result<Self, Misfit> {
        if !size.has(dealer) || !rules.teams().fit(size) {
            return Err(Misfit("the dealer or the teams don't fit the table"));
        }
        if !same_cards(deck.clone(), rules.deck(size)) {
            return Err(Misfit("the deck is not complete"));
        }
        Ok(Self::shuffled(size, rules, dealer, seed, deck))
    }

    fn shuffled(size: TableSize, rules: RuleSet, dealer: Seat, seed: Seed, deck: Vec<Card>) -> Self {
        Self {
            board: Board::under(size, rules),
            phase: Phase::Cut,
            dealer,
            turn: size.right_of(dealer),
            hands: Default::default(),
            discards_in_a_row: [0; MAX_SEATS],
            draw_pile: deck.into(),
            discard_pile: Vec::new(),
            seed,
            reshuffles: 0,
        }
    }

    /// The pegs and the rules.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// How far the game has got.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// Who dealt.
    pub const fn dealer(&self) -> Seat {
        self.dealer
    }

    /// Who cuts or plays next; once the game is won, who won it.
    pub const fn turn(&self) -> Seat {
        self.turn
    }

    /// A seat's cards. Secret.
    pub fn hand(&self, seat: Seat) -> &Hand {
        &self.hands[seat.index()]
    }

    /// The draw pile, top card first. Secret, but for its length.
    pub const fn draw_pile(&self) -> &VecDeque<Card> {
        &self.draw_pile
    }

    /// The cards played since the last shuffle, oldest first.
    pub fn discard_pile(&self) -> &[Card] {
        &self.discard_pile
    }

    /// The seed. Secret until the game is over.
    pub const fn seed(&self) -> Seed {
        self.seed
    }

    /// What `seat` would have to choose from, were it on turn.
    pub fn position(&self, seat: Seat) -> Position {
        let discards = self.discards_in_a_row[seat.index()];
        Position { board: self.board, seat, hand: self.hand(seat).clone(), discards }
    }

    /// What `seat` knows.
    pub fn view(&self, seat: Seat) -> Observation {
        Observation {
            position: self.position(seat),
            hand_sizes: self.hands.each_ref().map(|hand| hand.len() as u8),
            discards_in_a_row: self.discards_in_a_row,
            played: self.discard_pile.clone(),
        }
    }

    /// What would come of `seat` taking `action`. Changes nothing.
    pub fn decide(&self, seat: Seat, action: &Action) -> Result<Outcome, Refusal> {
        let choice = match (self.phase, action) {
            (Phase::Over(_), _) => return Err(Refusal::GameOver),
            _ if seat != self.turn => return Err(Refusal::NotYourTurn),
            (Phase::Cut, &Action::Cut { at }) if usize::from(at) < self.draw_pile.len() => {
                return Ok(Outcome::Cut { at });
            }
            (Phase::Cut, Action::Cut { .. }) => return Err(Refusal::CutOutOfRange),
            (Phase::Cut, _) => return Err(Refusal::MustCut),
            (Phase::Play, _) => self.position(seat).choice_in_play(action)?,
        };
        let card = choice.card();
        let moves = match choice {
            Choice::Play(_, play) => play.relocations(&self.board),
            Choice::Discard(_) => Relocations::new(),
        };
        // The pile is rarely this low, so the board is rarely moved twice.
        let runs_out = self.draw_pile.len() < Draws::new().capacity()
            && self.board_after(&moves).is_ok_and(|after| self.drawers(&after, &moves).len() > self.draw_pile.len());
        let reshuffle = runs_out.then(|| {
            let mut cards = [self.discard_pile(), &[card]].concat();
            self.seed.shuffle(self.reshuffles + 1, &mut cards);
            cards
        });
        Ok(Outcome::Turn { card, moves, reshuffle })
    }

    /// Carries out an outcome of [`decide`](Self::decide), and returns the cards drawn after a turn.
    /// It checks that the outcome fits, but not that it was legal. After an error the game is unchanged.
    pub fn apply(&mut self, outcome: &Outcome) -> Result<Draws, Misfit> {
        match (self.phase, outcome) {
            (Phase::Cut, &Outcome::Cut { at }) if usize::from(at) < self.draw_pile.len() => {
                self.deal(at.into());
                Ok(Draws::new())
            }
            (Phase::Play, Outcome::Turn { card, moves, reshuffle }) => {
                self.take_turn(*card, moves, reshuffle.as_deref())
            }
            _ => Err(Misfit("it is not the time for it")),
        }
    }

    /// Ends an unfinished game without a winner.
    pub fn abandon(&mut self) {
        if !matches!(self.phase, Phase::Over(_)) {
            self.phase = Phase::Over(None);
        }
    }

    fn deal(&mut self, cut: usize) {
        let size = self.board.size();
        self.draw_pile.rotate_left(cut);
        self.turn = size.left_of(self.dealer);
        self.phase = Phase::Play;
        // The first turn's draw is the next card round.
        let rules = self.board.rule_set();
        let cards = rules.hand_dealt() * (size.count() - 1) + rules.hand_on_turn();
        let mut seat = self.turn;
        for card in self.draw_pile.drain(..cards) {
            self.hands[seat.index()].push(card);
            seat = size.left_of(seat);
        }
    }

    fn take_turn(&mut self, card: Card, moves: &[Relocation], reshuffle: Option<&[Card]>) -> Result<Draws, Misfit> {
        let seat = self.turn.index();
        let held = self.hands[seat].iter().position(|&held| held == card).ok_or(Misfit("the card is not held"))?;
        let board = self.board_after(moves)?;
        let drawers = self.drawers(&board, moves);
        if (drawers.len() > self.draw_pile.len()) != reshuffle.is_some()
            || reshuffle.is_some_and(|cards| !same_cards(cards.to_vec(), [self.discard_pile(), &[card]].concat()))
        {
            return Err(Misfit("the reshuffle doesn't match the piles"));
        }

        self.board = board;
        self.discard_pile.push(self.hands[seat].remove(held));
        self.discards_in_a_row[seat] =
            if moves.is_empty() { self.discards_in_a_row[seat].saturating_add(1) } else { 0 };
        if let Some(cards) = reshuffle {
            self.draw_pile.extend(cards);
            self.discard_pile.clear();
            self.reshuffles += 1;
        }
        match board.winner() {
            Some(team) => self.phase = Phase::Over(Some(team)),
            None => self.turn = board.size().left_of(self.turn),
        }
        let cards = self.draw_pile.drain(..drawers.len());
        let draws: Draws = drawers.into_iter().zip(cards).map(|(seat, card)| Draw { seat, card }).collect();
        for draw in &draws {
            self.hands[draw.seat.index()].push(draw.card);
        }
        Ok(draws)
    }

    fn board_after(&self, moves: &[Relocation]) -> Result<Board, Misfit> {
        let mut board = self.board;
        for moved in moves {
            if !board.size().has(moved.peg.seat()) || !board.has_place(moved.to) || board.place(moved.peg) != moved.from
            {
                return Err(Misfit("a peg is not where it should be"));
            }
            board.put(moved.peg, moved.to);
        }
        if board.is_sound() { Ok(board) } else { Err(Misfit("two pegs share a hole")) }
    }

    /// Who draws a card once the seat on turn has made `moves` and left the board `after`.
    fn drawers(&self, after: &Board, moves: &[Relocation]) -> ArrayVec<Seat, 2> {
        if after.winner().is_some() {
            return ArrayVec::new();
        }
        let next = after.size().left_of(self.turn);
        let rules = self.board.rule_set();
        let replaces = moves.is_empty() || rules.hand_on_turn() == rules.hand_dealt();
        let tops_up = self.hand(next).len() < rules.hand_on_turn();
        replaces.then_some(self.turn).into_iter().chain(tops_up.then_some(next)).collect()
    }
}

fn same_cards(mut these: Vec<Card>, mut those: Vec<Card>) -> bool {
    these.sort_unstable();
    those.sort_unstable();
    these == those
}
