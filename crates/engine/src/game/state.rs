//! A game taken apart and put together again, so that it can be stored between two turns.

use super::{Game, Phase, same_cards};
use crate::{Board, Card, Hand, MAX_SEATS, Misfit, Seat, Seed};

/// Everything about a [`Game`], with open fields.
///
/// ```
/// use pegs_engine::{Game, GameState, Rules, Seat, Seed, TableSize};
///
/// let game = Game::new(TableSize::Six, Rules::default(), Seat::FIRST, Seed::from([3; 32]));
/// let mut state = GameState::from(&game);
/// assert_eq!(Game::try_from(state.clone()), Ok(game));
///
/// state.draw_pile.pop();
/// assert!(Game::try_from(state).is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameState {
    /// The pegs and the rules.
    pub board: Board,
    /// How far the game has got.
    pub phase: Phase,
    /// Who dealt.
    pub dealer: Seat,
    /// Who cuts or plays next.
    pub turn: Seat,
    /// Each seat's cards.
    pub hands: [Hand; MAX_SEATS],
    /// Each seat's discards in a row.
    pub discards_in_a_row: [u8; MAX_SEATS],
    /// Top card first.
    pub draw_pile: Vec<Card>,
    /// Oldest card first.
    pub discard_pile: Vec<Card>,
    /// What every shuffle follows from.
    pub seed: Seed,
    /// How often the discards have been shuffled.
    pub reshuffles: u64,
}

impl From<&Game> for GameState {
    fn from(game: &Game) -> Self {
        let Game { board, phase, dealer, turn, hands, discards_in_a_row, draw_pile, discard_pile, seed, reshuffles } =
            game.clone();
        let draw_pile = draw_pile.into();
        Self { board, phase, dealer, turn, hands, discards_in_a_row, draw_pile, discard_pile, seed, reshuffles }
    }
}

impl TryFrom<GameState> for Game {
    type Error = Misfit;

    /// Checks that the game can go on from here, but not that it could have got here.
    fn try_from(state: GameState) -> Result<Self, Misfit> {
        state.check()?;
        let GameState {
            board,
            phase,
            dealer,
            turn,
            hands,
            discards_in_a_row,
            draw_pile,
            discard_pile,
            seed,
            reshuffles,
        } = state;
        let draw_pile = draw_pile.into();
        Ok(Self { board, phase, dealer, turn, hands, discards_in_a_row, draw_pile, discard_pile, seed, reshuffles })
    }
}

impl GameState {
    fn check(&self) -> Result<(), Misfit> {
        let (size, rules) = (self.board.size(), self.board.rule_set());
        let (teams, deck) = (rules.teams(), rules.deck(size));
        let deck_size = deck.len();
        if !size.has(self.dealer) || !size.has(self.turn) || !teams.fit(size) {
            return Err(Misfit("the dealer, the turn or the teams don't fit the table"));
        }
        let hands = &self.hands[..size.count()];
        let cards = hands.iter().flatten().chain(&self.draw_pile).chain(&self.discard_pile);
        if !same_cards(cards.copied().collect(), deck) {
            return Err(Misfit("the deck is not complete"));
        }
        let fits_phase = match self.phase {
            Phase::Cut => self.draw_pile.len() == deck_size,
            Phase::Play => self.board.winner().is_none() && !hands[self.turn.index()].is_empty(),
            Phase::Over(winner) => winner.is_none_or(|team| team.index() < teams.index()),
        };
        if fits_phase { Ok(()) } else { Err(Misfit("the cards or the pegs don't fit the phase")) }
    }
}
