//! One seat's turn: the list of legal actions.

use std::{cell::Cell, ops::Range};

use crate::{
    Action, Board, Card, Choice, Hand, JokerRule, Place, Play, Rank, Refusal, Seat, SplitPart, Step, for_each_play,
    for_each_play_where, plays::come_out,
};

/// All that decides what a seat may do on its turn.
///
/// ```
/// use pegs_engine::{Board, Choice, Position, Rules, Seat, TableSize};
///
/// // With every peg in start, only the king has a play, so it must be played.
/// let (three, king) = ("3C".parse()?, "KH".parse()?);
/// let board = Board::new(TableSize::Four, Rules::default());
/// let position = Position { board, seat: Seat::FIRST, hand: [three, king].into_iter().collect(), discards: 0 };
/// assert!(matches!(position.legal_actions()[..], [Choice::Play(card, _)] if card == king));
/// # Ok::<(), pegs_engine::Misspelt>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    /// The pegs and the rules.
    pub board: Board,
    /// The seat on turn.
    pub seat: Seat,
    /// Its cards, after drawing.
    pub hand: Hand,
    /// Its discards in a row, for `mercy`.
    pub discards: u8,
}

impl Position {
    /// Every legal action, for every distinct card. Empty only if the game has been won.
    ///
    /// Of a colour's pegs in start only the lowest is named.
    pub fn legal_actions(&self) -> Vec<Choice> {
        let Self { board, seat, .. } = self;
        if board.winner().is_some() {
            return Vec::new();
        }
        let mut choices = Vec::with_capacity(16);
        // Cards of one rank have the same plays, so those are found once and then copied.
        let mut found: [Option<Range<usize>>; Rank::ALL.len()] = Default::default();
        for card in self.distinct_cards() {
            let first = choices.len();
            if let Some(same) = found[card.rank() as usize].clone() {
                choices.extend_from_within(same);
                for choice in &mut choices[first..] {
                    let (Choice::Play(used, _) | Choice::Discard(used)) = choice;
                    *used = card;
                }
            } else {
                for_each_play(board, *seat, card.rank(), |play| choices.push(Choice::Play(card, play.clone())));
                found[card.rank() as usize] = Some(first..choices.len());
            }
        }

        if !choices.iter().any(|choice| self.obliges(choice.card())) {
            choices.extend(self.instead_of_playing());
        }
        choices
    }

    /// Whether having a play for this card forbids a discard.
    pub fn obliges(&self, card: Card) -> bool {
        card != Card::JOKER || self.board.rule_set().keys.joker == JokerRule::Forced
    }

    /// What may be done when no card that [obliges](Self::obliges) has a play: the discards, and coming out by mercy.
    pub fn instead_of_playing(&self) -> Vec<Choice> {
        let Self { board, seat, .. } = self;
        let mut choices: Vec<_> = self.distinct_cards().map(Choice::Discard).collect();
        if self.has_earned_mercy() {
            for card in self.distinct_cards().filter(|card| card.rank() != Rank::Joker) {
                for colour in board.colours_moved_by(*seat) {
                    come_out(board, colour, &mut |play| choices.push(Choice::Play(card, play.clone())));
                }
            }
        }
        choices
    }

    /// The cards of the hand, each once.
    pub fn distinct_cards(&self) -> impl Iterator<Item = Card> {
        self.hand.iter().enumerate().filter(|&(index, card)| !self.hand[..index].contains(card)).map(|(_, &card)| card)
    }

    fn is_obliged(&self) -> bool {
        // Once a play is known, no more splits are tried.
        let has_play = Cell::new(false);
        for card in self.distinct_cards().filter(|&card| self.obliges(card)) {
            for_each_play_where(&self.board, self.seat, card.rank(), |_| !has_play.get(), |_| has_play.set(true));
        }
        has_play.get()
    }

    fn has_earned_mercy(&self) -> bool {
        self.board.rule_set().keys.mercy.is_due(self.discards)
    }

    /// The legal choice that an action asks for, found without listing the others.
    pub fn choice(&self, action: &Action) -> Result<Choice, Refusal> {
        if self.board.winner().is_some() { Err(Refusal::GameOver) } else { self.choice_in_play(action) }
    }

    /// The same, where the game is known not to be won.
    pub(crate) fn choice_in_play(&self, action: &Action) -> Result<Choice, Refusal> {
        match action {
            Action::Play { card, steps } => self.find(*card, Some(steps)),
            Action::Discard { card } => self.find(*card, None),
            Action::Cut { .. } => Err(Refusal::AlreadyCut),
        }
    }

    /// Finds playing `card` with `steps`, or discarding it if there are none, on the list of legal actions.
    fn find(&self, card: Card, steps: Option<&[Step]>) -> Result<Choice, Refusal> {
        if !self.hand.contains(&card) {
            return Err(Refusal::CardNotHeld);
        }
        let instead = || {
            let choices = if self.is_obliged() { Vec::new() } else { self.instead_of_playing() };
            choices.into_iter().filter(|choice| choice.card() == card)
        };
        let Some(steps) = steps else {
            return instead().find(|choice| matches!(choice, Choice::Discard(_))).ok_or(Refusal::MustPlay);
        };
        let is_asked = |play: &Play| steps.iter().map(|&step| self.as_listed(step)).eq(play.steps.iter().copied());
        // A card's own plays are on the list whatever else is held. Only coming out by mercy depends on that.
        let mut found = None;
        let is_asked_peg =
            |part: SplitPart| steps.get(usize::from(!part.is_first)).is_some_and(|step| step.peg == part.peg);
        for_each_play_where(&self.board, self.seat, card.rank(), is_asked_peg, |play| {
            if found.is_none() && is_asked(play) {
                found = Some(Choice::Play(card, play.clone()));
            }
        });
        found
            .or_else(|| instead().find(|choice| matches!(choice, Choice::Play(_, play) if is_asked(play))))
            .ok_or_else(|| self.why_illegal(card.rank(), steps))
    }

    /// Any peg in start stands for the lowest.
    fn as_listed(&self, step: Step) -> Step {
        match (self.board.place(step.peg), self.board.first_in_start(step.peg.seat())) {
            (Place::Start, Some(peg)) => Step { peg, ..step },
            _ => step,
        }
    }
}
