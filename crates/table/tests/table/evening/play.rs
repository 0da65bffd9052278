//! Taking turns.

use pegs_engine::{Action, Choice};
use pegs_protocol::Status;
use pegs_table::Millis;
use serde_json::json;

use super::Evening;

impl Evening {
    /// An action for the seat on turn that makes for a short game.
    pub fn hasty_action(&self) -> Action {
        let Some(observation) = self.table.observation() else { return Action::Cut { at: 0 } };
        let position = observation.position;
        let distance = |choice: &Choice| {
            let mut board = position.board;
            if let Choice::Play(_, play) = choice {
                board.apply(play);
            }
            board.size().pegs().map(|peg| u32::from(board.distance_to_go(peg))).sum::<u32>()
        };
        position.legal_actions().into_iter().min_by_key(distance).unwrap().action()
    }

    pub fn act(&mut self, client: usize) -> Result<(), String> {
        self.ask(client, json!({"type": "act", "turn_id": self.table.turn_id(), "action": self.hasty_action()}))
    }

    /// Takes one turn, by the first client that may or else by waiting for a bot.
    pub fn take_turn(&mut self) {
        let turn_id = self.table.turn_id();
        if !(0..self.clients.len()).any(|client| self.act(client).is_ok()) {
            while self.table.turn_id() == turn_id {
                assert!(self.step(Millis::MAX), "nobody can take the turn");
            }
        }
    }

    /// Plays on to a turn of this seat, after the cut.
    pub fn reach_turn_of(&mut self, seat: usize) {
        while self.table.observation().is_none_or(|seen| seen.position.seat.index() != seat) {
            self.take_turn();
        }
    }

    pub fn finish(&mut self) {
        while self.table.status() == Status::Playing {
            self.take_turn();
        }
    }
}
