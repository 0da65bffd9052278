//! The games of a table: the one being played, whose turn it is since when, and the turn that can be taken back.

use std::sync::Arc;

use pegs_engine::{Game, Outcome, Phase, Seat};
use pegs_protocol::{Event, EventInfo, MemberId, Status};

use crate::{Millis, room::Seating};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Games {
    /// The game being played, or just finished; none in the lobby.
    pub(crate) current: Option<Arc<Game>>,
    pub(crate) dealt: u32,
    pub(crate) last_dealer: Option<Seat>,
    pub(crate) turn_id: u64,
    /// When the table began to wait for what it now waits for: a move, or outside a game the host.
    pub(crate) turn_since: Millis,
    pub(crate) undo: Option<TakeBackPoint>,
}

/// The latest turn that a person took, for as long as only other seats' bots have moved since.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TakeBackPoint {
    pub(crate) member: MemberId,
    pub(crate) seq: u64,
    pub(crate) turn_id: u64,
    pub(crate) before: Arc<Game>,
    /// The person has drawn a card since.
    pub(crate) new_card: bool,
    pub(crate) times_asked: u8,
}

impl Games {
    pub(crate) fn status(&self) -> Status {
        match self.current.as_deref().map(Game::phase) {
            None => Status::Lobby,
            Some(Phase::Cut | Phase::Play) => Status::Playing,
            Some(Phase::Over(_)) => Status::Finished,
        }
    }

    pub(crate) fn deal(&mut self, number: u32, turn_id: u64, game: Game, at: Millis) -> Event {
        let dealer = game.dealer();
        let current = Some(Arc::new(game));
        *self = Self { current, dealt: number, last_dealer: Some(dealer), turn_id, turn_since: at, undo: None };
        Event::Dealt { game: number, dealer }
    }

    /// Carries out a cut or a turn, which is stored as entry `seq`.
    pub(crate) fn take_turn(
        &mut self,
        outcome: Outcome,
        bot: bool,
        seating: &Seating,
        (seq, at): (u64, Millis),
    ) -> Result<EventInfo, String> {
        let before = self.current.clone().ok_or("there is no game")?;
        let (seat, turn_id, mut game) = (before.turn(), self.turn_id, Game::clone(&before));
        let draws = game.apply(&outcome).map_err(|misfit| misfit.to_string())?;
        let winner = if let Phase::Over(winner) = game.phase() { winner } else { None };
        self.next_turn(game, at);

        let (card, moves, reshuffled) = match outcome {
            Outcome::Cut { at } => return Ok(Event::Cut { seat, at }.into()),
            Outcome::Turn { card, moves, reshuffle } => (card, moves, reshuffle.is_some()),
        };
        let effects = before.board().effects(card, &moves);
        self.undo = match seating.member_at(seat) {
            _ if winner.is_some() => None,
            Some(member) if !bot => {
                Some(TakeBackPoint { member, seq, turn_id, before, new_card: false, times_asked: 0 })
            }
            holder => self.undo.take().filter(|undo| Some(undo.member) != holder),
        };
        if let Some(undo) = &mut self.undo {
            undo.new_card |= draws.iter().any(|draw| seating.member_at(draw.seat) == Some(undo.member));
        }
        let event = if moves.is_empty() {
            Event::Discard { seat, card, bot, reshuffled }
        } else {
            Event::Play { seat, card, moves: moves.to_vec(), bot, reshuffled, winner }
        };
        Ok(EventInfo { event, effects, member: None })
    }

    /// Returns to the start of turn `turn_id`, and gives the `seq` that stored it.
    pub(crate) fn take_back(&mut self, turn_id: u64, at: Millis) -> Result<u64, String> {
        let undo = self.undo.take().filter(|undo| undo.turn_id == turn_id).ok_or("that turn can't be taken back")?;
        self.next_turn(Arc::unwrap_or_clone(undo.before), at);
        Ok(undo.seq)
    }

    pub(crate) fn abandon(&mut self, at: Millis) -> Result<(), String> {
        let mut game = self.current.as_deref().cloned().ok_or("there is no game to end")?;
        game.abandon();
        self.next_turn(game, at);
        self.undo = None;
        Ok(())
    }

    fn next_turn(&mut self, game: Game, at: Millis) {
        self.current = Some(Arc::new(game));
        self.turn_id += 1;
        self.turn_since = at;
    }
}
